#include <gtest/gtest.h>
#include <weft/game_engine.h>
#include <weft/log.h>
#include <weft/screen_pane.h>

namespace weft::test {
namespace {

TEST(DeadLocals, AreNamedBeforeTheFrameIsDrawnAndLiveOnesAreNot) {
    std::vector<std::string> said;
    const LogHandler before = setLogHandler([&](std::string_view line) { said.emplace_back(line); });
    GameEngine engine{{.backend = BackendKind::Cpu, .display = DisplayKind::Headless}};
    const std::vector<Sprite> lasting(2);
    engine.onDraw([&](FrameDrawState& frame) {
        const std::vector<Sprite> local(2);
        frame.layers.push_back({.key = 1, .z = 1, .content = SpriteContent{lasting}});
        frame.layers.push_back({.key = 2, .z = 2, .content = SpriteContent{frame.keep(local)}});
    });
    engine.render();
    EXPECT_TRUE(said.empty());

    engine.onDraw([&](FrameDrawState& frame) {
        const std::vector<Sprite> local(2);
        frame.layers.push_back({.key = 7, .z = 3, .content = SpriteContent{local}});
    });
    engine.render();
    engine.render();
    setLogHandler(before);
#ifndef __SANITIZE_ADDRESS__
    // AddressSanitizer keeps locals off the stack, and reports their use itself.
    ASSERT_EQ(said.size(), 1U);
    EXPECT_TRUE(said[0].starts_with("layer 0 with key 7 (z 3) borrows a local variable")) << said[0];
#endif
}

#ifndef __SANITIZE_ADDRESS__
TEST(DeadLocals, AreNamedInAPaneWhoseCallersLocalsAreStillAlive) {
    GraphicsDevice device{BackendKind::Cpu};
    Renderer renderer{device};
    ScreenPane pane{renderer, {0, 0, 8, 8}};
    FrameDrawState frame;
    const TileContent alive{.cells = {TileCell{}}, .columns = 1};
    const std::vector<float> callers(2);
    const auto draw = [&](bool borrowsItsOwn) {
        pane.addLayer(frame, {}, [&](FrameDrawState& inner) {
            const std::vector<float> own(2);
            TileContent tiles = alive;
            tiles.rowScroll = borrowsItsOwn ? own : callers;
            inner.layers.push_back({.key = 7, .content = tiles});
        });
    };
    // Throwing the warning keeps the dead list from being read.
    const LogHandler before = setLogHandler([](std::string_view line) { throw std::string{line}; });
    EXPECT_NO_THROW(draw(false));
    EXPECT_THROW(draw(true), std::string);
    setLogHandler(before);
}
#endif

}  // namespace
}  // namespace weft::test
