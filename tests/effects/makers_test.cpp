// The makers of <weft/effects.h>, and the frozen record that they fill.
#include <weft/effects.h>
#include <weft/testing.h>

#include "effect_test.h"
#include "support/heap.h"

namespace weft::test {
namespace {

// A structured binding must name every field, so this stops compiling if one is added; tests/released holds their
// names.
TEST(EffectFields, AreFrozen) {
    Effect record;
    auto& [kind, customShader, amplitude, frequency, phase, axis, edge, scope, center, decay, stencil, feather, fill,
           fillIntensity, sweep, width, gain, slant, saturation, radius, threshold, intensity, paramTable, mosaicCell,
           quantizePalette, quantizeLevels, quantizeDither, asciiCell, asciiMode, arguments] = record;
    EXPECT_EQ(&arguments, &record.arguments);
}

template <EffectScope Scope>
std::array<Effect, 13> everyDefault() {
    using namespace effects;
    return {rowDisplacement({.scope = Scope}),
            ripple({.scope = Scope}),
            swirl({.scope = Scope}),
            colorFill({.scope = Scope}),
            transparency({.scope = Scope}),
            gleam({.scope = Scope}),
            colorSaturation({.scope = Scope}),
            bloom({.scope = Scope}),
            glow({.scope = Scope}),
            mosaic({.scope = Scope}),
            outline({.scope = Scope}),
            paletteQuantize({.scope = Scope}),
            ascii({.scope = Scope})};
}

using Makers = EffectTest;
WEFT_ON_EACH_BACKEND(Makers);

TEST_P(Makers, EveryDefaultShowsOnAFrameAndOnASprite) {
    const Sprite plain{.position = {19, 13}, .atlas = upload(testArt({26, 20}))};
    const auto shows = [&](const FrameDrawState& with, const FrameDrawState& without) {
        return comparePictures(render(with), render(without), {.levels = 16}).differing >= 20;
    };
    for (const Effect& made : everyDefault<EffectScope::Layer>()) {
        FrameDrawState frame = scene();
        frame.postEffects = {made};
        EXPECT_TRUE(shows(frame, scene())) << static_cast<int>(made.kind);
        Sprite sprite = plain;
        sprite.effects = {made};
        EXPECT_TRUE(shows(frameOf({sprite}), frameOf({plain}))) << static_cast<int>(made.kind);
    }
}

TEST_P(Makers, EveryOptionReachesTheFormula) {
    using namespace effects;
    constexpr Edge smear = Edge::Stretch;
    const Items<Vec4> shifts{{2}, {-3}, {1}};
    const Items<Rgba8> inks{red, blue, colors::white};
    const std::pair<Effect, Effect> cases[]{
        {rowDisplacement({2, 1.5, 1e9 + 0.25, Axis::Vertical, shifts, smear}),
         {.amplitude = 2,
          .frequency = 1.5F,
          .phase = 0.25F,
          .axis = Axis::Vertical,
          .edge = smear,
          .paramTable = shifts}},
        {ripple({{14, 9}, 2.5, 3, -0.75, 0.5, smear}),
         {.kind = Kind::Ripple,
          .amplitude = 2.5F,
          .frequency = 3,
          .phase = 0.25F,
          .edge = smear,
          .center = {14, 9},
          .decay = 0.5F}},
        {ripple(), {.kind = Kind::Ripple, .amplitude = 3, .frequency = 6, .center = {32, 24}}},
        {swirl({Point{5, 11}, 17, 100, smear}),
         {.kind = Kind::Swirl, .amplitude = 100, .edge = smear, .center = {5, 11}, .radius = 17}},
        {swirl({.radius = 9}), {.kind = Kind::Swirl, .amplitude = 180, .center = {32, 24}, .radius = 9}},
        {colorFill({{100, 90, 20, 160}, 1.5}),
         {.kind = Kind::ColorFill, .fill = {100, 90, 20, 160}, .fillIntensity = 1.5F}},
        {transparency({StencilMode::TransparentOutside, 6}),
         {.kind = Kind::Transparency, .stencil = StencilMode::TransparentOutside, .feather = 6}},
        {gleam({0.25, 0.5, 1.5, 0.75}),
         {.kind = Kind::Gleam, .sweep = 0.25F, .width = 0.5F, .gain = 1.5F, .slant = 0.75F}},
        {colorSaturation({0.4}), {.kind = Kind::ColorSaturation, .saturation = 102}},
        {bloom({5, 0.4, 0.6, smear}),
         {.kind = Kind::Bloom, .edge = smear, .radius = 5, .threshold = 102, .intensity = 153}},
        {glow({{40, 20, 10}, 4, 0.2, 3, smear}),
         {.kind = Kind::Glow, .edge = smear, .fill = {120, 60, 30}, .radius = 4, .threshold = 51, .intensity = 255}},
        {mosaic({{5, 3}, {1, 2}}), {.kind = Kind::Mosaic, .center = {1, 2}, .mosaicCell = {5, 3}}},
        {outline({{90, 40, 0}, 2.5, 2}),
         {.kind = Kind::Outline, .fill = {90, 40, 0}, .fillIntensity = 2, .radius = 2.5F}},
        {paletteQuantize({.palette = inks, .dither = 0.5}),
         {.kind = Kind::PaletteQuantize, .quantizePalette = inks, .quantizeDither = 0.5F}},
        {paletteQuantize({.levels = 3}), {.kind = Kind::PaletteQuantize, .quantizeLevels = 3}},
        {ascii({{6, 7}, AsciiQuantizeMode::BlackWhite}),
         {.kind = Kind::Ascii, .asciiCell = {6, 7}, .asciiMode = AsciiQuantizeMode::BlackWhite}}};
    const Image under = render(scene());
    for (const auto& [made, meant] : cases) {
        FrameDrawState frame = scene();
        frame.regions = {{.shape = ShapePoints::circle({28, 22}, 33), .effects = {made}}};
        EXPECT_TRUE(samePicture(render(frame), modelled(under, {meant}, {.backdrop = background}, frame.regions[0]),
                                meant.kind <= Kind::Swirl ? effect.resampled() : effect))
            << static_cast<int>(meant.kind);
    }
}

TEST_P(Makers, ACentreThatIsLeftOutIsTheMiddleOfASpritesArt) {
    Sprite sprite{.position = {19, 13}, .atlas = upload(testArt({27, 20})), .effects = {effects::swirl({.radius = 8})}};
    const Image leftOut = render(frameOf({sprite}));
    sprite.effects = {effects::swirl({.center = {13.5, 10}, .radius = 8})};
    EXPECT_TRUE(samePicture(leftOut, render(frameOf({sprite}))));
}

TEST_P(Makers, ABloomsIntensityMayPassOne) {
    FrameDrawState frame{.background = {40, 20, 10}};
    frame.postEffects = {effects::bloom({.threshold = 0, .intensity = 2.5, .edge = Edge::Stretch})};
    EXPECT_TRUE(samePicture(render(frame), Image{viewport, {140, 70, 35}}, effect));
}

TEST(EffectMakers, PassTheScopeOnAndAllocateNothing) {
    const auto before = allocationCount();
    const auto made = everyDefault<EffectScope::Below>();
    EXPECT_EQ(allocationCount(), before);
    EXPECT_EQ(std::ranges::count(made, EffectScope::Below, &Effect::scope), std::ssize(made));
}

TEST(EffectMakers, RefuseWhatTheyCannotStore) {
    WEFT_EXPECT_REFUSED(effects::bloom({.threshold = 180}), "threshold is from 0 to 1, not 180");
    WEFT_EXPECT_REFUSED(effects::glow({.intensity = -1}), "intensity cannot be -1");
    WEFT_EXPECT_REFUSED(effects::bloom({.intensity = NAN}), "intensity");
    WEFT_EXPECT_REFUSED(effects::colorSaturation({.saturation = 90}), "saturation is from 0 to 1");
    WEFT_EXPECT_REFUSED(effects::paletteQuantize({.levels = 256}), "levels is from 2 to 255");
}

}  // namespace
}  // namespace weft::test
