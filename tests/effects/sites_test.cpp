// Every effect at every site, against its formula; then what is special about each site.
#include "effect_test.h"

namespace weft::test {
namespace {

enum class Where : std::uint8_t { Frame, OwnLayer, BelowLayer, Sprite, Lens };

struct Placing {
    const char* name;
    Where where;
    bool inRegion;
};

constexpr Placing placings[]{{"frame", Where::Frame, false},      {"frame region", Where::Frame, true},
                             {"layer", Where::OwnLayer, false},   {"layer region", Where::OwnLayer, true},
                             {"below", Where::BelowLayer, false}, {"below region", Where::BelowLayer, true},
                             {"sprite", Where::Sprite, false},    {"sprite region", Where::Sprite, true},
                             {"lens", Where::Lens, false},        {"lens region", Where::Lens, true}};

constexpr Rgba8 greens[]{rgb(0x0f380f), rgb(0x306230), rgb(0x8bac0f), rgb(0xe0f8d0), rgb(0xd04020)};
constexpr Vec4 steps[]{{2}, {2}, {-3}, {1}, {0}, {4}};

class Sites : public EffectTest {
protected:
    static constexpr PixelSize artSize{26, 20};
    static constexpr IntPoint at{19, 13};

    std::vector<std::pair<const char*, ModelEffect>> everyEffect() const {
        const auto plain = [](const Effect& effect) { return ModelEffect{effect}; };
        return {
            {"rows", plain({.amplitude = 3.3F, .frequency = 2.1F, .phase = 7.2F, .paramTable = steps})},
            {"columns", plain({.amplitude = 2.7F, .frequency = 1.3F, .axis = Axis::Vertical, .edge = Edge::Stretch})},
            {"ripple", plain({.kind = Kind::Ripple,
                              .amplitude = 2.6F,
                              .frequency = 3,
                              .phase = 0.3F,
                              .center = {14, 9},
                              .decay = 0.7F})},
            {"swirl", plain({.kind = Kind::Swirl, .amplitude = 100, .phase = 25, .center = {15, 11}, .radius = 17})},
            {"fill", plain({.kind = Kind::ColorFill, .fill = {200, 90, 20, 160}, .fillIntensity = 1.2F})},
            {"clear", plain({.kind = Kind::Transparency, .feather = 3})},
            {"keep", plain({.kind = Kind::Transparency, .stencil = StencilMode::TransparentOutside})},
            {"gleam", plain({.kind = Kind::Gleam, .sweep = 0.35F, .width = 0.3F, .gain = 1.5F, .slant = 0.4F})},
            {"saturation", plain({.kind = Kind::ColorSaturation, .saturation = 70})},
            {"bloom", plain({.kind = Kind::Bloom, .radius = 5, .threshold = 120, .intensity = 220})},
            {"glow",
             plain({.kind = Kind::Glow, .fill = {90, 40, 10}, .fillIntensity = 2, .radius = 3.5F, .intensity = 255})},
            {"mosaic", plain({.kind = Kind::Mosaic, .center = {1, 2}, .mosaicCell = {5, 4}})},
            {"outline", plain({.kind = Kind::Outline, .fill = {255, 255, 0, 220}, .radius = 2.3F})},
            {"palette", plain({.kind = Kind::PaletteQuantize, .quantizePalette = greens, .quantizeDither = 0.8F})},
            {"levels", plain({.kind = Kind::PaletteQuantize, .quantizeLevels = 4, .quantizeDither = 1})},
            {"ascii", plain({.kind = Kind::Ascii, .asciiCell = {6, 7}})},
            {"lean", stages.lean(0.23F)},
            {"lamp", stages.lamp({0.3F, 0.1F, 0.5F})},
            {"authored aura", stages.aura(true, 4)},
            {"stock aura", stages.aura(false, 4)},
        };
    }

    static Region regionOf(const Placing& placing) {
        if (!placing.inRegion) return {};
        return {.shape = {{{-2.3, 1.2}, {27.4, -1.1}, {16.2, 9.3}, {24.1, 22.6}, {3.3, 17.8}}, 1.5F}, .alpha = 0.8F};
    }

    FrameDrawState frameWith(Effect effect, const Placing& placing) const {
        effect.scope = placing.where == Where::BelowLayer || placing.where == Where::Lens ? EffectScope::Below
                                                                                          : EffectScope::Layer;
        std::vector<Effect> effects{effect};
        std::vector<Region> regions;
        if (placing.inRegion) regions.emplace_back(regionOf(placing)).effects.swap(effects);

        FrameDrawState frame = scene();
        if (placing.where == Where::Frame) {
            frame.postEffects = effects;
            frame.regions = regions;
        } else if (placing.where == Where::Sprite || placing.where == Where::Lens) {
            frame.layers.push_back(
                spriteLayer({{.position = at, .atlas = art, .effects = effects, .regions = regions}}));
        } else {
            DrawLayer& layer = frame.layers.emplace_back(spriteLayer({{.position = {5, 3}, .atlas = art}}));
            layer.effects = effects;
            layer.regions = regions;
        }
        return frame;
    }

    Image expected(ModelEffect effect, const Placing& placing) {
        const Image under = render(scene());
        const Image sprite = placed(premultipliedArt(artSize), at, viewport);
        const Image layer = placed(premultipliedArt(artSize), {5, 3}, viewport);
        const ModelSite onScene{.backdrop = background};
        Region region = regionOf(placing);
        switch (placing.where) {
        case Where::Frame: return modelled(under, effect, onScene, region);
        case Where::OwnLayer: return over(modelled(layer, effect, {.paints = false}, region), under);
        case Where::BelowLayer: return modelled(render(frameWith({}, placing)), effect, onScene, region);
        case Where::Sprite:
            if (effect.shader == TestShader::AuthoredAura) effect.shader = TestShader::StockAura;
            return over(modelled(sprite, effect, {IntRect::of(artSize).moved(at), false}, region), under);
        case Where::Lens:
            region.shape = region.shape.transformed(Transform::translation(at));
            return mixed(under, modelled(under, effect, onScene, region), sprite);
        }
        return {};
    }

    void forEachCase(const auto& check) {
        for (const auto& [name, effect] : everyEffect()) {
            for (const Placing& placing : placings) {
                SCOPED_TRACE(std::string{name} + " on " + placing.name);
                check(effect, placing);
            }
        }
    }

    static Tolerance allowanceFor(Kind kind) {
        const bool resamples = kind <= Kind::Swirl || kind == Kind::Custom;
        return resamples ? effect.resampled() : effect;
    }

    AtlasId art = upload(testArt(artSize));
};
WEFT_ON_EACH_BACKEND(Sites);

TEST_P(Sites, EveryEffectFollowsItsFormulaAtEverySite) {
    forEachCase([&](const ModelEffect& model, const Placing& placing) {
        EXPECT_TRUE(samePicture(render(frameWith(model.effect, placing)), expected(model, placing),
                                allowanceFor(model.effect.kind)));
    });
}

TEST_P(Sites, TheViewportGridAtScaleFourIsScaleOneEnlarged) {
    forEachCase([&](const ModelEffect& model, const Placing& placing) {
        const FrameDrawState frame = frameWith(model.effect, placing);
        EXPECT_TRUE(samePicture(render(frame, 4), enlarged(render(frame), 4)));
    });
}

TEST_P(Sites, TheOutputGridPassesThroughTheSameCentres) {
    renderer.evaluationGrid(EvaluationGrid::Output);
    forEachCase([&](const ModelEffect& model, const Placing& placing) {
        // Glyphs gain detail, so their centres move.
        if (model.effect.kind == Kind::Ascii) return;
        const FrameDrawState frame = frameWith(model.effect, placing);
        const Image fine = render(frame, 3);
        Image centres{viewport};
        for (int i = 0; i < viewport.area(); ++i) centres.pixels()[i] = fine.at(i % 64 * 3 + 1, i / 64 * 3 + 1);
        EXPECT_TRUE(samePicture(centres, render(frame), allowanceFor(model.effect.kind)));
        if (placing.inRegion && model.effect.kind == Kind::ColorFill) {
            EXPECT_NE(fine, enlarged(centres, 3));
        }
    });
}

TEST_P(Sites, IdentitySettingsChangeNoByte) {
    const Effect identities[]{{.frequency = 3},
                              {.kind = Kind::Ripple, .frequency = 3},
                              {.kind = Kind::Swirl, .amplitude = 30, .phase = -30, .radius = 20},
                              {.kind = Kind::Swirl, .amplitude = 30},
                              {.kind = Kind::ColorFill, .fill = {255, 0, 0, 0}},
                              {.kind = Kind::Gleam, .sweep = 0.5F},
                              {.kind = Kind::ColorSaturation},
                              {.kind = Kind::Bloom, .radius = 9},
                              {.kind = Kind::Bloom, .intensity = 255},
                              {.kind = Kind::Glow, .fill = red, .radius = 9},
                              {.kind = Kind::Glow, .fill = red, .intensity = 255},
                              {.kind = Kind::Mosaic},
                              {.kind = Kind::Outline, .fill = red},
                              {.kind = Kind::PaletteQuantize, .quantizeDither = 1}};
    for (const Placing& placing : placings) {
        FrameDrawState bare = scene();
        if (placing.where != Where::Frame && placing.where != Where::Lens) {
            bare.layers.push_back(
                spriteLayer({{.position = placing.where == Where::Sprite ? at : IntPoint{5, 3}, .atlas = art}}));
        }
        const Image before = render(bare);
        for (const Effect& identity : identities) {
            EXPECT_TRUE(samePicture(render(frameWith(identity, placing)), before))
                << &identity - identities << placing.name;
        }
    }
}

TEST_P(Sites, EveryBlendMeetsItsInputAsAPixelWould) {
    const ModelEffect hot{{.kind = Kind::ColorFill, .fill = {150, 120, 60, 230}, .fillIntensity = 3}};
    const ModelEffect bloom{{.kind = Kind::Bloom, .radius = 3, .threshold = 99, .intensity = 255}};
    FrameDrawState frame = scene();
    frame.background = colors::transparent;
    const Image under = render(frame);
    for (int mode = 0; mode <= static_cast<int>(BlendMode::HalfSubtract); ++mode) {
        for (const ModelEffect& model : {hot, bloom, ModelEffect{{.kind = Kind::ColorSaturation}}}) {
            frame.blend = static_cast<BlendMode>(mode);
            frame.postEffects = {model.effect};
            frame.regions = {};
            EXPECT_TRUE(samePicture(render(frame), modelled(under, model, {}, {.blend = frame.blend}), effect)) << mode;
            frame.postEffects = {};
            frame.regions = {{.shape = ShapePoints::circle({30, 20}, 18),
                              .effects = {model.effect},
                              .alpha = 0.6F,
                              .blend = frame.blend}};
            EXPECT_TRUE(samePicture(render(frame), modelled(under, model, {}, frame.regions[0]), effect)) << mode;
        }
    }
}

TEST_P(Sites, AChainRunsInOrderAtEverySite) {
    const ModelEffect chain[]{{{.kind = Kind::Mosaic, .mosaicCell = {3, 2}}},
                              {{.amplitude = 4.2F, .frequency = 1.1F}},
                              {{.kind = Kind::Outline, .fill = red, .radius = 1}},
                              {{.kind = Kind::Bloom, .radius = 4, .intensity = 100}}};
    const Image under = render(scene());
    Image onScene = under;
    FrameDrawState frame = scene();
    Sprite lens{.position = at, .atlas = art};
    const Image sprite = placed(premultipliedArt(artSize), at, viewport);
    for (ModelEffect model : chain) {
        onScene = modelled(onScene, model, {.backdrop = background});
        frame.postEffects.push_back(model.effect);
        EXPECT_TRUE(samePicture(render(frame), onScene, effect));

        model.effect.scope = EffectScope::Below;
        lens.effects.push_back(model.effect);
        FrameDrawState seen = scene();
        seen.layers.push_back(spriteLayer({lens}));
        EXPECT_TRUE(samePicture(render(seen), mixed(under, onScene, sprite), effect));
    }

    // On art, each step spills further.
    frame = scene();
    frame.layers.push_back(
        spriteLayer({{.position = at, .atlas = art, .effects = {chain[2].effect, chain[3].effect}}}));
    EXPECT_TRUE(samePicture(render(frame), over(modelled(modelled(sprite, chain[2]), chain[3]), under), effect));
}

TEST_P(Sites, ALayersOwnStepsRunFirstAndItsAlphaComesAfter) {
    FrameDrawState frame{.layers = {spriteLayer({{.atlas = block({8, 8}, red)}})}, .background = blue};
    frame.layers[0].alpha = 0.2F;
    frame.layers[0].effects = {{.kind = Kind::ColorFill, .scope = EffectScope::Below, .fill = {0, 0, 0, 51}},
                               {.kind = Kind::ColorFill, .fill = green}};
    const Image picture = render(frame);
    EXPECT_TRUE(samePicture(picture.view().cropped({7, 0, 2, 1}), Image{{2, 1}, {{0, 41, 163}, {0, 0, 204}}},
                            blends(std::array{1, 0})));
}

TEST_P(Sites, AnEmptyLayerGivesItsAlphaAndBlendToItsEffects) {
    const Effect night{.kind = Kind::ColorFill, .scope = EffectScope::Below, .fill = {60, 80, 200}};
    FrameDrawState frame = scene();
    const Image under = render(frame);
    frame.layers.push_back({.key = "night", .z = 1, .alpha = 0.7F, .blend = BlendMode::Multiply, .effects = {night}});
    const Image graded = modelled(under, {night}, {}, {.alpha = 0.7F, .blend = BlendMode::Multiply});
    EXPECT_TRUE(samePicture(render(frame), graded, effect));
    frame.layers[1].effects[0].scope = EffectScope::Layer;
    EXPECT_TRUE(samePicture(render(frame), graded, effect));
}

TEST_P(Sites, ASpritesEffectsTurnAndScaleWithIt) {
    const ModelEffect border{{.kind = Kind::Outline, .fill = red, .radius = 2}};
    Image bordered = modelled(placed(premultipliedArt(artSize), {2, 2}, {30, 24}), border);
    unpremultiply(bordered);
    const Transform spin = Transform::scale(1.5).then(Transform::rotation(33));
    const Sprite live{.position = at, .atlas = art, .pivot = {9, 9}, .transform = spin, .effects = {border.effect}};
    const Sprite baked{
        .position = at, .atlas = upload(bordered), .origin = {2, 2}, .pivot = {11, 11}, .transform = spin};
    EXPECT_TRUE(samePicture(render(frameOf({live}), 2), render(frameOf({baked}), 2), effect.resampled()));
}

TEST_P(Sites, SpritesWithEffectsKeepTheirOrderAndShowFromOffScreen) {
    const AtlasId square = block({8, 8}, colors::white);
    const Effect border{.kind = Kind::Outline, .fill = magenta, .radius = 3};
    const Image picture = render(
        frameOf({{.position = {24, 0}, .z = 2, .atlas = square, .effects = {{.kind = Kind::ColorFill, .fill = red}}},
                 {.position = {-100, 0}, .atlas = square, .effects = {border}},
                 {.position = {20, 0}, .z = 1, .atlas = square, .tint = green},
                 {.position = {16, 0}, .atlas = square, .effects = {{.kind = Kind::ColorFill, .fill = blue}}},
                 {.position = {-10, 20}, .atlas = square, .effects = {border}}}));
    EXPECT_EQ(boundsOf(picture, red), (IntRect{24, 0, 8, 8}));
    EXPECT_EQ(boundsOf(picture, green), (IntRect{20, 0, 4, 8}));
    EXPECT_EQ(boundsOf(picture, blue), (IntRect{16, 0, 4, 8}));
    EXPECT_EQ(boundsOf(picture, magenta), (IntRect{0, 20, 1, 8}));
}

TEST_P(Sites, LensesSeeTheirLayersSpritesButNotEachOther) {
    const AtlasId square = block({16, 16}, colors::white);
    const auto lens = [&](double x, float z, Rgba8 fill) {
        return Sprite{.position = {x, 0},
                      .z = z,
                      .atlas = square,
                      .effects = {{.kind = Kind::ColorFill, .scope = EffectScope::Below, .fill = fill}}};
    };
    const Image picture =
        render(frameOf({lens(8, 1, {0, 0, 255, 51}), lens(0, 0, red), {.z = 5, .atlas = block({64, 48}, green)}}));
    EXPECT_EQ(boundsOf(picture, red), (IntRect{0, 0, 8, 16}));
    EXPECT_EQ(boundsOf(picture, {0, 204, 51}), (IntRect{8, 0, 16, 16}));
}

TEST_P(Sites, ATurnedLensCoversWhatTheSpriteWould) {
    Sprite sprite{.position = {50, 30},
                  .atlas = art,
                  .tint = red,
                  .transform = Transform::rotation(50).then(Transform::scale(1.4))};
    FrameDrawState frame = frameOf({sprite});
    frame.background = colors::transparent;
    const Image silhouette = render(frame, 2);
    sprite.effects = {{.kind = Kind::ColorFill, .scope = EffectScope::Below, .fill = blue}};
    EXPECT_TRUE(samePicture(render(frameOf({sprite}), 2),
                            mixed(Image{{128, 96}, colors::black}, Image{{128, 96}, blue}, silhouette), effect));
}

TEST_P(Sites, AWideHaloFollowsItsFormulaAtEachReduction) {
    const FrameDrawState bare = frameOf({{.position = {21, 14}, .atlas = block({19, 17}, colors::white)}});
    for (const float radius : {8.4F, 8.6F, 17.6F, 24.0F, 45.0F}) {
        FrameDrawState frame = bare;
        frame.postEffects = {{.kind = Kind::Bloom, .radius = radius, .threshold = 10, .intensity = 255}};
        EXPECT_TRUE(samePicture(render(frame), modelled(render(bare), {frame.postEffects[0]}), effect)) << radius;
        EXPECT_TRUE(samePicture(render(frame, 4), enlarged(render(frame), 4))) << radius;
    }
}

TEST_P(Sites, AHotHaloOnASpriteHasNoBoxEdge) {
    const Effect glow{.kind = Kind::Glow, .fill = colors::white, .fillIntensity = 6, .radius = 14, .intensity = 255};
    const Sprite plain{.position = {26, 18}, .atlas = block({12, 12}, colors::white)};
    FrameDrawState onLayer = frameOf({plain});
    onLayer.layers[0].effects = {glow};
    Sprite glowing = plain;
    glowing.effects = {glow};
    // The layer has the same halo, with room to spare.
    EXPECT_TRUE(samePicture(render(frameOf({glowing})), render(onLayer), effect));
}

TEST_P(Sites, AStageIsGivenItsSourceAndItsTable) {
    const PostProcessStageId probe = renderer.registerPostProcessStage("shaders/probe.frag.hlsl");
    FrameDrawState frame = scene();
    Image under = render(frame);
    const std::vector<Vec4> left(48, {-5});
    const Image shifted = modelled(under, {{.edge = Edge::Stretch, .paramTable = left}});
    for (const int mode : {0, 1, 2}) {
        frame.postEffects = {ScreenSpaceEffect{.kind = Kind::Custom, .customShader = probe, .mode = mode}};
        EXPECT_TRUE(samePicture(render(frame, 2), enlarged(shifted, 2))) << mode;
    }
    const Vec4 rows[]{{1, 0, 0, 1}, {0, 1, 0, 1}, {0, 0, 1, 1}};
    frame.postEffects = {ScreenSpaceEffect{.kind = Kind::Custom, .customShader = probe, .paramTable = rows, .mode = 3}};
    for (int i = 0; i < 64 * 24; ++i) under.pixels()[i] = i % 64 < 2 ? red : i % 64 == 2 ? green : blue;
    EXPECT_TRUE(samePicture(render(frame), under));
}

TEST_P(Sites, ADisplacementKeepsWhatWasPlacedBetweenPixels) {
    const std::vector<Vec4> right(48, {3.2F});
    FrameDrawState frame = frameOf({{.position = {10.25, 4}, .atlas = block({4, 4}, red)}});
    frame.postEffects = {{.paramTable = right}};
    EXPECT_EQ(boundsOf(render(frame, 4), red), (IntRect{53, 16, 16, 16}));
    renderer.evaluationGrid(EvaluationGrid::Output);
    EXPECT_EQ(boundsOf(render(frame, 4), red), (IntRect{54, 16, 16, 16}));
}

TEST_P(Sites, TheDisplayFilterRunsOnlyAtPresentation) {
    const Image picture = render(scene());
    for (const PhosphorMask mask : {PhosphorMask::ApertureGrille, PhosphorMask::Slot}) {
        renderer.displayFilter({.scanlines = 0.7F, .maskStrength = 0.4F, .mask = mask, .vignette = 0.5F});
        const Image shown = renderer.captureDisplay(scene(), {260, 200});
        EXPECT_TRUE(samePicture(shown.view().cropped({2, 4, 256, 192}),
                                modelledDisplay(picture, 4, renderer.displayFilter()), effect));
        EXPECT_EQ(shown.at(1, 100), colors::black);
    }
    EXPECT_EQ(render(scene()), picture);

    // With full curvature, the diagonal meets the glass's edge where t + t^3 / 4 = 1, at t = 0.8477.
    renderer.displayFilter({.curvature = 1});
    const Image bulged = renderer.captureDisplay({.background = colors::white}, {256, 192});
    EXPECT_EQ(bulged.at(18, 13), colors::black);
    EXPECT_EQ(bulged.at(21, 16), colors::white);
    EXPECT_EQ(boundsOf(bulged, colors::white).grown(1).intersected({0, 0, 256, 192}), (IntRect{0, 0, 256, 192}));
    WEFT_EXPECT_REFUSED(renderer.displayFilter({.scanlines = 2}), "from 0 to 1");
}

}  // namespace
}  // namespace weft::test
