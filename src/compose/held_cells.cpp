#include "compose/held_cells.h"

#include <atomic>

namespace weft::detail {

namespace {

/// One for the process, since a map's cells may be set with no device at hand. An edit costs others one comparison.
std::atomic<std::uint64_t> heldCellEditCount = 0;

}  // namespace

void noteHeldCellEdit() { ++heldCellEditCount; }

std::uint64_t heldCellEdits() { return heldCellEditCount; }

}  // namespace weft::detail
