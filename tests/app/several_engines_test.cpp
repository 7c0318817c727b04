// Engines that share a process, with no windows.
#include <SDL3/SDL_thread.h>
#include <weft/camera.h>

#include <future>
#include <latch>

#include "app/engine_kit.h"
#include "app/recorder.h"
#include "support/backends.h"
#include "support/places.h"

namespace weft::test {
namespace {

TEST(SeveralEngines, KeepTheirOwnTickRates) {
    EngineConfig config = headlessConfig();
    config.tickRate = 30;
    GameEngine slow{config};
    config.tickRate = 120;
    GameEngine fast{config};
    EXPECT_EQ(slow.renderer().tickRate(), 30);
    EXPECT_EQ(fast.renderer().tickRate(), 120);
}

TEST(SeveralEngines, EachHasTheDefaultsWhileItRuns) {
    const auto cameraWidth = [] { return Camera{}.options().viewport.width; };
    GameEngine first{headlessConfig({20, 10})};
    GameEngine second{headlessConfig({30, 10})};
    std::vector<int> widths;
    for (GameEngine* engine : {&first, &second}) {
        engine->onUpdate([&](const Input&) { widths.push_back(cameraWidth()); });
        engine->onDraw([&](FrameDrawState&) { widths.push_back(cameraWidth()); });
        engine->runTicks(1);
    }
    EXPECT_EQ(widths, (std::vector{20, 20, 30, 30}));

    second.onUpdate([&](const Input&) {
        GameEngine{headlessConfig({40, 10})}.runTicks(1);
        EXPECT_EQ(cameraWidth(), 30) << "after an engine that made a thumbnail";
    });
    second.runTicks(1);
    first.onUpdate([&](const Input&) {
        GameEngine{headlessConfig({40, 10})}.runTicks(1);
        EXPECT_EQ(cameraWidth(), 20) << "though it is not the newest";
    });
    first.runTicks(1);

    EngineConfig::setActive({.viewport = {50, 10}});
    first.onUpdate({});
    first.runTicks(1);
    EXPECT_EQ(cameraWidth(), 50) << "what the game sets stays";
}

TEST(SeveralEngines, SaveToOneSettingsFileAndLoseNothing) {
    const ScratchDir scratch;
    EngineConfig config = headlessConfig();
    config.settingsFile = scratch / "settings.json";
    GameEngine{config}.actions().rebind("up", {Button::I});
    {
        GameEngine first{config}, second{config};
        first.settings().set("volume", 3);
        second.settings().set("scale", 2);
        second.actions().reset("up");
    }
    GameEngine later{config};
    EXPECT_EQ(later.settings().get("volume", 0), 3);
    EXPECT_EQ(later.settings().get("scale", 0), 2);
    EXPECT_EQ(later.actions().buttons("up").front(), Button::Up);
}

TEST(SeveralEngines, NeverRecordToOneName) {
    EXPECT_NE(detail::unusedName("unwritten", ".gif"), detail::unusedName("unwritten", ".gif"));
}

using EnginesOnThreads = BackendTest;
WEFT_ON_EACH_BACKEND(EnginesOnThreads);

TEST_P(EnginesOnThreads, AreMadeRunAndDestroyedAtOnce) {
    useTestDrivers();
    const Variable variables[] = {{"WEFT_DISPLAY", "headless"}, {"WEFT_BACKEND", std::string{backendName(GetParam())}}};
    EngineConfig::setActive({.threads = 1});
    constexpr int threads = 4;
    std::latch ready{threads};
    const auto work = [&](int index) {
        const Rgba8 color = rgb(0x102030 * (index + 1));
        ready.arrive_and_wait();
        for (int round = 0; round < 2; ++round) {
            const EngineConfig own{.title = std::string(100 * (index + 1), 't'),
                                   .viewport = {8 + index, 8},
                                   .tickRate = 10.0 + index,
                                   .threads = 1};
            // The second time it takes the active configuration, which the others are replacing.
            GameEngine engine{round == 0 ? own : EngineConfig::active()};
            const EngineConfig& config = engine.config();
            engine.onDraw([&](FrameDrawState& frame) { frame.background = color; });
            engine.runTicks(2);
            EXPECT_EQ(engine.screenshot(), Image(config.viewport.size(), color));
            EXPECT_EQ(config.title.size(), 100 * (config.viewport.width - 7));
            EXPECT_EQ(engine.renderer().tickRate(), config.viewport.width + 2);
            EXPECT_EQ(engine.device().backend(), GetParam());
        }
        SDL_CleanupTLS();
    };
    std::vector<std::future<void>> workers(threads);
    for (int index = 0; index < threads; ++index) workers[index] = std::async(std::launch::async, work, index);
    for (std::future<void>& worker : workers) worker.get();
}

}  // namespace
}  // namespace weft::test
