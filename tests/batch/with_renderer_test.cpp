// Where SpriteBatch meets the compositor: shared art, textures as layers, text, and recovery.
#include <weft/png.h>
#include <weft/renderer.h>

#include "backends/factory.h"
#include "batch/suite.h"
#include "support/heap.h"
#include "support/recording_backend.h"

namespace weft::test {

using namespace detail;

namespace {

constexpr std::uint8_t indices[] = {0, 1, 2, 2, 1, 2, 0, 1};
constexpr Rgba8 warm[] = {colors::white, red, {255, 255, 0, 102}};
constexpr Rgba8 cool[] = {colors::white, green, blue};

class WithRenderer : public BatchTest {
protected:
    Image composed(const FrameDrawState& frame) {
        Image image{canvas};
        renderer.renderInto(frame, image);
        return image;
    }

    Renderer renderer{device, {canvas.width, canvas.height}};
};
WEFT_ON_EACH_BACKEND(WithRenderer);

TEST(ShapeQuads, ACircleThatIsSeenAgainIsOneAndALineTakesOneForManyRuns) {
    Recording recording;
    GraphicsDevice device = recordingDevice(recording);
    RenderTarget2D target{device, {480, 270}};
    device.setRenderTarget(&target);
    SpriteBatch batch{device};
    const auto quadsFor = [&](const auto& draw) {
        for (int frame = 0; frame < 2; ++frame) {
            device.finish();
            recording.forget();
            batch.begin();
            for (int i = 0; i < 100; ++i) draw(i);
            batch.end();
        }
        device.finish();
        EXPECT_TRUE(recording.uploads.empty());
        return std::get<seam::QuadBatch>(std::get<seam::DrawPass>(recording.passes.back()).draws[0]).count;
    };
    EXPECT_EQ(quadsFor([&](int i) { batch.drawCircle({20 + 4 * i, 99}, 5 + i % 20, {.strokeWidth = 1}); }), 100);
    EXPECT_LE(quadsFor([&](int i) { batch.drawLine({0, i}, {479, 269 - i}); }), 100 * 20);
}

TEST_P(WithRenderer, AFrameIsNotPresentedWithATargetBoundOrFromAnOverlay) {
    RenderTarget2D target{device, canvas};
    device.setRenderTarget(&target);
    EXPECT_THROW(renderer.renderFrame({}), std::logic_error);
    EXPECT_EQ(renderer.renderStats().composePasses, 0U);
    device.setRenderTarget(nullptr);
    EXPECT_THROW(renderer.renderFrame({}, {.viewport = [&](int) { renderer.renderFrame({}); }}), std::logic_error);
    EXPECT_NO_THROW(renderer.renderFrame({}));
}

TEST_P(WithRenderer, AFrameIsNotDrawnFromALossHandler) {
    device.onDeviceEvent([&](DeviceEvent) { EXPECT_THROW(composed({}), std::logic_error); });
    device.simulateDeviceLoss();
    EXPECT_NO_THROW(composed({}));
}

TEST_P(WithRenderer, APngBecomesAPremultipliedTexture) {
    const Texture2D texture = loadTextureFromMemory(device, encodePng(Image{PixelSize{1, 1}, Rgba8{255, 100, 0, 51}}));
    EXPECT_EQ(texture.getData().at(0, 0), (Rgba8{51, 20, 0, 51}));
}

TEST_P(WithRenderer, ABatchDrawsAnAtlasSlotWithAnyPalette) {
    const AtlasManifest sheet = renderer.uploadAtlas(indices, {4, 2}, {{2, 2}}, TransparentIndices::Zero);
    const auto slot = [&](PaletteId palette, const BatchOptions& options) {
        return render(options, [&] { batch.draw({sheet, palette}, {.source = sheet[1]}); }, Image{{2, 2}});
    };
    const PaletteId first = renderer.uploadPalette(warm);
    const Rgba8 faint{102, 102, 0, 102};
    for (const BlendState& blend : {BlendState::AlphaBlend, BlendState::NonPremultiplied}) {
        EXPECT_TRUE(
            samePicture(slot(first, {.blend = blend}), Image{{2, 2}, {faint, faint, colors::transparent, red}}));
    }
    EXPECT_TRUE(
        samePicture(slot(renderer.uploadPalette(cool), {}), Image{{2, 2}, {blue, blue, colors::transparent, green}}));

    batch.begin();
    EXPECT_THROW(batch.draw(sheet), std::invalid_argument);
    EXPECT_THROW(batch.draw({sheet, first}, {.source = IntRect{3, 0, 2, 2}}), std::invalid_argument);
    renderer.release(first);
    EXPECT_THROW(batch.draw({sheet, first}), std::invalid_argument);
}

TEST_P(WithRenderer, FilteringNeverLeavesASlot) {
    const Image art = pasted(Image{{6, 6}, red}, Image{{2, 2}, green}, {2, 2});
    const AtlasManifest sheet = renderer.uploadAtlas(art.view(), {{2, 2}});
    const auto draw = [&] { batch.draw(sheet, {.source = sheet[4], .size = Vec2{canvas.width, canvas.height}}); };
    EXPECT_TRUE(samePicture(render({.sampler = SamplerState::LinearWrap}, draw), Image{canvas, green}));
}

TEST_P(WithRenderer, ATargetIsALayerAndAFrameIsComposedIntoATarget) {
    RenderTarget2D sign{device, {7, 5}};
    RenderTarget2D whole{device, canvas};
    const FrameDrawState frame{
        .layers = {{.key = "sign", .scroll = {-3, -2}, .content = ImageContent{.texture = &sign}}}, .background = blue};
    // The frame is the same both times; only the target's pixels differ.
    for (const Image& art : {pattern({7, 5}), Image{{7, 5}, red}}) {
        device.setRenderTarget(&sign);
        render({}, Texture2D{device, art});
        device.setRenderTarget(nullptr);
        renderer.renderInto(frame, whole);
        EXPECT_TRUE(samePicture(render({}, whole), pasted(Image{canvas, blue}, art, {3, 2})));
    }
}

TEST_P(WithRenderer, TextIsTheSameInALayerAsInABatch) {
    const Font font{device};
    for (const float scale : {1.0F, 2.0F}) {
        const TextOptions options{.position = {1, -2},
                                  .color = {255, 200, 0},
                                  .align = TextAlign::Center,
                                  .wrapWidth = 30 / scale,
                                  .scale = scale,
                                  .shadow = blue};
        std::vector<Sprite> glyphs;
        font.addSprites(glyphs, "Héj to all", options);
        const Image expected = render({}, [&] { batch.drawText(font, "Héj to all", options); });
        ASSERT_FALSE(inkBounds(expected).empty());
        EXPECT_TRUE(samePicture(composed({.layers = {{.key = "text", .content = SpriteContent{glyphs}}},
                                          .background = colors::transparent}),
                                expected));
    }
}

TEST_P(WithRenderer, AStillFrameThatWasBeingSkippedIsDrawnAgainAfterLoss) {
    screen.size = canvas;
    Recording recording;
    GraphicsDevice watched = recordingDevice(recording, [this] { return makeBackend(GetParam(), screen.options()); });
    Renderer still{watched, {canvas.width, canvas.height}};
    const AtlasManifest sheet = still.uploadAtlas(indices, {4, 2}, {{2, 2}});
    const PaletteId palette = still.uploadPalette(warm);
    still.updatePalette(palette, cool);
    const Image art = pattern({5, 4});
    const std::vector<TileCell> cells{{sheet.atlasId, 1, palette}};
    const std::vector<Sprite> sprites{{.position = {20, 2}, .atlas = still.uploadAtlas(art.view()).atlasId}};
    const FrameDrawState frame{
        .layers = {{.key = "tiles",
                    .z = 0,
                    .content = TileContent{.cells = cells, .columns = 1, .tileSize = {2, 2}, .contentChanged = false}},
                   {.key = "sprites", .z = 1, .content = SpriteContent{sprites}},
                   {.key = "pixels", .z = 2, .content = ImageContent{.pixels = art, .version = 1}}}};
    const Image tiles = painted(canvas, [](int x, int y) { return cool[indices[y % 2 * 4 + 2 + x % 2]]; });
    const Image expected = pasted(pasted(tiles, art, {20, 2}), art, {});

    const std::function<void()> losses[] = {[&] { watched.simulateDeviceLoss(); }, [&] { recording.loseNextCall(); }};
    for (const auto& lose : losses) {
        still.renderFrame(frame);
        recording.forget();
        still.renderFrame(frame);
        ASSERT_EQ(recording.executes, 0);
        lose();
        screen.shown = {};
        still.renderFrame(frame);
        EXPECT_TRUE(samePicture(screen.shown, expected));
    }
    EXPECT_EQ(recording.backendsMade, 3);
}

TEST(WarmBatch, AllocatesNothing) {
    GraphicsDevice device{BackendKind::Cpu};
    SpriteBatch batch{device};
    const Texture2D texture{device, pattern({8, 8})};
    const auto frame = [&] {
        device.clear();
        batch.begin({.sort = SpriteSortMode::BackToFront});
        for (int i = 0; i < 200; ++i)
            batch.draw(texture, {.position = {i, i}, .rotation = float(i % 2), .depth = float(i % 7)});
        batch.drawText("Score: 12 and rising", {.wrapWidth = 40});
        batch.drawCircle({40, 40}, 20);
        batch.drawNineSlice(texture, {.area = {0, 0, 50, 30}, .border = {2, 2, 2, 2}});
        batch.end();
    };
    for (int warming = 0; warming < 3; ++warming) frame();
    EXPECT_EQ(allocationsIn(frame), 0U);
}

/// The CPU back end, which takes shapes as boxes; or the same saying that it cannot, which is given stamps and quads.
class ShapeRig {
public:
    explicit ShapeRig(bool boxes) : recording{.capabilities = {.fillsBoxes = boxes}} {}

    Image drawn(const BatchOptions& options) {
        RenderTarget2D target{device_, {150, 100}};
        device_.setRenderTarget(&target);
        device_.clear({90, 120, 150, 200});
        recording.forget();
        batch_.begin(options);
        std::uint32_t seed = 1;
        const auto below = [&](unsigned bound) {
            return static_cast<int>(((seed = seed * 1664525 + 1013904223) >> 8) % bound);
        };
        const auto place = [&] { return Point{below(1900), below(1400)} / 10 - Point{20, 20}; };
        for (int i = 0; i < 60; ++i) {
            const ShapeOptions ink{
                {static_cast<std::uint8_t>(below(256)), 200, 40, static_cast<std::uint8_t>(i % 2 == 0 ? 255 : 99)},
                i % 5,
                static_cast<float>(below(3))};
            const Point from = place(), to = place();
            batch_.drawLine(from, to, ink);
            if (i % 3 == 0) batch_.drawCircle(from, below(800) / 20.0 * (1 + i % 2), ink);
            if (i % 10 < 2) batch_.drawRectangle({to.x - 30, to.y, below(1700) / 10.0, below(400) / 10.0}, ink);
        }
        batch_.end();
        device_.setRenderTarget(nullptr);
        return target.getData();
    }

    Recording recording;

private:
    GraphicsDevice device_ = recordingDevice(recording, [] { return makeBackend(BackendKind::Cpu, {}); });
    SpriteBatch batch_{device_};
};

TEST(ShapeBoxes, CoverWhatQuadsDoUnderAnyCameraAndBlend) {
    ShapeRig boxes{true}, quads{false};
    const Transform cameras[]{{},
                              Transform::scale(3).then(Transform::translation(-70.5, -9.2)),
                              Transform::scale(1.3),
                              Transform::scale(0.37),
                              Transform::scale(-1.5, 0.8).about({75, 50}),
                              Transform::rotation(5),
                              Transform::rotation(0.3),
                              Transform::rotation(90).about({75, 50}),
                              Transform::rotation(-137).then(Transform::scale(2.2, 0.9)).about({75, 50})};
    constexpr BlendEquation darken{.function = BlendFunction::Min};
    for (const Transform& camera : cameras) {
        for (const BlendState& blend :
             {BlendState::AlphaBlend, BlendState::Additive, BlendState::Opaque, BlendState{darken, darken}}) {
            const BatchOptions options{
                .sort = blend == BlendState::Opaque ? SpriteSortMode::BackToFront : SpriteSortMode::Deferred,
                .blend = blend,
                .transform = camera};
            EXPECT_TRUE(samePicture(boxes.drawn(options), quads.drawn(options))) << &camera - cameras;
        }
    }
}

TEST(ShapeBoxes, AShapeIsAboutOneQuadUnderAnyCamera) {
    ShapeRig rig{true};
    for (const Transform& camera : {Transform{}, Transform::scale(1.3), Transform::rotation(5)}) {
        rig.drawn({.transform = camera});
        std::size_t quads = 0;
        for (const seam::Pass& pass : rig.recording.passes) {
            for (const seam::Draw& draw : std::get<seam::DrawPass>(pass).draws)
                quads += std::get<seam::QuadBatch>(draw).count;
        }
        EXPECT_GT(quads, 40U);
        EXPECT_LT(quads, 120U);
    }
}

}  // namespace
}  // namespace weft::test
