// The platformer, heard. The notes are those of the scores in scripts/wick_sounds.sh.
#include "audio/listening.h"
#include "pilot.h"
#include "support/backends.h"

namespace weft::test {
namespace {

class WickSounds : public testing::Test {
protected:
    static EngineConfig config() {
        useTestDrivers();
        EngineConfig headless = wick::gameConfig();
        headless.display = DisplayKind::Headless;
        headless.backend = builtBackends().front();
        return headless;
    }
    /// In semitones from the A at 440 Hz.
    static double hertzOf(int note) { return 440 * std::exp2(note / 12.); }

    Heard listen(int ticks) {
        pilot.engine.audio().startCapture();
        pilot.wait(ticks);
        return {pilot.engine.audio().stopCapture()};
    }

    std::filesystem::path assets = sourceDir() / "examples/platformer/assets";
    Pilot pilot{config(), assets};
};

TEST_F(WickSounds, EachScreenHasItsMusicAndItLoops) {
    constexpr int lowFSharp = -27, lowA = -24, titleBar = 144, levelBar = 115;
    // The bass of the second bar is F sharp on the title screen, on each lap, and A in the level.
    pilot.wait(titleBar);
    for (int lap = 0; lap < 2; ++lap) {
        const Heard title = listen(30);
        EXPECT_GT(title.levelAt(hertzOf(lowFSharp)), 0.08);
        EXPECT_LT(title.levelAt(hertzOf(lowA)), 0.02);
        pilot.wait(8 * titleBar - 30);
    }
    pilot.tap(Button::Enter).wait(levelBar);
    const Heard level = listen(24);
    EXPECT_GT(level.levelAt(hertzOf(lowA)), 0.05);
    EXPECT_LT(level.levelAt(hertzOf(lowFSharp)), 0.02);
}

TEST_F(WickSounds, AJumpIsHeardFromTheHerosSideUnlessSoundsAreOff) {
    pilot.game.toggle(wick::musicOption);
    pilot.tap(Button::Enter).wait(120);
    EXPECT_EQ(listen(5).errorFrom(steady(0)), 0);

    const double pan = pilot.world().camera.toViewport(pilot.world().hero.sprite.position).x / wick::viewWidth - 0.5;
    ASSERT_LT(pan, -0.05);
    pilot.set(Button::Space, true);
    const Heard heard = listen(6);
    SoundMixer alone;
    alone.play(SoundMixer::loadSound(assets / "sounds/jump.wav"));
    const Heard jump = hear(alone, 0.1);
    const auto scaled = [&](double gain) {
        return [&jump, gain](double t) { return gain * jump.stereo[2 * std::lround(t * mixRate)]; };
    };
    EXPECT_GT(heard.errorFrom(steady(0)), 0.1);
    EXPECT_LT(heard.errorFrom(scaled(1), 0), 1e-6);
    EXPECT_LT(heard.errorFrom(scaled(1 + pan), 1), 1e-3);

    pilot.game.toggle(wick::soundsOption);
    pilot.wait(2);
    EXPECT_EQ(listen(90).errorFrom(steady(0)), 0);
}

}  // namespace
}  // namespace weft::test
