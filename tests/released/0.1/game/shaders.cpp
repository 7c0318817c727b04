// A game's own shaders, and what a release build does differently. Results may be a level off.
#include <weft/cpu_shader.h>

#include "../check.h"

namespace weft::shaders {
extern const ShaderVariants heatHaze;
}

namespace released {

constexpr auto custom = ScreenSpaceEffectKind::Custom;

CASE(aReleaseBuildWarnsOfALayerCollision) {
    static_assert(defaultCollisionPolicy == LayerKeyCollisionPolicy::WarnAndResolve);
    Warnings warnings;
    Stage stage;
    stage.frame.layers = {{.key = "a"}, {.key = "b"}};
    stage.picture();
    CHECK(warnings.count == 1);
    GameEngine engine{{.viewport = {16, 12}}};
    CHECK(engine.renderer().layerCollisionPolicy() == LayerKeyCollisionPolicy::WarnAndResolve);
    CHECK(fs::exists(assetPath("credits.txt")));
}

// Each name is one that a built-in field or value could be given. The shader must go on getting the game's.
CASE(parametersKeepTheirNames) {
    Stage stage;
    const PostProcessStageId shader = stage.renderer.registerPostProcessStage("shaders/a_names.frag.hlsl");
    const Image picture = stage.after(ScreenSpaceEffect{.kind = custom,
                                                        .customShader = shader,
                                                        .strength = 1,
                                                        .color = {2, 3, 4, 5},
                                                        .time = 6,
                                                        .scale = 7,
                                                        .speed = 8,
                                                        .amount = 9,
                                                        .alpha = 10,
                                                        .opacity = 11,
                                                        .progress = 12,
                                                        .angle = 13,
                                                        .seed = 14,
                                                        .offset = {15, 16},
                                                        .size = {17, 18},
                                                        .texelSize = {19, 20},
                                                        .resolution = {21, 22},
                                                        .direction = {23, 24},
                                                        .position = {25, 26},
                                                        .tint = {27, 28, 29},
                                                        .ambient = 30,
                                                        .light = 31,
                                                        .mask = 32,
                                                        .palette = 33,
                                                        .tex = 34,
                                                        .textures = 35,
                                                        .noiseTexture = 36,
                                                        .blend = 37,
                                                        .frame = 38,
                                                        .iTime = 39,
                                                        .iResolution = 40});
    for (int place = 0; place < 40; ++place) CHECK(picture.at(place % 16, place / 16).r == 5 * (place + 1));
}

CASE(parameterTypes) {
    Stage stage;
    const auto shader = stage.device.registerPostProcessStage("shaders/b_types.frag.hlsl");
    ScreenSpaceEffect effect{.kind = custom,
                             .customShader = shader,
                             .strength = 0.2F,
                             .steps = -3,
                             .bits = 0x80000001,
                             .enabled = true,
                             .cell = {4, 5},
                             .weights = {0, 0.4F, 0},
                             .turn = {{0, 0.6F}, {0, 0}}};
    static_assert(std::is_same_v<decltype(effect.steps), std::int32_t> &&
                  std::is_same_v<decltype(effect.bits), std::uint32_t>);
    static_assert(std::is_same_v<decltype(effect.offset), Vec2> && std::is_same_v<decltype(effect.tint), Vec3> &&
                  std::is_same_v<decltype(effect.color), Vec4>);
    CHECK(isAbout(stage.after(effect).at(0, 0), {51, 102, 153}));
    effect.enabled = false;
    Effect stored = effect;
    CHECK(stage.after(stored).at(0, 0) == black);
    stored.arguments.set("enabled", true);
    stored.arguments.set("weights", std::array{0.F, 0.8F, 0.F});
    CHECK(isAbout(stage.after(stored).at(0, 0), {51, 204, 153}));
}

CASE(parametersNamedLikeBuiltInFields) {
    Stage stage;
    const Effect effect{.kind = custom,
                        .customShader = stage.renderer.registerPostProcessStage("shaders/c_fields.frag.hlsl"),
                        .axis = Axis::Vertical,
                        .center = {0.2F, 0.4F},
                        .fill = {10, 20, 30},
                        .radius = 0.6F,
                        .intensity = 77,
                        .paramTable = {{0.2F}, {0.4F}, {0.6F}},
                        .mosaicCell = {3, 4}};
    const Image picture = stage.after(effect);
    CHECK(isAbout(picture.at(0, 0), {51, 102, 153}) && picture.at(1, 0) == Rgba8{10, 20, 30} &&
          picture.at(2, 0) == Rgba8{77, 1, 4});
    CHECK(isAbout(picture.at(3, 0), {102, 153, 51}) && isAbout(picture.at(3, 11), {102, 153, 153}));
}

CASE(readingTheSource) {
    Stage stage;
    stage.showBlock({0, 0, 2, 12});
    const auto shader = stage.renderer.registerPostProcessStage("shaders/d_source.frag.hlsl");
    ScreenSpaceEffect effect{.kind = custom, .customShader = shader, .offset = {0.25F, 0}};
    Image picture = stage.after(effect);
    CHECK(picture.at(0, 0) == black && picture.at(4, 0) == white && picture.at(6, 0) == black);
    for (const int y : {1, 2, 3})
        CHECK(picture.at(0, y) == white && picture.at(5, y) == white && picture.at(6, y) == black);
    CHECK(picture.at(0, 4) == Rgba8{16, 12, 0} && areaOfColor(picture.view().cropped({0, 5, 16, 7}), white).width == 2);
    effect.edge = Edge::Stretch;
    CHECK(stage.after(effect).at(0, 0) == white);
}

CASE(directives) {
    Stage stage;
    Renderer& renderer = stage.renderer;
    stage.frame.background = {40, 80, 120};
    const auto glow = renderer.registerPostProcessStage("shaders/e_emission.frag.hlsl");
    CHECK(isAbout(stage.after({.kind = custom, .customShader = glow, .radius = 2}).at(8, 6), {100, 80, 120}, 2));
    const auto bloom = renderer.registerPostProcessStage("shaders/f_old_spelling.frag.hlsl");
    CHECK(isAbout(stage.after({.kind = custom, .customShader = bloom, .radius = 2}).at(8, 6), {80, 160, 240}, 2));
    CHECK(stage.after({.kind = custom, .customShader = bloom, .radius = 2, .threshold = 200}).at(8, 6) ==
          Rgba8{40, 80, 120});

    stage.frame.postEffects.clear();
    const auto redInOverlap = [&](PostProcessStageId shader) {
        const ScreenSpaceEffect effect{.kind = custom, .customShader = shader, .strength = 0.2F};
        stage.frame.regions = {{.shape = ShapePoints::circle({7, 6}, 4), .effects = {effect}},
                               {.shape = ShapePoints::circle({9, 6}, 4), .effects = {effect}}};
        return stage.picture().at(8, 6).r;
    };
    // Each adds 51. With no directive, both regions read the same picture and the last wins.
    CHECK(isAbout(redInOverlap(renderer.registerPostProcessStage(shaders::heatHaze)), 91, 1));
    CHECK(isAbout(redInOverlap(renderer.registerPostProcessStage("shaders/g_additive.frag.hlsl")), 142, 2));
    CHECK(isAbout(redInOverlap(renderer.registerPostProcessStage("shaders/h_no_gather.frag.hlsl")), 142, 2));
}

CASE(aListedShaderAtEachSite) {
    Stage stage;
    CHECK(shaders::heatHaze.parameters.size() == 1 && shaders::heatHaze.parameters[0].key == parameterKey("strength"));
    Effect effect{.kind = custom, .customShader = stage.device.registerPostProcessStage(shaders::heatHaze)};
    CHECK(stage.after(effect).at(0, 0) == black);
    stage.frame.postEffects.clear();
    effect.arguments.set("strength", 1.F);

    const AtlasManifest art = stage.renderer.uploadAtlas(Image{{2, 2}, blue});
    CHECK(stage.picture({.key = "art", .content = ImageContent{art.atlasId}, .effects = {effect}}).at(0, 0) == magenta);
    CHECK(stage.picture({.key = "art", .content = SpriteContent{{{.atlas = art.atlasId, .effects = {effect}}}}})
              .at(0, 0) == magenta);
    SpriteBatch batch{stage.device};
    batch.begin({.effects = {effect}});
    batch.draw(art);
    batch.end();
    CHECK(stage.device.getBackBufferData().at(0, 0) == magenta);
}

static void paintRed(const CpuShaderJob& job) {
    for (std::int32_t y = job.top; y < job.bottom; ++y) {
        for (std::int32_t x = job.left; x < job.right; ++x)
            static_cast<Rgba8*>(job.target.words)[y * job.target.pitch + x] = red;
    }
}

CASE(aHandWrittenCpuShader) {
    static const ShaderVariants variants{.name = "red", .cpu = paintRed};
    Stage stage;
    CHECK(stage.after({.kind = custom, .customShader = stage.renderer.registerPostProcessStage(variants)}) ==
          Image{{16, 12}, red});

    constexpr CpuSurface surface{.words = nullptr, .plane = 1, .pitch = 2, .width = 3, .height = 4};
    constexpr CpuShaderJob job{.target = surface,
                               .inputs = {surface, surface, surface, surface},
                               .data = nullptr,
                               .dataWords = 1,
                               .record = 2,
                               .left = 3,
                               .top = 4,
                               .right = 5,
                               .bottom = 6,
                               .add = true};
    static_assert(job.inputs[3].height == 4);
}

}  // namespace released
