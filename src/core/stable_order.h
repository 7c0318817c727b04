#pragma once

#include <bit>
#include <cstdint>
#include <span>

namespace weft::detail {

/// An item's place in a list, and the number that it is sorted by.
struct Ranked {
    std::uint32_t rank;
    std::uint32_t index;
};

/// A number that sorts as the finite `value` does.
inline std::uint32_t rankOf(float value) {
    // Adding zero turns -0 into +0, which it must tie with.
    const auto bits = std::bit_cast<std::uint32_t>(value + 0.0F);
    return bits ^ ((bits >> 31) != 0 ? UINT32_MAX : 0x80000000);
}

/// Sorts by rank in linear time. Items must come in rising order of index, which equal ranks keep. `spare` is as long
/// as `items`, and the result is one of the two.
std::span<Ranked> sortByRank(std::span<Ranked> items, std::span<Ranked> spare);

}  // namespace weft::detail
