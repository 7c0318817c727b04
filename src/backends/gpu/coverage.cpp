#include "backends/gpu/coverage.h"

namespace weft::detail::gpu {

void Coverage::forEachWord(IntRect area, auto visit) {
    if (area.empty()) return;
    constexpr std::uint64_t all = ~std::uint64_t{0};
    const int first = area.x / 64, last = (area.right() - 1) / 64;
    const std::uint64_t head = all << area.x % 64, tail = all >> (63 - (area.right() - 1) % 64);
    for (int y = area.y; y < area.bottom(); ++y) {
        for (int word = first; word <= last; ++word) {
            visit(bits_[y * stride_ + word], (word == first ? head : all) & (word == last ? tail : all));
        }
    }
}

void Coverage::reset(IntRect within) {
    forEachWord(bounds_, [](std::uint64_t& word, std::uint64_t /*mask*/) { word = 0; });
    bounds_ = {};
    stride_ = (within.right() + 63) / 64;
    bits_.resize(std::max(bits_.size(), stride_ * within.bottom()));
}

bool Coverage::add(IntRect area) {
    std::uint64_t taken = 0;
    forEachWord(area.intersected(bounds_), [&](std::uint64_t word, std::uint64_t mask) { taken |= word & mask; });
    if (taken != 0) return false;
    forEachWord(area, [](std::uint64_t& word, std::uint64_t mask) { word |= mask; });
    bounds_ = bounds_.united(area);
    return true;
}

}  // namespace weft::detail::gpu
