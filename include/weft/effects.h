// Makers of the built-in effects, such as `effects::bloom({.radius = 8})`. Every default shows something.
//
// Lengths are in the site's pixels: the viewport's, or the art's on a sprite. Colours have straight alpha. `edge` is
// what lies past the site, and `scope` is which pixels an effect on a layer or a sprite works on. docs/effects.md gives
// the formulas and the limits. A maker throws std::invalid_argument where its options say so; other values are checked
// when the frame is drawn.
// Library: weft::render
#pragma once

#include <weft/effect.h>

namespace weft::effects {

/// A point of the site, such as `{80, 48}`. Left out, it is the site's middle.
struct Center {
    constexpr Center() = default;
    constexpr Center(Number auto x, Number auto y) : point{x, y}, isMiddle{false} {}
    template <class T>
    constexpr Center(BasicVec2<T> at) : Center{at.x, at.y} {}

    Vec2 point{};
    bool isMiddle = true;
};

struct RowDisplacementOptions {
    /// The largest shift.
    double amplitude = 3;
    /// Waves across the site.
    double frequency = 4;
    /// In waves; advance it to animate.
    double phase = 0;
    /// Whether rows slide sideways or columns slide up and down.
    Axis axis = Axis::Horizontal;
    /// Each line's x is added to its shift.
    Items<Vec4> table{};
    Edge edge = Edge::Blank;
    EffectScope scope = EffectScope::Layer;
};
/// Slides each row or column along a sine wave: water, heat haze.
Effect rowDisplacement(const RowDisplacementOptions& options = {});

struct RippleOptions {
    Center center{};
    /// The largest shift.
    double amplitude = 3;
    /// Rings in one site height.
    double frequency = 6;
    /// In waves; advance it to spread the rings.
    double phase = 0;
    /// Rings fade by exp(-decay) with each site height from the centre.
    double decay = 0;
    Edge edge = Edge::Blank;
    EffectScope scope = EffectScope::Layer;
};
/// Rings that spread from a point.
Effect ripple(const RippleOptions& options = {});

struct SwirlOptions {
    Center center{};
    double radius = 48;
    /// The clockwise turn at the centre.
    double degrees = 180;
    Edge edge = Edge::Blank;
    EffectScope scope = EffectScope::Layer;
};
/// A twist that eases to nothing at the rim of a disc.
Effect swirl(const SwirlOptions& options = {});

struct ColorFillOptions {
    Rgba8 color = colors::white;
    /// Multiplies red, green and blue, which may pass 1.
    double intensity = 1;
    EffectScope scope = EffectScope::Layer;
};
/// Paints one colour. On a sprite's or a layer's own pixels it keeps their alpha.
Effect colorFill(const ColorFillOptions& options = {});

struct TransparencyOptions {
    /// Which side of its region's shape clears.
    StencilMode stencil = StencilMode::TransparentInside;
    /// The width of the soft edge, centred on the shape's outline.
    double feather = 0;
    EffectScope scope = EffectScope::Layer;
};
/// Makes one side of its region's shape see-through.
Effect transparency(const TransparencyOptions& options = {});

struct GleamOptions {
    /// Where the band is, from 0 at the site's left to 1 at its right.
    double sweep = 0.5;
    /// How far the band reaches on each side, in site widths.
    double width = 0.1;
    /// At 1, the band's middle gains each pixel's luminance.
    double gain = 1;
    /// How many site widths the band's top leans to the right of its bottom.
    double slant = 0;
    EffectScope scope = EffectScope::Layer;
};
/// A band of shine that bright pixels catch.
Effect gleam(const GleamOptions& options = {});

struct ColorSaturationOptions {
    /// From 0, grey, to 1, unchanged. Anything else throws.
    double saturation = 0;
    EffectScope scope = EffectScope::Layer;
};
/// Drains colour towards grey.
Effect colorSaturation(const ColorSaturationOptions& options = {});

struct BloomOptions {
    /// How far the light reaches.
    double radius = 8;
    /// The luminance, from 0 to 1, above which a pixel emits; at 0, all do. Anything else throws.
    double threshold = 0.5;
    /// Multiplies the light, and may pass 1. A negative one throws.
    double intensity = 0.8;
    Edge edge = Edge::Blank;
    EffectScope scope = EffectScope::Layer;
};
/// Bright pixels radiate their own light.
Effect bloom(const BloomOptions& options = {});

/// All but `color` are as for a bloom.
struct GlowOptions {
    Rgba8 color = rgb(0xffc040);
    double radius = 8;
    double threshold = 0;
    double intensity = 0.8;
    Edge edge = Edge::Blank;
    EffectScope scope = EffectScope::Layer;
};
/// Pixels radiate a chosen colour.
Effect glow(const GlowOptions& options = {});

struct MosaicOptions {
    /// The size of a block.
    PixelSize cell{4, 4};
    /// The top left of any one block.
    Point corner{};
    EffectScope scope = EffectScope::Layer;
};
/// Large blocks, each the colour of its middle pixel.
Effect mosaic(const MosaicOptions& options = {});

struct OutlineOptions {
    Rgba8 color = colors::white;
    /// The thickness: 1 takes four neighbours, and 1.5 takes eight.
    double radius = 1;
    /// Multiplies red, green and blue, which may pass 1.
    double intensity = 1;
    EffectScope scope = EffectScope::Layer;
};
/// A border round whatever is not transparent.
Effect outline(const OutlineOptions& options = {});

struct PaletteQuantizeOptions {
    /// The colours to keep; their alpha is ignored.
    Items<Rgba8> palette{};
    /// With no palette, the levels to keep in each channel: from 2 to 255. Anything else throws.
    int levels = 4;
    /// The strength of a 4x4 ordered dither; at 1 it spans the step between neighbouring colours.
    double dither = 0;
    EffectScope scope = EffectScope::Layer;
};
/// The nearest of a few colours.
Effect paletteQuantize(const PaletteQuantizeOptions& options = {});

struct AsciiOptions {
    /// The pixels that one glyph stands for.
    PixelSize cell{8, 8};
    AsciiQuantizeMode mode = AsciiQuantizeMode::Color;
    EffectScope scope = EffectScope::Layer;
};
/// A grid of glyphs, denser where the picture is brighter.
Effect ascii(const AsciiOptions& options = {});

}  // namespace weft::effects
