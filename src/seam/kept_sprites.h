// Sprites that a back end keeps, and places itself on each frame. Only here does a pass know of a scroll and a tick.
#pragma once

#include "seam/passes.h"

namespace weft::detail::seam {

// SpriteLook, SpriteMotion and SpriteMoment.
#include "seam/kept_sprites.inc"
static_assert(sizeof(SpriteLook) == 32 && sizeof(SpriteMotion) == 16 && sizeof(SpriteMoment) == 64);

inline constexpr int originBias = 1 << 15;

struct KeptSprites {
    /// One of each for each sprite. Every patch is Art.
    Retained<SpriteLook> looks{};
    /// Modulo 2^32.
    Retained<IntPoint> pixels{};
    Retained<SpriteMotion> motions{};
    /// With `moment.sorted`, the sprites' numbers from back to front.
    Retained<std::uint32_t> order{};
    SpriteMoment moment{};
};

/// The quad that is drawn at `index` in the order.
Quad quadOf(const KeptSprites& sprites, std::size_t index);

}  // namespace weft::detail::seam

template <>
inline constexpr bool weft::detail::hasNoPadding<weft::detail::seam::SpriteLook> = true;
template <>
inline constexpr bool weft::detail::hasNoPadding<weft::detail::seam::SpriteMotion> = true;
template <>
inline constexpr bool weft::detail::hasNoPadding<weft::detail::seam::SpriteMoment> = true;
