// The built-in effects and their sites. Results that pass through floating point may be a level off.
#include "../check.h"

namespace released {

using EffectKind = ScreenSpaceEffectKind;

CASE(effectsThatMovePixels) {
    Stage stage;
    stage.showBlock({4, 4, 2, 2});
    const auto block = [&](Effect effect) { return areaOfColor(stage.after(std::move(effect)), white); };
    // With no frequency, a phase of a quarter holds the wave at its crest.
    CHECK(block({.kind = EffectKind::RowDisplacement, .amplitude = 3, .phase = 0.25F}) == IntRect{7, 4, 2, 2});
    CHECK(block({.amplitude = 3, .phase = 0.25F, .axis = Axis::Vertical}) == IntRect{4, 7, 2, 2});
    CHECK(block({.paramTable = std::vector<Vec4>(12, {-2})}) == IntRect{2, 4, 2, 2});
    CHECK(block({.kind = EffectKind::Ripple, .amplitude = 2, .phase = -0.25F, .center = {-999, 5}}) ==
          IntRect{2, 4, 2, 2});
    CHECK(block({.kind = EffectKind::Swirl, .amplitude = 90, .center = {8, 5}, .radius = 999}) == IntRect{7, 1, 2, 2});
    CHECK(block({.kind = EffectKind::Mosaic, .mosaicCell = {3, 3}}) == IntRect{3, 3, 3, 3});

    stage.showBlock({0, 0, 1, 12});
    CHECK(block({.amplitude = 3, .phase = 0.25F, .edge = Edge::Stretch}) == IntRect{0, 0, 4, 12});
    CHECK_THROWS(std::invalid_argument, block({.kind = EffectKind::Swirl, .radius = -1}));
}

CASE(effectsThatChangeColours) {
    Stage stage;
    stage.frame.background = {200, 100, 50};
    const auto pixel = [&](Effect effect) { return stage.after(std::move(effect)).at(8, 6); };
    CHECK(isAbout(pixel({.kind = EffectKind::ColorFill, .fill = {0, 0, 255, 51}}), {160, 80, 91}));
    CHECK(isAbout(pixel({.kind = EffectKind::ColorFill, .fill = {10, 20, 30}, .fillIntensity = 2}), {20, 40, 60}));
    // Y is 124.2.
    CHECK(isAbout(pixel({.kind = EffectKind::ColorSaturation, .saturation = 0}), {124, 124, 124}));
    CHECK(isAbout(pixel({.kind = EffectKind::Gleam, .sweep = 8.5F / 16, .gain = 0.25F}), {231, 131, 81}));
    CHECK(pixel({.kind = EffectKind::PaletteQuantize, .quantizePalette = {blue, red}}) == red);
    CHECK(pixel({.kind = EffectKind::PaletteQuantize, .quantizeLevels = 4}) == Rgba8{170, 85, 85});
    CHECK(isAbout(pixel({.kind = EffectKind::Bloom, .radius = 2, .intensity = 51}), {240, 120, 60}, 2));
    CHECK(pixel({.kind = EffectKind::Bloom, .radius = 2, .threshold = 200, .intensity = 51}) == Rgba8{200, 100, 50});
    CHECK(isAbout(pixel({.kind = EffectKind::Glow, .fill = blue, .radius = 2, .intensity = 51}), {200, 100, 101}, 2));

    const Image glyphs = stage.after({.kind = EffectKind::Ascii});
    CHECK(!areaOfColor(glyphs, {200, 100, 50}).empty() && !areaOfColor(glyphs, {50, 25, 12}).empty());
    CHECK(!areaOfColor(stage.after({.kind = EffectKind::Ascii, .asciiMode = AsciiQuantizeMode::BlackWhite}), white)
               .empty());

    stage.frame.blend = BlendMode::Add;
    CHECK(isAbout(pixel({.kind = EffectKind::ColorFill, .fill = {10, 20, 30}}), {210, 120, 80}));
    CHECK(stage.renderer.renderStats().effectPasses > 0 && stage.renderer.renderStats().effectPixels > 0);
}

CASE(effectSites) {
    Stage stage;
    const Effect redden{.kind = EffectKind::ColorFill, .fill = red};
    const Effect reddenBelow{.kind = EffectKind::ColorFill, .scope = EffectScope::Below, .fill = red};
    const auto reddened = [&] { return areaOfColor(stage.picture(), red); };
    stage.showBlock({4, 4, 4, 2});
    DrawLayer& layer = stage.frame.layers[0];
    layer.effects = {redden};
    CHECK(reddened() == IntRect{4, 4, 4, 2});
    layer.effects = {reddenBelow};
    CHECK(reddened() == IntRect{0, 0, 16, 12});
    layer.effects = {{.kind = EffectKind::Outline, .fill = red, .radius = 1}};
    CHECK(reddened() == IntRect{3, 3, 6, 4});
    layer.effects.clear();
    layer.regions = {stencil(ShapePoints::rectangle({0, 0, 5, 12}))};
    CHECK(areaOfColor(stage.picture(), white) == IntRect{5, 4, 3, 2});
    layer.regions = {
        stencil(ShapePoints::rectangle({0, 0, 5, 12}), StencilMode::TransparentOutside, 0, EffectScope::Layer)};
    CHECK(areaOfColor(stage.picture(), white) == IntRect{4, 4, 1, 2} &&
          layer.regions[0].effects[0].kind == EffectKind::Transparency);

    Sprite sprite{.position = {2, 3}, .atlas = stage.renderer.uploadAtlas(Image{{4, 4}, white}).atlasId};
    layer = {.key = "actors", .content = SpriteContent{std::span{&sprite, 1}}};
    sprite.effects = {redden};
    CHECK(reddened() == IntRect{2, 3, 4, 4});
    sprite.effects = {{.kind = EffectKind::ColorFill, .scope = EffectScope::Below, .fill = {255, 0, 0, 51}}};
    CHECK(isAbout(stage.picture().at(2, 3), {51, 0, 0}) && stage.picture().at(1, 3) == black);
    sprite.effects.clear();
    sprite.regions.push_back({.shape = ShapePoints::rectangle({1, 1, 2, 1}), .effects = {redden}});
    CHECK(reddened() == IntRect{3, 4, 2, 1});

    stage.frame.clear();
    stage.frame.regions.push_back({.key = "sun", .shape = ShapePoints::circle({8, 6}, 3), .effects = {redden}});
    CHECK(reddened() == IntRect{5, 3, 6, 6});
    stage.frame.regions[0].alpha = 0.4F;
    CHECK(isAbout(stage.picture().at(8, 6), {102, 0, 0}));
}

CASE(bakedCurves) {
    Stage stage;
    Renderer& renderer = stage.renderer;
    Curve square = Curve::line({2, 2}, {6, 2});
    square.lineTo({6, 6}).lineTo({2, 6}).close();
    const auto covered = [&](ShapePoints shape) {
        stage.frame.regions = {{.shape = std::move(shape), .effects = {{.kind = EffectKind::ColorFill, .fill = red}}}};
        return areaOfColor(stage.picture(), red);
    };
    CHECK(covered(renderer.bakeCurveRegion(square)) == IntRect{2, 2, 4, 4});
    CHECK(covered(renderer.bakeCurveRegion(square, 1, Transform::translation(4, 0), 4, 64)) == IntRect{5, 1, 6, 6});
    CHECK(covered({.curve = square, .curveMask = renderer.bakeCurveMask(square, 4, 64)}) == IntRect{2, 2, 4, 4});
    const CurveMaskId mask = renderer.bakeCurveMask(square);
    renderer.release(mask);
    CHECK_THROWS(std::invalid_argument, covered({.curve = square, .curveMask = mask}));
}

CASE(shaderArguments) {
    std::vector<double> seen;
    const auto note = [&](double component) { seen.push_back(component); };
    forEachComponent(Vec3{1, 2, 3}, note);
    forEachComponent(Rgba8{51, 0, 0}, note);
    forEachComponent(std::array{PixelSize{4, 5}}, note);
    forEachComponent(IntRect{6, 7, 8, 9}, note);
    forEachComponent(Axis::Vertical, note);
    CHECK(seen == std::vector<double>{1, 2, 3, 0.2, 0, 0, 1, 4, 5, 6, 7, 8, 9, 1});

    ShaderArguments arguments;
    arguments.set("wind", Vec2{1, 2});
    arguments.set(parameterKey("wind") + 1, 3);
    const std::span<const ShaderArguments::Entry> entries = arguments.entries();
    CHECK(entries.size() == 2 && entries[0].key == parameterKey("wind") && entries[0].value == 1 &&
          entries[1].value == 3);
    static_assert(ShaderParameter{.name = "wind"}.key == parameterKey("wind"));

    const std::array<std::uint8_t, 4> code{};
    const ShaderVariants metal{.msl = {code, "main0"}};
    const ShaderFormats any = spirvShaderFormat | dxilShaderFormat | mslShaderFormat;
    static_assert(spirvShaderFormat == 2 && dxilShaderFormat == 8 && mslShaderFormat == 16);
    CHECK(selectShader(any, metal)->second == mslShaderFormat && !selectShader(spirvShaderFormat, metal));
    CHECK_THROWS(NotSupported, Stage{}.renderer.registerPostProcessStage(metal));
}

}  // namespace released
