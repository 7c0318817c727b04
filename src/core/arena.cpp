#include "core/arena.h"

namespace weft::detail {

void* Arena::allocateBytes(std::size_t bytes) {
    constexpr std::size_t smallestBlock = std::size_t{1} << 16;
    const std::size_t alignment = bytes >= sizeof(Line) ? sizeof(Line) : 16;
    used_ = (used_ + alignment - 1) & ~(alignment - 1);
    while (current_ < blocks_.size() && used_ + bytes > blocks_[current_].size) {
        ++current_;
        used_ = 0;
    }
    if (current_ == blocks_.size()) {
        // Each block is larger than all before it, so their number stays logarithmic.
        const std::size_t size =
            std::max({smallestBlock, bytes + bytes / 2, blocks_.empty() ? 0 : 2 * blocks_.back().size});
        const std::size_t lines = size / sizeof(Line) + 1;
        blocks_.push_back({std::make_unique_for_overwrite<Line[]>(lines), lines * sizeof(Line)});
    }
    void* memory = reinterpret_cast<std::byte*>(blocks_[current_].lines.get()) + used_;
    used_ += bytes;
    handedOut_ += bytes;
    return memory;
}

}  // namespace weft::detail
