// What a game is told when it uses a renderer wrongly.
#include <weft/depth.h>
#include <weft/log.h>
#include <weft/sprite_batch.h>

#include <thread>

#include "scene_test.h"

namespace weft::test {
namespace {

/// As if the tests had been built without NDEBUG.
class DebugGame : public testing::Test {
protected:
    DebugGame() { detail::noteDebugGame(); }
    ~DebugGame() override { detail::isDebugGame = wasDebug_; }

private:
    bool wasDebug_ = detail::isDebugGame;
};

TEST_F(DebugGame, MessagesNameKeysAsTheGameWroteThem) {
    GraphicsDevice device{BackendKind::Cpu};
    Renderer renderer{device};
    const auto draw = [&](Key layer, Key sprite) {
        renderer.captureViewport({.layers = {{.key = layer, .z = 4, .content = SpriteContent{{{.key = sprite}}}}}});
    };
    WEFT_EXPECT_REFUSED(draw("actors", std::string{"hero"}),
                        R"(layer 0 with key "actors" (z 4): sprite 0 with key "hero": no atlas)");
    WEFT_EXPECT_REFUSED(draw(-7, {"bullet", 12}), R"(layer 0 with key -7 (z 4): sprite 0 with key {"bullet", 12}: )");
    WEFT_EXPECT_REFUSED(draw({{"deep", 1}, 2}, {}), "layer 0 (z 4): sprite 0: ");

    const FrameDrawState clash{.layers = {{.key = "sky"}, {.key = "sea"}}};
    WEFT_EXPECT_REFUSED(renderer.captureViewport(clash),
                        R"("sky" (z 0) and layer 1 with key "sea" (z 0) have the same z)");
    WEFT_EXPECT_REFUSED(renderer.captureViewport(clash), "MapDrawOptions::z");
}

#ifndef __EMSCRIPTEN__
TEST_F(DebugGame, TwoThreadsAtOnceAreReportedAndOneAfterAnotherAreNot) {
    std::vector<std::string> warnings;
    const LogHandler before = setLogHandler([&](std::string_view line) { warnings.emplace_back(line); });
    GraphicsDevice device{BackendKind::Cpu};
    Renderer renderer{device};
    const auto onAnotherThread = [&] { std::thread{[&] { const Texture2D texture{device, {1, 1}}; }}.join(); };
    onAnotherThread();
    renderer.renderFrame({});
    EXPECT_TRUE(warnings.empty());
    renderer.renderFrame({}, {.viewport = [&](int) { onAnotherThread(); }});
    setLogHandler(before);
    ASSERT_EQ(warnings.size(), 1U);
    EXPECT_TRUE(warnings[0].starts_with("two threads are using one GraphicsDevice")) << warnings[0];
}
#endif

// NOLINTBEGIN(bugprone-use-after-move)
TEST(MovedFrom, ThrowsOrIsEmpty) {
    GraphicsDevice device{BackendKind::Cpu};
    Renderer renderer{device};
    Renderer taken = std::move(renderer);
    Image image{{4, 4}};
    const Image pixels = std::move(image);
    EXPECT_TRUE(image.size() == PixelSize{} && image.view().size().empty());

    EXPECT_THROW(renderer.renderFrame({}), std::logic_error);
    EXPECT_THROW(renderer.captureViewport({}), std::logic_error);
    EXPECT_THROW(renderer.uploadAtlas(pixels.view()), std::logic_error);
    EXPECT_THROW(renderer.bakeCurveMask(Curve::line({0, 0}, {4, 4})), std::logic_error);
    EXPECT_THROW(renderer.viewport({8, 8}), std::logic_error);
    EXPECT_THROW(renderer.device(), std::logic_error);
    renderer.samplingMode(SamplingMode::Bilinear);
    EXPECT_TRUE(renderer.viewport().size().empty() && renderer.tick() == 0 && !renderer.displayFilter().enabled());
    renderer = std::move(taken);
    EXPECT_EQ(renderer.captureViewport({}).size(), 160U * 144);

    DepthRenderer depth{1};
    const DepthRenderer otherDepth = std::move(depth);
    EXPECT_THROW(depth.render({}, {8, 8}), std::logic_error);
    EXPECT_THROW(depth.version(), std::logic_error);
    DepthArt art = DepthArt::floor(pixels);
    const DepthArt otherArt = std::move(art);
    EXPECT_THROW(art.sheet(), std::logic_error);
    EXPECT_THROW(art.rippling(), std::logic_error);
    SpriteBatch batch{device};
    const SpriteBatch otherBatch = std::move(batch);
    EXPECT_THROW(batch.begin(), std::logic_error);
    EXPECT_THROW(batch.drawText("a"), std::logic_error);
}
// NOLINTEND(bugprone-use-after-move)

}  // namespace
}  // namespace weft::test
