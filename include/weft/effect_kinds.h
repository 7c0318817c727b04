// The choices that an effect's fields take.
// Library: weft::render
#pragma once

#include <cstdint>

namespace weft {

enum class ScreenSpaceEffectKind : std::uint8_t {
    RowDisplacement,  ///< Slides each row or column along a sine wave: water, heat haze.
    Ripple,           ///< Rings that spread from a point.
    Swirl,            ///< A twist that eases to nothing at the rim of a disc.
    ColorFill,        ///< Paints one colour.
    Transparency,     ///< Makes one side of its region's shape see-through.
    Gleam,            ///< A slanted band of shine that bright pixels catch.
    ColorSaturation,  ///< Drains colour towards grey.
    Bloom,            ///< Bright pixels radiate their own light.
    Glow,             ///< Pixels radiate a chosen colour.
    Custom,           ///< A game's own shader.
    Mosaic,           ///< Large blocks, each the colour of its middle pixel.
    Outline,          ///< A border round whatever is not transparent.
    PaletteQuantize,  ///< The nearest of a few colours, with ordered dithering.
    Ascii,            ///< A grid of glyphs, denser where the picture is brighter.
};

/// The direction in which lines slide.
enum class Axis : std::uint8_t { Horizontal, Vertical };

/// What lies past the edge of a picture.
enum class Edge : std::uint8_t {
    /// Nothing.
    Blank,
    /// Its outermost pixels, smeared.
    Stretch,
};

/// Which pixels an effect on a layer or a sprite works on.
enum class EffectScope : std::uint8_t {
    /// A layer's or sprite's own pixels, before they are composited.
    Layer,
    /// Everything drawn so far. On a sprite: a lens on the scene inside its silhouette.
    Below,
};

/// Which side of a shape becomes see-through.
enum class StencilMode : std::uint8_t { TransparentInside, TransparentOutside };

/// How glyphs are coloured.
enum class AsciiQuantizeMode : std::uint8_t {
    /// White on black.
    BlackWhite,
    /// The cell's mean colour, on a quarter of it.
    Color,
};

}  // namespace weft
