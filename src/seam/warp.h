// Turns double-precision transforms into the small, single-precision numbers that back ends see.
#pragma once

#include <weft/transform.h>

#include "seam/passes.h"

namespace weft::detail::seam {

/// Added to a pixel's centre before it is projected. Unequal, so that diagonal edges are not ties either; small enough
/// to leave a filter's 1/256 weights alone.
inline constexpr Point sampleNudge{1.0 / 1024, 1.0 / 2600};

/// The inverse of a transform that ends in target pixels, taking offsets from `origin`.
///
/// It samples a hair right of and below each pixel centre. An edge through a centre then falls by the top-left rule
/// however the quad is turned, and exact ties do not depend on a back end's rounding.
Projection projectionFrom(const Transform& targetToSource, IntPoint origin);

/// Places the rectangle from (0, 0) to `warp.extent` by `toTarget`: sets the quad's position and the warp's projection
/// and bounds. Returns false if nothing of it can show inside `clip`.
bool warpQuad(Quad& quad, Warp& warp, const Transform& toTarget, IntRect clip, int block = 1);

}  // namespace weft::detail::seam
