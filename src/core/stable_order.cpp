#include "core/stable_order.h"

#include <algorithm>
#include <array>
#include <numeric>

namespace weft::detail {

std::span<Ranked> sortByRank(std::span<Ranked> items, std::span<Ranked> spare) {
    if (items.size() < 128) {
        std::ranges::sort(items, {}, [](Ranked item) { return std::uint64_t{item.rank} << 32 | item.index; });
        return items;
    }
    // A radix sort over only the bits that differ. For depths that are whole numbers, that is often two rounds.
    std::uint32_t differing = 0;
    for (const Ranked item : items) differing |= item.rank ^ items[0].rank;
    if (differing == 0) return items;
    const int lowest = std::countr_zero(differing);
    const int span = static_cast<int>(std::bit_width(differing)) - lowest;
    constexpr int widestDigit = 11;
    const int rounds = (span + widestDigit - 1) / widestDigit;
    const int digitBits = (span + rounds - 1) / rounds;
    const std::uint32_t digitMask = (1U << digitBits) - 1;

    for (int shift = lowest; shift < lowest + span; shift += digitBits) {
        std::array<std::uint32_t, 1 << widestDigit> storage;
        const auto starts = std::span{storage}.first(digitMask + 1);
        std::ranges::fill(starts, 0);
        for (const Ranked item : items) ++starts[item.rank >> shift & digitMask];
        std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
        for (const Ranked item : items) spare[starts[item.rank >> shift & digitMask]++] = item;
        std::swap(items, spare);
    }
    return items;
}

}  // namespace weft::detail
