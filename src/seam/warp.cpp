#include "seam/warp.h"

namespace weft::detail::seam {

Projection projectionFrom(const Transform& targetToSource, IntPoint origin) {
    // Unequal, so that diagonal edges are not ties either; small enough to leave a filter's 1/256 weights alone.
    constexpr Point nudge{1.0 / 1024, 1.0 / 2600};
    const Transform exact = Transform::translation(origin + nudge).then(targetToSource);
    // An affine projection keeps W = 1, so back ends can leave out the divide.
    const double unit = exact.isAffine() && exact.m[8] > 0 ? 1 / exact.m[8] : 1;
    Projection projection;
    for (std::size_t i = 0; i < projection.size(); ++i) projection[i] = static_cast<float>(exact.m[i] * unit);
    return projection;
}

bool warpQuad(Quad& quad, Warp& warp, const Transform& toTarget, IntRect clip, int block) {
    const std::optional<Transform> inverse = toTarget.inverse();
    if (!inverse) return false;
    const Rect within{double(clip.x), double(clip.y), double(clip.width), double(clip.height)};
    const Rect seen = toTarget.bounds(Rect::of(warp.extent), within);
    if (seen.empty()) return false;
    const auto down = [block](double v) { return static_cast<int>(std::floor(v / block)) * block; };
    const auto up = [block](double v) { return static_cast<int>(std::ceil(v / block)) * block; };
    quad.x = down(seen.x);
    quad.y = down(seen.y);
    warp.bounds = {up(seen.right()) - quad.x, up(seen.bottom()) - quad.y};
    warp.projection = projectionFrom(*inverse, {quad.x, quad.y});
    return true;
}

}  // namespace weft::detail::seam
