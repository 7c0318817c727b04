#pragma once

#include <weft/geometry.h>

#include <vector>

namespace weft::detail::gpu {

/// Rectangles that do not overlap, as a bit for each pixel: the cost of adding one is its area, however many there are.
class Coverage {
public:
    /// Empties the set. Later rectangles lie inside `within`, which has no negative coordinate.
    void reset(IntRect within);
    /// Returns false, and adds nothing, if `area` overlaps an earlier one.
    bool add(IntRect area);
    IntRect bounds() const { return bounds_; }

private:
    /// Calls `visit(word, mask)` for the bits of `area`.
    void forEachWord(IntRect area, auto visit);

    std::vector<std::uint64_t> bits_;
    std::size_t stride_ = 0;
    IntRect bounds_;
};

}  // namespace weft::detail::gpu
