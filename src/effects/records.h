// What the effect shaders read from a pass's data.
#pragma once

#include <array>
#include <bit>
#include <cstring>
#include <span>
#include <vector>

#include "seam/blend_weights.h"
#include "seam/record_macros.h"

namespace weft::detail {

using Words = std::span<const std::uint32_t>;

#include "../../shaders/common/records.inc"

inline Corners asCorners(IntRect area) { return {area.position(), {area.right(), area.bottom()}}; }

template <class Record>
auto wordsOf(const Record& record) {
    return std::bit_cast<std::array<std::uint32_t, sizeof record / 4>>(record);
}

constexpr Vec4 unitColor(Rgba8 c) { return {c.r / 255.F, c.g / 255.F, c.b / 255.F, c.a / 255.F}; }

/// Builds a pass's data. Each `append` returns where it wrote.
class WordList {
public:
    void clear() { words_.clear(); }
    std::uint32_t size() const { return static_cast<std::uint32_t>(words_.size()); }
    Words words() const { return words_; }

    template <class T>
    std::uint32_t append(std::span<const T> items) {
        static_assert(sizeof(T) % 4 == 0 && alignof(T) == 4);
        const std::uint32_t at = size();
        words_.resize(at + items.size_bytes() / 4);
        if (!items.empty()) std::memcpy(&words_[at], items.data(), items.size_bytes());
        return at;
    }
    template <class T>
    std::uint32_t append(const T& record) {
        return append(std::span<const T>{&record, 1});
    }

private:
    std::vector<std::uint32_t> words_;
};

}  // namespace weft::detail
