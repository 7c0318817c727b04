#include "compose/drawing_now.h"

#include <atomic>
#include <utility>

namespace weft::detail {
namespace {

thread_local int describedScale = 1;
/// For all threads, since a game may update on one and draw on another.
std::atomic<std::uint32_t> drawings = 0;

}  // namespace

DescribingScope::DescribingScope(int scale) noexcept : outer_{std::exchange(describedScale, scale)} {}
DescribingScope::~DescribingScope() { describedScale = outer_; }
int DescribingScope::scale() noexcept { return describedScale; }

std::uint32_t drawingCount() noexcept { return drawings.load(std::memory_order_relaxed); }
void countDrawing() noexcept { drawings.fetch_add(1, std::memory_order_relaxed); }

}  // namespace weft::detail
