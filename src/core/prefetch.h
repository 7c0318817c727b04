#pragma once

#include <cstddef>
#include <span>

namespace weft::detail {

/// Starts fetching `items[index]`, if there is one. A processor's own look-ahead stops at the end of each page.
#ifdef __GNUC__
// GCC deletes a call that only prefetches, unless it has inlined it first.
template <class T>
[[gnu::always_inline]] inline void prefetch(std::span<const T> items, std::size_t index) {
    if (index >= items.size()) return;
    const auto* bytes = reinterpret_cast<const std::byte*>(&items[index]);
    __builtin_prefetch(bytes);
    if constexpr (sizeof(T) > 64) __builtin_prefetch(bytes + 64);
}

/// Starts taking the item's cache line back from the other cores that have read it.
template <class T>
[[gnu::always_inline]] inline void prefetchToWrite(const T& item) {
#ifdef __x86_64__
    // For baseline x86-64, the builtin would only fetch a shared copy.
    asm volatile("prefetchw (%0)" : : "r"(&item));
#else
    __builtin_prefetch(&item, 1);
#endif
}
#else
template <class T>
void prefetch(std::span<const T> /*items*/, std::size_t /*index*/) {}
template <class T>
void prefetchToWrite(const T& /*item*/) {}
#endif

}  // namespace weft::detail
