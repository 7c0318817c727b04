// This list is frozen. A member of a game's cbuffer that is named like a field takes that field's value, so a new field
// would capture the game's parameter of the same name. Whatever else an effect needs, its maker in <weft/effects.h>
// passes through `Effect::arguments`.
//
// The fields of an effect, in the order that designated initialisers must follow. Each kind reads only the fields that
// name it; docs/effects.md gives the formulas. Lengths are in the site's pixels: the viewport's, or the art's in a
// sprite's chain. With every other field at its default, only ColorFill, Transparency and Ascii change a picture.
ScreenSpaceEffectKind kind = ScreenSpaceEffectKind::RowDisplacement;
/// Custom: the stage to run, from `registerPostProcessStage`.
PostProcessStageId customShader{};
/// RowDisplacement and Ripple: the largest shift. Swirl: the clockwise turn at the centre, in degrees.
float amplitude = 0;
/// RowDisplacement: waves across the site. Ripple: rings in one site height.
float frequency = 0;
/// RowDisplacement and Ripple: in waves; advance it to animate. Swirl: degrees added to `amplitude`.
float phase = 0;
/// RowDisplacement: whether rows slide sideways or columns slide up and down.
Axis axis = Axis::Horizontal;
/// What a displacement or `sampleSource` finds past the site's edge.
Edge edge = Edge::Blank;
/// On a layer or a sprite: which pixels it works on.
EffectScope scope = EffectScope::Layer;
/// Ripple and Swirl: the middle. Mosaic: a corner of one cell.
Vec2 center{};
/// Ripple: rings fade by exp(-decay) with each site height from the centre.
float decay = 0;
/// Transparency: which side of its region's shape clears.
StencilMode stencil = StencilMode::TransparentInside;
/// Transparency: the width of the soft edge, centred on the shape's outline.
float feather = 0;
/// ColorFill, Glow and Outline: the colour, with straight alpha.
Rgba8 fill{};
/// Multiplies `fill`'s red, green and blue, which may pass 1.
float fillIntensity = 1;
/// Gleam: where the band is, from 0 at the site's left to 1 at its right.
float sweep = 0;
/// Gleam: how far the band reaches on each side, in site widths.
float width = 0.1F;
/// Gleam: its strength; 0 changes nothing.
float gain = 0;
/// Gleam: how many site widths the band's top leans to the right of its bottom.
float slant = 0;
/// ColorSaturation: 0 is grey and 255 changes nothing.
std::uint8_t saturation = 255;
/// Swirl: the disc. Bloom, Glow and emission stages: the halo's reach. Outline: its thickness.
float radius = 0;
/// Bloom, Glow and emission stages: the luminance above which a pixel emits; at 0, all do.
std::uint8_t threshold = 0;
/// Bloom and Glow: the halo's strength; 0 changes nothing.
std::uint8_t intensity = 0;
/// Custom: read by `paramRow` and `paramRowAtUv`. RowDisplacement: each line's x is added to its shift.
Items<Vec4> paramTable{};
/// Mosaic: the size of a block; 1x1 changes nothing.
PixelSize mosaicCell{1, 1};
/// PaletteQuantize: the colours to keep, at most 256; their alpha is ignored.
Items<Rgba8> quantizePalette{};
/// PaletteQuantize with no palette: the levels to keep in each channel; 0 changes nothing.
std::uint8_t quantizeLevels = 0;
/// PaletteQuantize: the strength of a 4x4 ordered dither; at 1 it spans the step between neighbouring colours.
float quantizeDither = 0;
/// Ascii: the pixels that one glyph stands for.
PixelSize asciiCell{8, 8};
AsciiQuantizeMode asciiMode = AsciiQuantizeMode::Color;
