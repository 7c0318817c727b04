#include "backends/direct2d/resample.h"

#include "backends/direct2d/placement.h"
#include "seam/tile_math.h"

namespace weft::detail::direct2d {
namespace {

using namespace seam;

int addressed(int texel, int size, Address address) {
    if (address == Address::Clamp) return std::clamp(texel, 0, size - 1);
    const int within = floorMod(texel, size);
    return address == Address::Mirror && floorDiv(texel, size) % 2 != 0 ? size - 1 - within : within;
}

/// `weight` of `b`, out of 256.
Rgba8 mixed(Rgba8 a, Rgba8 b, int weight) {
    const auto mix = [weight](int from, int to) {
        return static_cast<std::uint8_t>(from + (((to - from) * weight + 128) >> 8));
    };
    return {mix(a.r, b.r), mix(a.g, b.g), mix(a.b, b.b), mix(a.a, b.a)};
}

/// `inside` is a point of the placement's rectangle.
Rgba8 sampled(ImageView level, const Placement& placement, Point inside) {
    const ImageView texels = level.cropped(placement.texels);
    const auto [filter, addressX, addressY] = placement.sampling;
    const Point at = placement.toTexels.apply(inside) - (filter == Filter::Nearest ? Point{} : Point{0.5, 0.5});
    const IntPoint first{std::floor(at.x), std::floor(at.y)};
    const auto fetch = [&](int across, int down) {
        return texels.at(addressed(first.x + across, texels.width, addressX),
                         addressed(first.y + down, texels.height, addressY));
    };
    if (filter == Filter::Nearest) return fetch(0, 0);
    const IntPoint weight{(at - first) * 256 + Point{0.5, 0.5}};
    return mixed(mixed(fetch(0, 0), fetch(1, 0), weight.x), mixed(fetch(0, 1), fetch(1, 1), weight.x), weight.y);
}

}  // namespace

Image inked(ImageView texels, Ink ink) {
    Image result{texels};
    for (Rgba8& texel : result.pixels()) texel = ink.applied(texel);
    return result;
}

Image resampled(const Quad& quad, const QuadBatch& batch, std::span<const Image> levels, IntRect pixels) {
    const Warp& warp = batch.warps.items[quad.warp - 1];
    const int weight = static_cast<int>(warp.nextLevelWeight);
    const int next = warp.level + (weight != 0 ? 1 : 0);
    const Placement sharper = placementOf(quad, batch, warp.level), softer = placementOf(quad, batch, next);
    const Ink ink{quad.tint, batch.blending.straightAlpha};
    Transform projection;
    std::ranges::copy(warp.projection, projection.m.begin());

    Image result{pixels.size()};
    for (int y = 0; y < pixels.height; ++y) {
        for (int x = 0; x < pixels.width; ++x) {
            const Point centre{pixels.x + x - quad.x + 0.5, pixels.y + y - quad.y + 0.5};
            const Point inside = projection.apply(centre);
            if (projection.weight(centre) <= 0 || !Rect::of(warp.extent).contains(inside)) continue;
            Rgba8 color = sampled(levels[warp.level], sharper, inside);
            if (weight != 0) color = mixed(color, sampled(levels[next], softer, inside), weight);
            result.at(x, y) = ink.applied(color);
        }
    }
    return result;
}

}  // namespace weft::detail::direct2d
