// What the frozen fields of Effect cannot hold goes in `Effect::arguments`, under a name that starts with "weft", which
// no game's parameter may. A built-in shader takes it as a cbuffer member of that name, and kinds.cpp by `argumentOf`.
#include <weft/effects.h>

#include "effects/kinds.h"

namespace weft::effects {

using namespace detail;

namespace {

using Kind = ScreenSpaceEffectKind;

float single(double value) { return static_cast<float>(value); }

/// Whole waves are dropped first, so that a phase taken from a long game's clock keeps its precision.
float phaseOf(double waves) { return single(waves - std::floor(waves)); }

std::uint8_t byteOf(const char* name, double share) {
    checkRange(name, share, 0, 1);
    return static_cast<std::uint8_t>(std::lround(share * 255));
}

Effect centered(Effect effect, Center center) {
    effect.center = center.point;
    effect.arguments.set(fromMiddleArgument, center.isMiddle);
    return effect;
}

Effect halo(Kind kind, const auto& options) {
    checkRange("intensity", options.intensity, 0);
    Effect effect{.kind = kind,
                  .edge = options.edge,
                  .scope = options.scope,
                  .radius = single(options.radius),
                  .threshold = byteOf("threshold", options.threshold),
                  .intensity = byteOf("intensity", std::min(options.intensity, 1.0))};
    effect.arguments.set(extraIntensityArgument, std::max(options.intensity - 1, 0.0));
    return effect;
}

}  // namespace

Effect rowDisplacement(const RowDisplacementOptions& options) {
    return {.kind = Kind::RowDisplacement,
            .amplitude = single(options.amplitude),
            .frequency = single(options.frequency),
            .phase = phaseOf(options.phase),
            .axis = options.axis,
            .edge = options.edge,
            .scope = options.scope,
            .paramTable = options.table};
}

Effect ripple(const RippleOptions& options) {
    return centered({.kind = Kind::Ripple,
                     .amplitude = single(options.amplitude),
                     .frequency = single(options.frequency),
                     .phase = phaseOf(options.phase),
                     .edge = options.edge,
                     .scope = options.scope,
                     .decay = single(options.decay)},
                    options.center);
}

Effect swirl(const SwirlOptions& options) {
    return centered({.kind = Kind::Swirl,
                     .amplitude = single(options.degrees),
                     .edge = options.edge,
                     .scope = options.scope,
                     .radius = single(options.radius)},
                    options.center);
}

Effect colorFill(const ColorFillOptions& options) {
    return {.kind = Kind::ColorFill,
            .scope = options.scope,
            .fill = options.color,
            .fillIntensity = single(options.intensity)};
}

Effect transparency(const TransparencyOptions& options) {
    return {.kind = Kind::Transparency,
            .scope = options.scope,
            .stencil = options.stencil,
            .feather = single(options.feather)};
}

Effect gleam(const GleamOptions& options) {
    return {.kind = Kind::Gleam,
            .scope = options.scope,
            .sweep = single(options.sweep),
            .width = single(options.width),
            .gain = single(options.gain),
            .slant = single(options.slant)};
}

Effect colorSaturation(const ColorSaturationOptions& options) {
    return {
        .kind = Kind::ColorSaturation, .scope = options.scope, .saturation = byteOf("saturation", options.saturation)};
}

Effect bloom(const BloomOptions& options) { return halo(Kind::Bloom, options); }

Effect glow(const GlowOptions& options) {
    Effect effect = halo(Kind::Glow, options);
    effect.fill = options.color;
    return effect;
}

Effect mosaic(const MosaicOptions& options) {
    return {.kind = Kind::Mosaic, .scope = options.scope, .center = Vec2{options.corner}, .mosaicCell = options.cell};
}

Effect outline(const OutlineOptions& options) {
    return {.kind = Kind::Outline,
            .scope = options.scope,
            .fill = options.color,
            .fillIntensity = single(options.intensity),
            .radius = single(options.radius)};
}

Effect paletteQuantize(const PaletteQuantizeOptions& options) {
    checkRange("levels", options.levels, 2, 255);
    return {.kind = Kind::PaletteQuantize,
            .scope = options.scope,
            .quantizePalette = options.palette,
            .quantizeLevels = static_cast<std::uint8_t>(options.levels),
            .quantizeDither = single(options.dither)};
}

Effect ascii(const AsciiOptions& options) {
    return {.kind = Kind::Ascii, .scope = options.scope, .asciiCell = options.cell, .asciiMode = options.mode};
}

}  // namespace weft::effects
