#include "batch/sampling.h"

#include <bit>

namespace weft::detail {
namespace {

using seam::Filter;

struct FilterParts {
    Filter min;
    Filter mag;
    bool mixesLevels;
};

constexpr FilterParts partsOf(TextureFilter filter) {
    using enum Filter;
    constexpr FilterParts inEnumOrder[] = {
        {Linear, Linear, true},   {Nearest, Nearest, false}, {Anisotropic, Linear, true},
        {Linear, Linear, false},  {Nearest, Nearest, true},  {Linear, Nearest, true},
        {Linear, Nearest, false}, {Nearest, Linear, true},   {Nearest, Linear, false},
    };
    return inEnumOrder[static_cast<int>(filter)];
}

/// Pixels to a texel along the direction that shrinks most, at `at`: the Jacobian's smaller singular value.
double leastStretch(const Transform& transform, Point at) {
    const auto& m = transform.m;
    const Point lands = transform.isAffine() ? Point{} : transform.apply(at);
    const double a = m[0] - lands.x * m[6];
    const double b = m[1] - lands.x * m[7];
    const double c = m[3] - lands.y * m[6];
    const double d = m[4] - lands.y * m[7];
    const double turning = std::sqrt((a + d) * (a + d) + (c - b) * (c - b));
    const double mirroring = std::sqrt((a - d) * (a - d) + (c + b) * (c + b));
    return std::abs((turning - mirroring) / (2 * transform.weight(at)));
}

/// The usable level closest to `wanted`; the sharper of two that are as close.
int nearestLevel(double wanted, std::uint32_t levels) {
    int best = 0;
    for (int level = 1; level < static_cast<int>(std::bit_width(levels)); ++level) {
        if ((levels >> level & 1) != 0 && std::abs(level - wanted) < std::abs(best - wanted)) best = level;
    }
    return best;
}

}  // namespace

Filter magnifyingFilter(TextureFilter filter) { return partsOf(filter).mag; }

bool dependsOnScale(const SamplerState& sampler, std::uint32_t levels) {
    return partsOf(sampler.filter).min != partsOf(sampler.filter).mag || levels != 1;
}

void chooseSampling(seam::Warp& warp, const SamplerState& sampler, const Transform& toTarget, std::uint32_t levels) {
    static_assert(int(seam::Address::Wrap) == int(TextureAddressMode::Wrap) &&
                  int(seam::Address::Mirror) == int(TextureAddressMode::Mirror));
    warp.addressU = static_cast<seam::Address>(sampler.addressU);
    warp.addressV = static_cast<seam::Address>(sampler.addressV);
    const FilterParts parts = partsOf(sampler.filter);
    warp.filter = parts.mag;
    if (!dependsOnScale(sampler, levels)) return;

    const double stretch = leastStretch(toTarget, Point{warp.extent.width, warp.extent.height} / 2);
    // A sprite that is only turned comes out a rounding error short of 1.
    if (!(stretch < 1 - 1e-6)) return;
    warp.filter = parts.min;
    const double detail = std::min(-std::log2(stretch), 30.0);
    const int below = static_cast<int>(detail);
    const bool mixes = parts.mixesLevels && (levels >> below & 3) == 3;
    warp.level = static_cast<std::uint8_t>(mixes ? below : nearestLevel(detail, levels));
    warp.nextLevelWeight = mixes ? static_cast<std::uint32_t>(std::lround((detail - below) * 256)) : 0;
}

}  // namespace weft::detail
