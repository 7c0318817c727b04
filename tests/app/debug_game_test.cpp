// This program is built without NDEBUG, as a game's debug build is, whatever Weft's own build.
#include <thread>

#include "app/engine_kit.h"

namespace weft::test {
namespace {

// It comes first, since every engine leaves its configuration as the active one.
TEST(DebugGame, AnEngineWithNoConfigThrowsOnALayerCollision) {
    const Variable variables[] = {{"WEFT_DISPLAY", "headless"}, {"WEFT_BACKEND", "cpu"}};
    GameEngine engine{};
    engine.onDraw([](FrameDrawState& frame) { frame.layers = {{.key = "a"}, {.key = "b"}}; });
    EXPECT_THROW(engine.runTicks(1), std::invalid_argument);
}

TEST(DebugGame, IsWarnedOnceOfUseFromAnotherThread) {
    const std::function<void(GameEngine&, Window&)> uses[] = {
        [](GameEngine& engine, Window&) { engine.runTicks(2); }, [](GameEngine& engine, Window&) { engine.quit(); },
        [](GameEngine& engine, Window&) { engine.settings(); },
        [](GameEngine&, Window& window) { window.title("mine"); }};
    WarningLog warnings;
    for (const auto& use : uses) {
        GameEngine engine{headlessConfig()};
        use(engine, engine.window());
        EXPECT_TRUE(warnings.empty());
        std::thread{use, std::ref(engine), std::ref(engine.window())}.join();
        EXPECT_TRUE(warnings.saidOnce("another thread"));
    }
    auto engine = std::make_unique<GameEngine>(headlessConfig());
    std::thread{[&] { engine.reset(); }}.join();
    EXPECT_TRUE(warnings.saidOnce("another thread"));
}

TEST(DebugGame, MayKeepAHeadlessEngineOnAnyOneThread) {
    const WarningLog warnings;
    std::thread{[] { GameEngine{headlessConfig()}.runTicks(2); }}.join();
    EXPECT_TRUE(warnings.empty());
}

}  // namespace
}  // namespace weft::test
