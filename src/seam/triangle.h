// Triangle set-up, done once for all back ends.
#pragma once

#include "seam/passes.h"

namespace weft::detail::seam {

/// How far from (0, 0) a corner may be, in pixels and in texels.
inline constexpr double cornerReach = 1 << 15, cornerTexelReach = 1 << 21;
/// Corners are rounded to this many steps of a pixel, and places in a texture to as many of a texel.
inline constexpr int subpixels = 256;

struct TriangleCorner {
    /// In target pixels.
    Point at{};
    Point texel{};
    /// Each channel from 0 to 255.
    std::array<double, 4> tint{};
};

/// Sets the corners, bounds and ramps of a triangle that has its patch and its sampling. False if it has no area, or
/// none of its bounds is inside `clip`. Which pixels it covers, and in what colours, does not depend on `clip`.
bool setUpTriangle(Triangle& triangle, const TriangleCorner& a, const TriangleCorner& b, const TriangleCorner& c,
                   IntRect clip);

}  // namespace weft::detail::seam
