// The choices that an effect's fields take.
#pragma once

#include <cstdint>

namespace weft {

enum class ScreenSpaceEffectKind : std::uint8_t {
    RowDisplacement,
    Ripple,
    Swirl,
    ColorFill,
    Transparency,
    Gleam,
    ColorSaturation,
    Bloom,
    Glow,
    Custom,
    Mosaic,
    Outline,
    PaletteQuantize,
    Ascii,
};

enum class Axis : std::uint8_t { Horizontal, Vertical };

/// What lies past the edge of a picture.
enum class Edge : std::uint8_t {
    /// Nothing.
    Blank,
    /// Its outermost pixels, smeared.
    Stretch,
};

enum class EffectScope : std::uint8_t {
    /// A layer's or sprite's own pixels, before they are composited.
    Layer,
    /// Everything drawn so far. On a sprite: a lens on the scene inside its silhouette.
    Below,
};

enum class StencilMode : std::uint8_t { TransparentInside, TransparentOutside };

}  // namespace weft
