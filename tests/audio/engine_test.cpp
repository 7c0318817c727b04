// A GameEngine's mixer: headless, and on SDL's drivers that need no sound card.
#include <SDL3/SDL_hints.h>
#include <SDL3/SDL_init.h>

#include <cstring>
#include <thread>

#include "app/engine_kit.h"
#include "app/headless_display.h"
#include "audio/listening.h"
#include "support/heap.h"

namespace weft::test {
namespace {

/// Makes an engine open a sound device, with no desktop.
struct PretendWindow : detail::HeadlessDisplay {
    PretendWindow() : HeadlessDisplay{{64, 48}} {}
    DisplayKind kind() const override { return DisplayKind::Window; }
};

class SoundDevice : public testing::Test {
protected:
    void TearDown() override {
        engine.reset();
        SDL_ResetHints();
    }

    /// SDL's disk driver plays into a file, in real time.
    SoundMixer& start(const char* driver, const std::filesystem::path& file = {}) {
        SDL_SetHintWithPriority(SDL_HINT_AUDIO_DRIVER, driver, SDL_HINT_OVERRIDE);
        SDL_SetHint(SDL_HINT_AUDIO_DISK_OUTPUT_FILE, detail::pathText(file).c_str());
        SDL_SetHint(SDL_HINT_AUDIO_FORMAT, "F32");
        EngineConfig config = headlessConfig();
        config.settingsFile = folder / "settings.json";
        engine.emplace(config, std::make_unique<PretendWindow>());
        engine->runTicks(1);
        EXPECT_EQ(SDL_WasInit(SDL_INIT_AUDIO), 0U) << "nothing has asked for sound yet";
        return engine->audio();
    }

    /// Runs no tick and no frame meanwhile.
    static bool endsByItself(const SoundVoice& voice) {
        for (int i = 0; i < 60'000 && voice.playing(); ++i) std::this_thread::sleep_for(std::chrono::milliseconds{1});
        return !voice.playing();
    }

    ScratchDir folder;
    std::optional<GameEngine> engine;
};

TEST(HeadlessSound, IsHeardFromTheTickThatPlayedIt) {
    for (const int tickRate : {60, 144}) {
        EngineConfig config = headlessConfig();
        config.tickRate = tickRate;
        GameEngine engine{config};
        const LoadedSound tone = soundOf(sine(440), mixRate, 0.25);
        engine.onUpdate([&](const Input& input) {
            if (input.pressed(Button::Space)) engine.audio().play(tone, {.volume = 0.5, .pan = 1});
        });
        engine.audio().startCapture();
        engine.play(InputScript{}.wait(tickRate / 2).tap(Button::Space));
        engine.runTicks(tickRate);

        const Heard heard{engine.audio().stopCapture()};
        EXPECT_EQ(heard.frames(), mixRate);
        EXPECT_EQ(heard.errorFrom(steady(0), 0), 0);
        EXPECT_LT(heard.errorFrom([](double t) { return t >= 0.5 && t < 0.75 ? sine(440, 0.25)(t) : 0; }, 1), 1e-7);
        EXPECT_EQ(SDL_WasInit(SDL_INIT_AUDIO), 0U);
    }
}

TEST(HeadlessSound, FollowsAWatchedFileAndKeepsTheOldOneWhileItIsDamaged) {
    const ScratchDir folder;
    const auto save = [&](double hertz, double seconds) {
        detail::replaceFile(folder / "a.wav", wavOf(sampled({sine(hertz)}, mixRate, seconds)));
    };
    save(300, 0.1);
    GameEngine engine{headlessConfig()};
    SoundMixer& audio = engine.audio();
    const LoadedSound sound = audio.loadSound(folder / "a.wav");
    const LoadedMusic music = audio.loadMusic(folder / "a.wav");
    const Watch watches[] = {engine.hotReload().watch(sound), engine.hotReload().watch(music),
                             engine.hotReload().watch(soundOf(steady(0)))};
    audio.play(sound, {.pan = -1, .loop = true});
    audio.playMusic(music, {.pan = 1});
    const auto bothPlay = [&](double hertz) {
        engine.runTicks(2);
        audio.startCapture();
        engine.runTicks(6);
        const Heard heard{audio.stopCapture()};
        return std::abs(heard.levelAt(hertz, 0) - 0.5) < 1e-4 && std::abs(heard.levelAt(hertz, 1) - 0.5) < 1e-4;
    };

    const WarningLog warnings;
    detail::replaceFile(folder / "a.wav", FileBytes(9));
    EXPECT_EQ(engine.hotReload().check(), 0);
    EXPECT_EQ(warnings.size(), 2U);
    EXPECT_TRUE(bothPlay(300));
    save(500, 0.2);
    EXPECT_EQ(engine.hotReload().check(), 2);
    EXPECT_TRUE(bothPlay(500));
}

TEST_F(SoundDevice, GetsEverySampleWhileTheGameStallsAndAllocatesNothing) {
    SoundMixer& audio = start("disk", folder / "heard.raw");
    const Signal left = [](double t) { return 0.25 + sine(440)(t); };
    const LoadedSound sound = audio.makeSound(sampled({left, sine(700)}, mixRate, 0.1), mixRate, 2);
    EXPECT_EQ(allocationsIn([&] { EXPECT_TRUE(endsByItself(audio.play(sound))); }), 0U);
    ASSERT_TRUE(endsByItself(audio.play(soundOf(steady(0), mixRate, 0.05))));
    engine.reset();
    EXPECT_EQ(SDL_WasInit(SDL_INIT_AUDIO), 0U);

    const FileBytes bytes = detail::readFile(folder / "heard.raw");
    Heard heard{Samples(bytes.size() / sizeof(float))};
    std::memcpy(heard.stereo.data(), bytes.data(), bytes.size());
    heard.stereo.erase(heard.stereo.begin(), std::ranges::find(heard.stereo, 0.25F));
    heard.stereo.resize(2 * mixRate / 10);
    EXPECT_LT(heard.errorFrom(left, 0), 1e-7);
    EXPECT_LT(heard.errorFrom(sine(700), 1), 1e-7);
}

TEST_F(SoundDevice, IsNotNeeded) {
    WarningLog warnings;
    const SoundVoice music = start("absent").playMusic(musicOf(sine(440), mixRate, 0.1), {.loop = false});
    engine->runTicks(3);
    EXPECT_EQ(music.position(), 0.05);
    engine->runTicks(4);
    EXPECT_FALSE(music.playing());
    EXPECT_TRUE(warnings.saidOnce("there is no sound"));
}

#ifdef __linux__
// SDL takes a device that cannot be written to for one that was unplugged.
TEST_F(SoundDevice, MayBeUnplugged) {
    SoundMixer& audio = start("disk", "/dev/full");
    EXPECT_TRUE(endsByItself(audio.playMusic(musicOf(sine(440), mixRate, 0.3), {.loop = false})));
    EXPECT_TRUE(engine->runTicks(2));
    EXPECT_TRUE(endsByItself(audio.play(soundOf(sine(440), mixRate, 0.05))));
}
#endif

}  // namespace
}  // namespace weft::test
