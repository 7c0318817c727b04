#include "backends/direct2d/placement.h"

namespace weft::detail::direct2d {
namespace {

using namespace seam;

/// From a patch as shown to the patch as stored.
Transform unturning(const Patch& patch) {
    const PixelSize shown = patch.size();
    const Transform mirror =
        Transform::scale((patch.orientation & MirrorX) != 0 ? -1 : 1, (patch.orientation & MirrorY) != 0 ? -1 : 1)
            .about({shown.width / 2.0, shown.height / 2.0});
    return (patch.orientation & SwapAxes) != 0 ? mirror.then(swapAxes) : mirror;
}

/// The texels that filtering may touch.
Rect footprintOf(const Placement& placement) {
    return placement.reach().grown(placement.sampling.filter == Filter::Nearest ? 0 : 1);
}

/// Leaves out the texels that cannot be read, so that tinting one frame of a sheet does not tint the whole sheet.
void narrow(Placement& placement) {
    const Rect reach = footprintOf(placement);
    const auto along = [](double low, double high, int size, Address address) {
        if (address != Address::Clamp && (low < 0 || high > size)) return std::pair{0, size};
        const int first = static_cast<int>(std::clamp(std::floor(low), 0.0, size - 1.0));
        return std::pair{first, static_cast<int>(std::clamp(std::ceil(high), first + 1.0, 1.0 * size))};
    };
    const auto [left, right] = along(reach.x, reach.right(), placement.texels.width, placement.sampling.addressX);
    const auto [top, bottom] = along(reach.y, reach.bottom(), placement.texels.height, placement.sampling.addressY);
    placement.texels = IntRect::fromEdges(left, top, right, bottom).moved(placement.texels.position());
    placement.toTexels = placement.toTexels.then(Transform::translation(-left, -top));
}

void placeWarp(Placement& placement, const Quad& quad, const Warp& warp) {
    Transform projection;
    std::ranges::copy(warp.projection, projection.m.begin());
    const std::optional<Transform> inverse = projection.inverse();
    if (!inverse) return;
    placement.toTarget = inverse->then(Transform::translation(quad.x, quad.y));
    placement.pixels = IntRect::of(warp.bounds).moved({quad.x, quad.y});
    const auto& m = projection.m;
    placement.turned = !projection.isAffine() || !((m[1] == 0 && m[3] == 0) || (m[0] == 0 && m[4] == 0));
    if (placement.turned) return;
    const Rect seen = placement.toTarget.bounds(Rect::of(warp.extent), widened(placement.pixels));
    const auto firstPixelFrom = [](double edge) { return static_cast<int>(std::ceil(edge - 0.5)); };
    placement.pixels = IntRect::fromEdges(firstPixelFrom(seen.x), firstPixelFrom(seen.y), firstPixelFrom(seen.right()),
                                          firstPixelFrom(seen.bottom()));
}

}  // namespace

Placement Placement::stretched(PixelSize size, IntRect area, Filter filter) {
    const Transform stretch = Transform::scale(1.0 * area.width / size.width, 1.0 * area.height / size.height);
    return {.toTarget = stretch.then(Transform::translation(area.position())),
            .extent = size,
            .pixels = area,
            .texels = IntRect::of(size),
            .sampling = {filter}};
}

Rect Placement::reach() const {
    const Point a = toTexels.apply({}), b = toTexels.apply({extent.width, extent.height});
    return Rect::fromEdges(std::min(a.x, b.x), std::min(a.y, b.y), std::max(a.x, b.x), std::max(a.y, b.y));
}

Placement placementOf(const Quad& quad, const QuadBatch& batch, int level) {
    const Patch& patch = quad.patch;
    const PixelSize shown = patch.size();
    Placement placement =
        Placement::stretched(shown, {quad.x, quad.y, shown.width * batch.scale, shown.height * batch.scale});
    placement.texels = {patch.x, patch.y, std::max(1, patch.width >> level), std::max(1, patch.height >> level)};
    placement.toTexels = unturning(patch);
    if (quad.warp != 0) {
        const Warp& warp = batch.warps.items[quad.warp - 1];
        placement.extent = warp.extent;
        placement.pixels = {};
        placeWarp(placement, quad, warp);
        placement.sampling = {warp.filter, warp.addressU, warp.addressV};
        if ((patch.orientation & SwapAxes) != 0) std::swap(placement.sampling.addressX, placement.sampling.addressY);
        placement.toTexels = Transform::translation(warp.origin)
                                 .then(placement.toTexels)
                                 .then(Transform::scale(1.0 * placement.texels.width / patch.width,
                                                        1.0 * placement.texels.height / patch.height));
        narrow(placement);
    }
    placement.pixels = placement.pixels.intersected(batch.clip);
    return placement;
}

bool staysInside(const Placement& placement) {
    return Rect::of(placement.texels.size()).contains(footprintOf(placement));
}

}  // namespace weft::detail::direct2d
