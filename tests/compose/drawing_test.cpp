// What frames look like: against the model, and in the places where renderers tend to go wrong.
#include "core/simd.h"
// Highway reads the list of targets from the header above.
#include <hwy/targets.h>
#include <weft/texture.h>

#include "random_frame.h"
#include "scene_test.h"
#include "support/random_scene.h"

namespace weft::test {

using namespace detail;

namespace {

using FrameKind = RandomFrames::Kind;

/// Draws the same seeded frames on every device.
void expectModelPictures(const std::vector<GraphicsDevice*>& devices, FrameKind kind, unsigned seed,
                         PixelSize viewport) {
    std::vector<std::pair<Image, std::vector<int>>> expected;
    for (GraphicsDevice* device : devices) {
        Renderer renderer{*device, {viewport.width, viewport.height}};
        RandomFrames frames{renderer, kind, seed};
        const bool onCpu = device->backend() == BackendKind::Cpu;
        for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
            hwy::SetSupportedTargetsForTest(target);
            RandomFrames replay = frames;
            for (std::size_t i = 0; i < 6; ++i) {
                const FrameDrawState frame = replay.next();
                const int scale = static_cast<int>(i % 3) + 1;
                renderer.evaluationGrid(i < 3 ? EvaluationGrid::Viewport : EvaluationGrid::Output);
                if (i == expected.size()) {
                    Image picture = replay.model.draw(frame, viewport, scale, renderer.evaluationGrid());
                    expected.emplace_back(std::move(picture), replay.model.blendCounts());
                }
                Image actual{expected[i].first.size(), magenta};
                renderer.renderInto(frame, actual);
                const Tolerance tolerance = blends(onCpu, expected[i].second);
                EXPECT_TRUE(samePicture(actual, expected[i].first,
                                        kind == FrameKind::Transformed ? tolerance.resampled() : tolerance))
                    << "seed " << seed << ", frame " << i << ", " << hwy::TargetName(target);
            }
            if (!onCpu) break;
        }
        hwy::SetSupportedTargetsForTest(0);
    }
}

using Drawing = SceneTest;
WEFT_ON_EACH_BACKEND(Drawing);

TEST_P(Drawing, RandomFramesMatchTheModel) {
    for (const FrameKind kind : {FrameKind::CutOut, FrameKind::Blended, FrameKind::Transformed}) {
        for (unsigned seed = 1; seed <= 8 && !HasFailure(); ++seed)
            expectModelPictures({&device}, kind, seed, {71, 45});
    }
}

TEST(DrawingOnThreads, RandomFramesMatchTheModel) {
    const auto on = [](int threads) { return GraphicsDevice{BackendKind::Cpu, {.backend = {.threads = threads}}}; };
    GraphicsDevice one = on(1), two = on(2), five = on(5);
    for (const FrameKind kind : {FrameKind::CutOut, FrameKind::Blended, FrameKind::Transformed})
        expectModelPictures({&one, &two, &five}, kind, 20, {203, 171});
}

TEST_P(Drawing, AZoomedMapShowsNoSeamsAndNoNeighbours) {
    Image sheet{PixelSize{48, 48}, magenta};
    copyPixels(Image{PixelSize{16, 16}, green}, sheet.span().cropped({16, 16, 16, 16}));
    const std::vector cells(16, TileCell{renderer.uploadAtlas(sheet.view(), {{16, 16}}).atlasId, 4});
    const Image allGreen{renderer.viewport().size(), green};
    for (const double zoom : {1.0, 1.1985223, 1.9392626}) {
        for (int step = 0; step <= 64; ++step) {
            const DrawLayer layer{.key = "map",
                                  .scroll = Point{15, -1} + Point{step, step} / 64,
                                  .content = TileContent{.cells = cells, .columns = 4, .tileSize = {16, 16}},
                                  .transform = Transform::scale(zoom)};
            ASSERT_TRUE(samePicture(render({.layers = {layer}, .background = red}), allGreen)) << zoom << ' ' << step;
        }
    }
}

TEST_P(Drawing, AnEnlargedSpriteIsAnIntactCopyAtAnyFraction) {
    const Image art = noisePicture({8, 8}, 1);
    const AtlasId atlas = renderer.uploadAtlas(art.view()).atlasId;
    for (const auto& [y, row] : {std::pair{39.49, 39}, {39.5, 40}, {39.51, 40}}) {
        const Sprite plain{.position = {3, y}, .atlas = atlas};
        EXPECT_TRUE(samePicture(render(frameOf({plain})).view().cropped({3, row, 8, 8}), art));
        EXPECT_TRUE(samePicture(render(frameOf({plain}), 4).view().cropped({12, 158, 32, 32}), enlarged(art, 4)));
        const Sprite scaled{.position = {3, y - 30}, .atlas = atlas, .transform = Transform::scale(4)};
        EXPECT_TRUE(samePicture(render(frameOf({scaled})).view().cropped({3, row - 30, 32, 32}), enlarged(art, 4)));
    }
}

TEST_P(Drawing, StillThingsKeepTheirOffsetsAsTheCameraPans) {
    const std::vector<TileCell> cells{{}, {}, {}, {}, {block({8, 8}, blue)}, {}, {}, {}};
    const std::vector<Sprite> sprites{{.position = {10.3, 10}, .atlas = block({2, 2}, red)},
                                      {.position = {20.7, 10}, .atlas = block({2, 2}, green)}};
    for (int step = -30; step <= 30; ++step) {
        FrameDrawState frame = frameOf(sprites, {step * 0.1, 0});
        frame.layers.push_back(
            {.key = "map", .z = -1, .scroll = {step * 0.1, 0}, .content = TileContent{.cells = cells, .columns = 8}});
        const Image picture = render(frame);
        EXPECT_EQ(boundsOf(picture, green).x - boundsOf(picture, red).x, 11) << step;
        EXPECT_EQ(boundsOf(picture, blue).x - boundsOf(picture, red).x, 22) << step;
    }
}

TEST_P(Drawing, HalvesRoundUpOnBothSidesOfZero) {
    const AtlasId dot = block({1, 1}, red);
    for (const auto& [x, column] : {std::pair{-1.5, -1}, {-0.5, 0}, {0.5, 1}, {1.5, 2}})
        EXPECT_EQ(boundsOf(render(frameOf({{.position = {x, 0}, .atlas = dot}}, {-10, 0})), red).x, 10 + column);
}

TEST_P(Drawing, AFarAwaySceneGivesTheSameBytes) {
    const AtlasManifest sheet = renderer.uploadAtlas(noisePicture({14, 7}, 2).view(), {{7, 7}});
    const auto sceneAt = [&](double away, const Transform& zoom) {
        FrameDrawState frame = frameOf({{.position = Point{20.25, 9.5} + Point{away, -away}, .atlas = sheet.atlasId}},
                                       Point{3.125, 1.75} + Point{away, -away});
        // The map repeats every 7 pixels.
        const double mapAway = away - std::fmod(away, 7);
        frame.layers.push_back(
            {.key = "map",
             .z = -1,
             .scroll = Point{3.125, 1.75} + Point{mapAway, -mapAway},
             .content = TileContent{.cells = {{sheet.atlasId, 1}}, .columns = 1, .tileSize = {7, 7}}});
        for (DrawLayer& layer : frame.layers) layer.transform = zoom;
        return render(frame, 2);
    };
    for (const Transform& zoom : {Transform{}, Transform::scale(1.37).then(Transform::rotation(10))}) {
        for (const double away : {320'000.0, 16'777'217.0})
            EXPECT_TRUE(samePicture(sceneAt(away, zoom), sceneAt(0, zoom)));
    }
}

TEST_P(Drawing, HalfWhiteOverBlackIsGreyAlsoThroughATransparentTarget) {
    const Image grey{renderer.viewport().size(), {128, 128, 128}};
    FrameDrawState frame = frameOf({{.atlas = block({64, 48}, {255, 255, 255, 128})}});
    EXPECT_TRUE(samePicture(render(frame), grey));

    frame.background = colors::transparent;
    EXPECT_EQ(renderer.captureViewport(frame)[0], (Rgba8{255, 255, 255, 128}));
    RenderTarget2D target{device, {64, 48}};
    renderer.renderInto(frame, target);
    EXPECT_TRUE(
        samePicture(render({.layers = {{.key = "target", .content = ImageContent{.texture = &target}}}}), grey));
}

TEST_P(Drawing, ASpriteWithNoAlphaDrawsNothingInAnyMode) {
    for (int mode = 0; mode <= static_cast<int>(BlendMode::HalfSubtract); ++mode) {
        FrameDrawState frame = frameOf({{.atlas = block({9, 9}, colors::white), .alpha = 0, .blend = BlendMode(mode)}});
        frame.background = rgb(0x406080);
        EXPECT_TRUE(samePicture(render(frame), Image{renderer.viewport().size(), frame.background}));
    }
}

TEST_P(Drawing, BlendModesFollowTheirFormulas) {
    const std::pair<BlendMode, std::uint8_t> cases[]{
        {BlendMode::Normal, 60},  {BlendMode::Add, 255},  {BlendMode::Subtract, 140},   {BlendMode::Multiply, 47},
        {BlendMode::Screen, 213}, {BlendMode::Half, 130}, {BlendMode::HalfSubtract, 70}};
    for (const auto& [mode, level] : cases) {
        FrameDrawState frame = frameOf({{.atlas = block({64, 48}, {60, 60, 60}), .blend = mode}});
        frame.background = {200, 200, 200};
        EXPECT_TRUE(samePicture(render(frame), Image{renderer.viewport().size(), {level, level, level}}, blends(1)));
    }
}

TEST_P(Drawing, LeavesThePaddingOfTheCallersRowsAlone) {
    const AtlasId art = renderer.uploadAtlas(noisePicture({80, 60}, 3).view()).atlasId;
    // Enough moving frames to be drawn straight into the caller's memory.
    for (int step = 0; step < 12; ++step) {
        const FrameDrawState frame = frameOf({{.position = {-step, -3}, .atlas = art}});
        Image actual{PixelSize{75, 54}, magenta}, expected = actual;
        renderer.renderInto(frame, actual.span().cropped({5, 3, 64, 48}));
        copyPixels(Image{{64, 48}, renderer.captureViewport(frame)}, expected.span().cropped({5, 3, 64, 48}));
        ASSERT_TRUE(samePicture(actual, expected)) << step;
    }
}

TEST_P(Drawing, AWrongFrameIsRefusedByPlaceAndCause) {
    const AtlasId atlas = block({8, 8}, red);
    const auto tiles = [](TileContent content) { return FrameDrawState{.layers = {{.key = 1, .content = content}}}; };
    WEFT_EXPECT_REFUSED(render(frameOf({{.atlas = atlas}, {.position = {NAN, 0}, .atlas = atlas}})), "sprite 1");
    WEFT_EXPECT_REFUSED(render(frameOf({{.atlas = atlas, .alpha = INFINITY}})), "not finite");
    WEFT_EXPECT_REFUSED(render(frameOf({{.atlas = atlas, .transform = Transform::scale(NAN)}})), "not finite");
    WEFT_EXPECT_REFUSED(render(frameOf({{.atlas = atlas, .source = {4, 4, 8, 8}}})), "8x8 at (4, 4)");
    WEFT_EXPECT_REFUSED(render(frameOf({{.atlas = atlas, .blend = BlendMode(9)}})), "BlendMode");
    WEFT_EXPECT_REFUSED(render(frameOf({{}})), "atlas");
    WEFT_EXPECT_REFUSED(render(frameOf({}, {INFINITY, 0})), "scroll");
    WEFT_EXPECT_REFUSED(render({.layers = {DrawLayer{}}}), "no key");
    WEFT_EXPECT_REFUSED(render(tiles({.cells = {{atlas}, {atlas}, {atlas}}, .columns = 2})), "3 cells");
    WEFT_EXPECT_REFUSED(render(tiles({.cells = {{atlas, 1}}, .columns = 1})), "slot");
    WEFT_EXPECT_REFUSED(render(tiles({.cells = {{atlas}}, .columns = 1, .rowScroll = {NAN}})), "line 0");
    Image odd{PixelSize{65, 48}};
    WEFT_EXPECT_REFUSED(renderer.renderInto({}, odd), "whole multiple");
    EXPECT_EQ(boundsOf(render(tiles({.cells = {{atlas}}, .columns = 1})), red), (IntRect{0, 0, 64, 48}));
}

using Motion = SceneTest;
WEFT_ON_EACH_BACKEND(Motion);

TEST_P(Motion, TwoPixelsATickIsOnePixelAFrameAtTwiceTheRate) {
    const AtlasId dot = block({1, 1}, red);
    for (int frame = 0; frame < 20; ++frame) {
        const int tick = frame / 2;
        renderer.setTick(tick, frame % 2 / 2.0);
        const Image picture = render(frameOf({{.key = "dot", .position = {2 * tick, 0}, .atlas = dot}}));
        EXPECT_EQ(boundsOf(picture, red).x, std::max(0, frame - 2));
    }
}

TEST_P(Motion, OnlyKeyedSpritesThatDidNotJumpAreEased) {
    const AtlasId eased = block({1, 1}, red), jumped = block({1, 1}, green), nameless = block({1, 1}, blue);
    const auto at = [&](int x, bool teleported) {
        return std::vector<Sprite>{{.key = "eased", .position = {x, 0}, .atlas = eased},
                                   {.key = "jumped", .position = {x, 1}, .atlas = jumped, .teleported = teleported},
                                   {.position = {x, 2}, .atlas = nameless}};
    };
    renderer.setTick(1, 0);
    render(frameOf(at(30, false), {-32, 0}));
    renderer.setTick(2, 0.25);
    std::vector<Sprite> moved = at(-30, true);
    std::ranges::reverse(moved);
    const FrameDrawState frame = frameOf(moved, {-32, 0});
    const Image picture = render(frame);
    EXPECT_EQ(boundsOf(picture, red).x, 32 + 15);
    EXPECT_EQ(boundsOf(picture, green).x, 2);
    EXPECT_EQ(boundsOf(picture, blue).x, 2);

    EXPECT_EQ(renderer.captureViewport(frame)[2], red);
    renderer.automaticInterpolation(false);
    EXPECT_EQ(boundsOf(render(frame), red).x, 2);
}

TEST_P(Motion, AFollowedSpriteStandsStillBetweenTicks) {
    const AtlasId hero = block({3, 3}, red);
    for (int frame = 0; frame < 60; ++frame) {
        const int tick = frame / 5;
        const Point place{tick * 1.375 - 7, tick * -0.625};
        renderer.setTick(tick, frame % 5 / 5.0);
        const FrameDrawState scene =
            frameOf({{.key = "hero", .position = place, .atlas = hero}}, place - Point{32, 24});
        ASSERT_EQ(boundsOf(render(scene, 3), red), (IntRect{96, 72, 9, 9})) << frame;
    }
}

TEST_P(Motion, AWrappedScrollIsEasedTheShortWay) {
    std::vector<TileCell> cells(8);
    cells[1].atlas = block({8, 8}, red);
    Image band{PixelSize{64, 8}};
    band.at(8, 0) = red;
    std::uint64_t tick = 0;
    for (const LayerContent& content :
         {LayerContent{TileContent{cells, 8}}, LayerContent{ImageContent{.pixels = band, .wrapX = Wrap::Repeat}},
          LayerContent{ImageContent{.atlas = renderer.uploadAtlas(band.view()).atlasId, .wrapX = Wrap::Repeat}}}) {
        FrameDrawState frame{.layers = {{.key = "map", .scroll = {62, 0}, .content = content}}};
        renderer.setTick(++tick, 0);
        render(frame);
        frame.layers[0].scroll.x = 2;
        renderer.setTick(++tick, 0.5);
        EXPECT_EQ(boundsOf(render(frame), red).x, 8) << tick;
    }
}

}  // namespace
}  // namespace weft::test
