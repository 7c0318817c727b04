// A Map shares its cells with the frames that it has added layers to, and `setCell` shows in those frames. Their
// `TileContent::version` is then out of date, so no version is trusted across such an edit.
#pragma once

#include <cstdint>

namespace weft::detail {

/// Says that cells which a frame holds have been changed in place.
void noteHeldCellEdit();
/// How many times that has been said.
std::uint64_t heldCellEdits();

}  // namespace weft::detail
