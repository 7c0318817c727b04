#ifndef _WIN32
#include <sys/resource.h>
#include <weft/error.h>

#include <csignal>

#include "app/engine_kit.h"
#include "support/places.h"

namespace weft::test {
namespace {

/// Each test works in an empty folder, where no file can pass 16 bytes while `whileFull` runs.
class FullDisk : public testing::Test {
protected:
    FullDisk() {
        std::filesystem::current_path(scratch_.path());
        config.debugKeys = true;
    }
    ~FullDisk() override { std::filesystem::current_path(home_); }

    static void whileFull(const std::function<void()>& act) {
        struct Limit {
            Limit() {
                getrlimit(RLIMIT_FSIZE, &before);
                const rlimit full{16, before.rlim_max};
                setrlimit(RLIMIT_FSIZE, &full);
            }
            ~Limit() {
                setrlimit(RLIMIT_FSIZE, &before);
                std::signal(SIGXFSZ, handler);
            }
            rlimit before{};
            void (*handler)(int) = std::signal(SIGXFSZ, SIG_IGN);
        } const limit;
        act();
    }

    /// A game whose every frame is new, so that its GIF grows.
    GameEngine& start() {
        engine.emplace(config).onDraw([this](SpriteBatch& batch) {
            for (int y = 0; y < 48; y += 8) {
                batch.drawText(std::to_string(engine->ticks() * 7'654'321 * (y + 1)), {.position = {0, y}});
            }
        });
        return *engine;
    }
    bool showsANotice() { return engine->window().capture().at(63, 47) != engine->screenshot().at(63, 47); }
    static bool leftNothing() { return std::filesystem::is_empty("."); }

    WarningLog warnings;
    EngineConfig config = headlessConfig();

private:
    std::filesystem::path home_ = std::filesystem::current_path();
    ScratchDir scratch_;

protected:
    std::optional<GameEngine> engine;
};

TEST_F(FullDisk, EndsAnF10RecordingAndSaysSo) {
    start().play(InputScript{}.tap(Button::F10));
    engine->runTicks(1);
    ASSERT_TRUE(engine->recording());
    EXPECT_FALSE(showsANotice());
    whileFull([&] { engine->runTicks(200); });
    EXPECT_TRUE(engine->running() && !engine->recording() && showsANotice() && leftNothing());
    EXPECT_TRUE(warnings.saidOnce("the recording has ended and was not saved: recording-1.gif: cannot write"));

    engine->play(InputScript{}.tap(Button::F10).wait(1).tap(Button::F10));
    engine->runTicks(301);
    EXPECT_FALSE(leftNothing() || showsANotice()) << "with room again, the next one is saved";
    EXPECT_NO_THROW(engine->stopRecording());
}

TEST_F(FullDisk, CostsOnlyTheFileThatAKeyAskedFor) {
    start().runTicks(1);
    engine->play(InputScript{}.tap(Button::F12));
    whileFull([&] { engine->runTicks(1); });
    EXPECT_TRUE(warnings.saidOnce("the screenshot was not saved"));
    EXPECT_TRUE(showsANotice());
    engine->play(InputScript{}.tap(Button::F10).wait(1).tap(Button::F10));
    whileFull([&] { engine->runTicks(3); });
    EXPECT_TRUE(warnings.saidOnce("the recording was not saved"));
    EXPECT_TRUE(engine->running() && leftNothing());
}

TEST_F(FullDisk, EndsTheRecordingThatTheEnvironmentAskedFor) {
    for (const int ticks : {1, 200}) {
        const Variable record{"WEFT_RECORD", "run.gif"};
        whileFull([&] {
            start().runTicks(ticks);
            engine.reset();
        });
        EXPECT_TRUE(warnings.saidOnce("was not saved: run.gif"));
        EXPECT_TRUE(leftNothing());
    }
    const Variable record{"WEFT_RECORD", "misspelt/run.gif"};
    EXPECT_THROW(start(), FileError);
}

TEST_F(FullDisk, IsThrownWhenTheGameStopsItsOwnRecording) {
    start().startRecording("run.gif");
    whileFull([&] { engine->runTicks(200); });
    EXPECT_TRUE(engine->running() && !engine->recording());
    EXPECT_THROW(engine->stopRecording(), FileError);
    EXPECT_NO_THROW(engine->stopRecording());
}

TEST_F(FullDisk, KeepsTheOldSettingsAsTheGameEnds) {
    config.settingsFile = "settings.json";
    start().settings().set("volume", 1);
    start().settings().set("volume", 2);
    whileFull([&] { engine.reset(); });
    EXPECT_TRUE(warnings.saidOnce("the settings were not saved: settings.json: cannot write"));
    EXPECT_EQ(start().settings().get("volume", 0), 1);
}

}  // namespace
}  // namespace weft::test
#endif
