#include "backends/direct2d/route.h"

#include <weft/error.h>

#include "core/text.h"

namespace weft::detail::direct2d {
namespace {

using namespace seam;

constexpr BlendEquation clearing{Blend::Zero, Blend::Zero};
constexpr BlendEquation keeping{Blend::Zero, Blend::One};

[[noreturn]] void refuse(const auto&... feature) { fail<NotSupported>("Direct2D cannot draw ", feature...); }
[[noreturn]] void lacks(const auto&... feature) { fail<NotSupported>("this Direct2D runtime lacks ", feature...); }

/// Clearing is a copy of nothing, and keeping is nothing drawn over.
const Operator* operatorOf(BlendEquation equation) {
    if (equation == clearing) return sourceCopy;
    if (equation == keeping) return sourceOver;
    const auto found = std::ranges::find(operators, equation, &Operator::equation);
    return found != operators.end() ? &*found : nullptr;
}

bool showsOnlyOpaque(const Route& route, const Warp& warp, const Texture& texture) {
    if (texture.isTarget() || route.ink.tint.a != 255) return false;
    // The next level's texels lie elsewhere, so two levels are judged whole.
    const auto opaque = [](ImageView texels) {
        for (int y = 0; y < texels.height; ++y) {
            if (!std::ranges::all_of(texels.row(y), [](Rgba8 texel) { return texel.a == 255; })) return false;
        }
        return true;
    };
    return opaque(texture.levels[route.level].view().cropped(route.placement.texels)) &&
           (warp.nextLevelWeight == 0 || opaque(texture.levels[route.level + 1]));
}

void chooseSampling(Route& route, const Warp& warp, const Texture& texture, const Features& features) {
    Sampling& sampling = route.placement.sampling;
    if (sampling.filter == Filter::Anisotropic && !features.anisotropic) sampling.filter = Filter::Linear;
    const bool perspective = warp.projection[6] != 0 || warp.projection[7] != 0;
    const bool filters = sampling.filter != Filter::Nearest;
    const bool cannotFilter = filters && !features.linear;
    const bool cannotRepeat =
        !features.repeats && (sampling.addressX != Address::Clamp || sampling.addressY != Address::Clamp);
    // Premultiplying and then filtering gives other colours than filtering first. A target has only the effect.
    const bool inkComesLast = filters && route.ink.straightAlpha && !texture.isTarget();
    route.resample = perspective || cannotFilter || cannotRepeat || inkComesLast || warp.nextLevelWeight != 0;
    if (!route.resample || !texture.isTarget()) return;
    if (perspective) refuse("a render target in perspective");
    if (cannotFilter) lacks("linear filtering, which this render target needs");
    lacks("wrap and mirror addressing, which this render target needs");
}

void chooseBlend(Route& route, const Warp& warp, const Texture& texture, const Features& features) {
    if (route.blend->ignoresTransparent()) return;
    if (route.blend == sourceCopy && !route.placement.turned) {
        route.erase = route.resample || !features.has(*sourceCopy);
        if (route.erase) route.blend = sourceOver;
        return;
    }
    if (!route.placement.turned) return;
    // What is left would change the corners of the box round the sprite, unless a brush copies just the sprite.
    if (route.blend != sourceCopy) refuse("a turned sprite with the ", route.blend->name, " blend");
    if (features.has(*sourceCopy) && !route.resample) return;
    if (showsOnlyOpaque(route, warp, texture)) {
        route.blend = sourceOver;
        return;
    }
    if (route.resample) refuse("a turned, see-through sprite as Opaque in perspective or between mip levels");
    lacks("the copy blend, which a turned, see-through sprite needs to be drawn as Opaque");
}

void chooseInk(Route& route, const Texture& texture, const Features& features) {
    const auto [r, g, b, a] = route.ink.tint;
    // A copy is exact, so it gets exactly rounded texels where that can be done.
    const bool mayFade = route.blend == sourceOver && (!route.erase || texture.isTarget());
    if (mayFade && !route.resample && r == a && g == a && b == a) {
        route.opacity = a / 255.0F;
        route.ink.tint = colors::white;
    }
    if (texture.isTarget() && route.ink != Ink{} && !features.effects) {
        lacks("the ColorMatrix and Premultiply effects, which a tinted or NonPremultiplied render target needs");
    }
}

}  // namespace

void checkBlending(const Blending& blending, const Features& features) {
    if (blending.mode != BlendMode::Normal) refuse("the compositor's blend modes");
    const Operator* blend = operatorOf(blending.color);
    if (blend == nullptr || blending.alpha != blending.color) refuse("a blend that it has no composite mode for");
    if (blend != sourceCopy && !features.has(*blend)) lacks("the ", blend->name, " composite mode");
}

Route routeOf(const Quad& quad, const QuadBatch& batch, const Texture& texture, const Features& features) {
    if (texture.desc.format != PixelFormat::Rgba8) refuse("indexed art");
    if (quad.warp != 0 && batch.block != 1) refuse("a warp in blocks");
    if (batch.blending.color == keeping) return {};
    const Warp warp = quad.warp != 0 ? batch.warps.items[quad.warp - 1] : Warp{};
    Route route{.placement = placementOf(quad, batch, warp.level),
                .level = warp.level,
                .ink = {quad.tint, batch.blending.straightAlpha},
                .blend = operatorOf(batch.blending.color)};
    if (route.placement.pixels.empty()) return {};
    if (batch.blending.color == clearing) {
        route.ink = {colors::transparent};
    } else {
        chooseSampling(route, warp, texture, features);
    }
    chooseBlend(route, warp, texture, features);
    chooseInk(route, texture, features);
    return route;
}

}  // namespace weft::detail::direct2d
