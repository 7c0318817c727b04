#include <weft/ascii.h>
#include <weft/graphics_device.h>
#include <weft/renderer.h>
#include <weft/texture.h>

#include "depth/stage.h"
#include "support/backends.h"
#include "support/depth_scenes.h"
#include "support/heap.h"

namespace weft::test {
namespace {

constexpr PixelSize viewport{96, 64};

class DepthLayer : public BackendTest {
protected:
    Image draw(int scale = 1) {
        Image image{{viewport.width * scale, viewport.height * scale}};
        renderer.renderInto(frame, image);
        return image;
    }
    Image alone(PixelSize size, Point scroll) const {
        return Image{DepthRenderer{1}.render(random.scene, size, scroll)};
    }

    GraphicsDevice device{GetParam(), {.backend = backendOptions()}};
    Renderer renderer{device, {viewport.width, viewport.height}};
    RandomDepthScene random{{.size = viewport, .sprites = 40, .translucent = 8, .volumes = 3, .lights = 2}};
    FrameDrawState frame{.layers = {{.key = "scene", .content = DepthContent{&random.scene}}}};
};
WEFT_ON_EACH_BACKEND(DepthLayer);

TEST_P(DepthLayer, ScrollsAndSitsUnderAHud) {
    const Image panel{{20, 6}, red};
    frame.layers[0].scroll = {-7.4, 11.5};
    frame.layers.push_back({.key = "hud", .z = 1, .content = ImageContent{.pixels = panel}});
    Image expected = alone(viewport, {-7, 12});
    copyPixels(panel, expected.span().cropped(IntRect::of(panel.size())));
    EXPECT_TRUE(samePicture(draw(), expected));
}

TEST_P(DepthLayer, ScrollsByPartsOfAPixelAtAComposeScale) {
    frame.layers[0].scroll = {-2.25, 5.5};
    const Image large = enlarged(alone({viewport.width + 1, viewport.height + 1}, {-3, 5}), 4);
    EXPECT_TRUE(samePicture(draw(4), large.view().cropped({3, 2, 4 * viewport.width, 4 * viewport.height})));
}

TEST_P(DepthLayer, ATransformBringsMoreOfTheSceneIntoView) {
    frame.layers[0].transform = Transform::translation(30, 20);
    EXPECT_TRUE(samePicture(draw(), alone({97, 65}, {-30, -20}).view().cropped(IntRect::of(viewport))));

    const DepthArt marker = card({12, 12}, green);
    random.scene = {.sprites = {{.art = &marker, .position = {246, 2 * 162}}}};
    frame.layers[0].transform = Transform::scale(1 / 3.0);
    Image expected{viewport, colors::black};
    copyPixels(Image{{4, 4}, green}, expected.span().cropped({80, 50, 4, 4}));
    EXPECT_TRUE(samePicture(draw(), expected));
}

TEST_P(DepthLayer, TakesEffects) {
    frame.layers[0].effects = {{.kind = ScreenSpaceEffectKind::Mosaic, .mosaicCell = {3, 3}}};
    const Image plain = alone(viewport, {});
    const Image blocks = draw();
    for (int y = 0; y < 63; ++y) {
        for (int x = 0; x < viewport.width; ++x) ASSERT_EQ(blocks.at(x, y), plain.at(x / 3 * 3 + 1, y / 3 * 3 + 1));
    }
}

TEST_P(DepthLayer, AsciiKeepsNearThingsInFrontInAnyOrder) {
    const DepthArt far = card({48, 40}, green);
    const DepthArt close = card({48, 40}, red);
    // They overlap in columns 40 to 55 and rows 16 to 47.
    random.scene = {.sprites = {{.art = &close, .position = {32, 112}}, {.art = &far, .position = {64, 96}}}};
    Image byHand{viewport, colors::black};
    copyPixels(Image{{48, 40}, green}, byHand.span().cropped({40, 8, 48, 40}));
    copyPixels(Image{{48, 40}, red}, byHand.span().cropped({8, 16, 48, 40}));

    RenderTarget2D scene{device, viewport};
    RenderTarget2D glyphs{device, viewport};
    AsciiPostProcessEffect ascii{device};
    ascii.setQuantizeMode(AsciiQuantizeMode::Color);
    const auto asciiOf = [&](const FrameDrawState& shown) {
        renderer.renderInto(shown, scene);
        device.setRenderTarget(&glyphs);
        ascii.draw(scene);
        device.setRenderTarget(nullptr);
        return glyphs.getData();
    };
    const Image expected = asciiOf({.layers = {{.key = "picture", .content = ImageContent{.pixels = byHand}}}});
    const auto redOnly = [](Rgba8 pixel) { return pixel.r > 0 && pixel.g == 0; };
    for (int y = 16; y < 48; ++y) EXPECT_TRUE(std::ranges::all_of(expected.view().row(y).subspan(40, 16), redOnly));

    for (int order = 0; order < 2; ++order) {
        frame.postEffects.clear();
        EXPECT_TRUE(samePicture(asciiOf(frame), expected));
        frame.postEffects = {{.kind = ScreenSpaceEffectKind::Ascii}};
        EXPECT_TRUE(samePicture(draw(), expected));
        std::ranges::reverse(random.scene.sprites);
    }
}

TEST(DepthLayerOnTheCpu, AWarmFrameAllocatesNothing) {
    GraphicsDevice device{BackendKind::Cpu};
    Renderer renderer{device, {viewport.width, viewport.height}};
    RandomDepthScene random{{.size = viewport, .sprites = 40, .translucent = 8, .volumes = 3, .lights = 2}};
    const FrameDrawState frame{.layers = {{.key = "scene", .content = DepthContent{&random.scene}}}};
    Image image{viewport};
    const auto swingOnce = [&] {
        for (int step = 0; step < 32; ++step) {
            random.moveTo(step);
            renderer.renderInto(frame, image);
        }
    };
    swingOnce();
    EXPECT_EQ(allocationsIn(swingOnce), 0);
}

TEST_P(DepthLayer, IsSkippedWhileStillAndOutlivesALostDevice) {
    const Image first = draw();
    EXPECT_TRUE(samePicture(draw(), first));
    EXPECT_EQ(renderer.renderStats().composeSkips, 1);
    device.simulateDeviceLoss();
    EXPECT_TRUE(samePicture(draw(), first));
    random.moveTo(5);
    EXPECT_TRUE(samePicture(draw(), alone(viewport, {})));
}

TEST_P(DepthLayer, RefusesAMissingOrWrongScene) {
    random.scene.projection.ratio = 9;
    EXPECT_THROW(draw(), std::invalid_argument);
    frame.layers[0].content = DepthContent{};
    EXPECT_THROW(draw(), std::invalid_argument);
}

#ifdef __linux__
TEST(DeviceThreads, AreSharedByDrawingPackingAndEveryDepthLayer) {
    const auto threadCount = [] {
        return std::ranges::distance(std::filesystem::directory_iterator{"/proc/self/task"});
    };
    const auto before = threadCount();
    GraphicsDevice device{BackendKind::Cpu, {.backend = {.threads = 3}}};
    Renderer renderer{device, {640, 360}}, second{device, {640, 360}};
    const DepthScene scene;
    FrameDrawState frame{.layers = {{.key = 1, .z = 1, .content = DepthContent{&scene}},
                                    {.key = 2, .z = 2, .content = DepthContent{&scene}}}};
    frame.addSprites({.key = 3})
        .assign(10000, {.atlas = renderer.uploadAtlas(Image{{8, 8}, colors::white}.view()).atlasId});
    renderer.captureViewport(frame);
    second.captureViewport(frame);
    EXPECT_EQ(threadCount() - before, 2);
}
#endif

}  // namespace
}  // namespace weft::test
