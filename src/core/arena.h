#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <ranges>
#include <span>
#include <vector>

namespace weft::detail {

/// Hands out memory that never moves and is all taken back at once. `reset` keeps the blocks for the next round.
class Arena {
public:
    /// Uninitialised, and aligned to a cache line if it is at least that long.
    template <class T>
    std::span<T> allocate(std::size_t count) {
        static_assert(std::is_trivially_copyable_v<T> && alignof(T) <= 16);
        return {static_cast<T*>(allocateBytes(count * sizeof(T))), count};
    }

    template <std::ranges::contiguous_range Range>
    auto copy(const Range& items) {
        const auto kept = allocate<std::ranges::range_value_t<Range>>(std::ranges::size(items));
        std::ranges::uninitialized_copy(items, kept);
        return kept;
    }

    void reset() { current_ = used_ = handedOut_ = 0; }
    /// Bytes handed out since `reset`.
    std::size_t size() const { return handedOut_; }

private:
    struct alignas(64) Line {
        std::byte bytes[64];
    };
    struct Block {
        std::unique_ptr<Line[]> lines;
        std::size_t size;
    };

    void* allocateBytes(std::size_t bytes);

    std::vector<Block> blocks_;
    std::size_t current_ = 0;
    std::size_t used_ = 0;
    std::size_t handedOut_ = 0;
};

}  // namespace weft::detail
