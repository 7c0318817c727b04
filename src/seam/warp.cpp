#include "seam/warp.h"

namespace weft::detail::seam {
namespace {

/// `warpQuad` for a quad that is only moved, which needs no division.
bool slideQuad(Quad& quad, Warp& warp, Point by, IntRect clip) {
    const Point least{std::max<double>(by.x, clip.x), std::max<double>(by.y, clip.y)};
    const Point most{std::min<double>(by.x + warp.extent.width, clip.right()),
                     std::min<double>(by.y + warp.extent.height, clip.bottom())};
    if (!(least.x < most.x && least.y < most.y)) return false;
    quad.x = static_cast<int>(std::floor(least.x));
    quad.y = static_cast<int>(std::floor(least.y));
    warp.bounds = {static_cast<int>(std::ceil(most.x)) - quad.x, static_cast<int>(std::ceil(most.y)) - quad.y};
    const Point start = IntPoint{quad.x, quad.y} + sampleNudge - by;
    warp.projection = {1, 0, static_cast<float>(start.x), 0, 1, static_cast<float>(start.y), 0, 0, 1};
    return true;
}

}  // namespace

Projection projectionFrom(const Transform& targetToSource, IntPoint origin) {
    const Transform exact = Transform::translation(origin + sampleNudge).then(targetToSource);
    // An affine projection keeps W = 1, so back ends can leave out the divide.
    const double unit = exact.isAffine() && exact.m[8] > 0 ? 1 / exact.m[8] : 1;
    Projection projection;
    for (std::size_t i = 0; i < projection.size(); ++i) projection[i] = static_cast<float>(exact.m[i] * unit);
    return projection;
}

bool warpQuad(Quad& quad, Warp& warp, const Transform& toTarget, IntRect clip, int block) {
    const Point by{toTarget.m[2], toTarget.m[5]};
    if (block == 1 && toTarget == Transform::translation(by)) return slideQuad(quad, warp, by, clip);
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
