#include <random>

#include "pilot.h"
#include "support/heap.h"
#include "support/pictures.h"
#include "terrain.h"

namespace weft::test {
namespace {

using enum Button;

/// Past the meadow and over the lake, to the second lantern.
void reachFarShore(Pilot& pilot, const std::function<void()>& look) {
    pilot.tap(Enter).go(14).leap(17.5).leap(20.5).leap(23.5).leap(25).go(26.8).leap(30.5).go(34.5);
    pilot.leap(37).leap(39).go(39.7).leap(42.5).leap(44);
    look();
    pilot.go(46).wait(40);
    look();
    pilot.leap(45.5).leap(47.5).leap(49.5).go(50.7).leap(54).go(55.5);
}

/// From the title screen to the score. Returns a picture from each stretch.
std::vector<Image> playThrough(Pilot& pilot) {
    std::vector<Image> pictures{pilot.wait(60).look()};
    const auto look = [&] { pictures.push_back(pilot.look()); };
    reachFarShore(pilot, look);
    pilot.go(57.2).leap(61).pass(63.5).wait(8).go(61.3).leap(60.5).go(61.6).leap(65.5);
    pilot.leap(67.5).leap(71).leap(72.5).leap(76).go(77.6).leap(81).leap(82);
    look();
    pilot.go(82.8).leap(86.5).leap(88).go(88.7).leap(93.5).go(95.5).leap(97.5).go(102.6).leap(105.5).leap(106.5);
    pilot.go(101.8).leap(101.8).go(104.5);
    look();
    pictures.push_back(pilot.tap(Escape).look());
    pilot.tap(Escape);
    pilot.go(108).leap(109.6).go(110.3).leap(112.6).leap(114.2).leap(118.5);
    pilot.go(120).leap(122.5).leap(124.5).wait(10).leap(122.3).leap(122).go(122.7).leap(125.5);
    pilot.go(127.5).leap(129.5).go(136.5);
    pictures.push_back(pilot.wait(150).look());
    return pictures;
}

using PlayThrough = BackendTest;
WEFT_ON_EACH_BACKEND(PlayThrough);

TEST_P(PlayThrough, ReachesTheEndingAndLooksTheSameOnEachBackEnd) {
    Pilot pilot{GetParam()};
    const std::vector<Image> pictures = playThrough(pilot);
    ASSERT_TRUE(pilot.on<wick::Ending>());
    EXPECT_TRUE(pilot.world().fireflies.empty());
    EXPECT_EQ(pilot.world().caught, 24);
    EXPECT_EQ(pilot.world().startedAt, 0) << "it never ran out of hearts";
    EXPECT_EQ(pilot.engine.settings().get("bestTicks", 0), pilot.world().finishedAt);
    EXPECT_TRUE(pilot.tap(Enter).on<wick::Title>());

    Pilot first;
    const std::vector<Image> expected = playThrough(first);
    // A pixel may pass through the glow, a blend and the water in turn.
    const Tolerance allowed = onCpu() ? exact : Tolerance{2 * effect.levels + blends(1).levels}.resampled();
    for (std::size_t i = 0; i < pictures.size(); ++i) EXPECT_TRUE(samePicture(pictures[i], expected[i], allowed)) << i;
}

TEST(Platformer, ThornsCostHeartsAndTheLastLanternBringsTheHeroBack) {
    Pilot pilot;
    reachFarShore(pilot, [] {});
    for (int tick = 0; tick < 1000 && pilot.world().startedAt == 0; ++tick) {
        pilot.set(Right, pilot.place().x < 59);
        pilot.set(Left, pilot.place().x > 59);
        pilot.wait(1);
    }
    EXPECT_GT(pilot.world().startedAt, 0);
    EXPECT_EQ(pilot.place(), (Point{55.5, 17}));
    EXPECT_EQ(pilot.world().hearts, 3);
}

TEST(Platformer, PausingStopsTheWorldAndOptionsOutliveTheGame) {
    const ScratchDir dir;
    const auto start = [&](Pilot& pilot) { return pilot.tap(Enter).go(11).wait(60).look(); };
    Image glowing;
    {
        Pilot pilot{builtBackends().front(), dir / "settings.json"};
        glowing = start(pilot);
        const int ticks = pilot.tap(Escape).world().ticks;
        pilot.tap(Down).tap(Enter, 2).tap(Down, 3).tap(Right).wait(30);
        EXPECT_EQ(pilot.world().ticks, ticks);
        EXPECT_TRUE(pilot.tap(Escape, 2).on<wick::Playing>());
    }
    Pilot pilot{builtBackends().front(), dir / "settings.json"};
    EXPECT_EQ(pilot.engine.renderer().displayFilter(), DisplayFilter::crt());
    const Image plain = start(pilot);
    const Point lamp = pilot.world().camera.toViewport(wick::middle(pilot.world().lanterns.front().part("lamp")));
    const IntPoint beside{lamp + Point{3, 0}};  // on its dark frame
    EXPECT_GT(glowing.at(beside.x, beside.y).r, plain.at(beside.x, beside.y).r + 10);

    pilot.tap(Escape).tap(Up).tap(Enter);
    ASSERT_TRUE(pilot.on<wick::Title>());
    EXPECT_FALSE(pilot.tap(Up).tap(Enter).engine.running());
}

/// Mashes keys, with a lean to the right so that it gets somewhere. Only Start is chosen on the title screen.
void mash(Pilot& pilot, std::mt19937& random) {
    const std::pair<Button, unsigned> perThousand[] = {{Right, 850}, {Left, 150}, {Space, 600}, {Up, 50},
                                                       {Down, 60},   {Enter, 60}, {Escape, 20}};
    const bool title = pilot.on<wick::Title>() != nullptr;
    for (const auto& [button, chance] : perThousand) {
        if (title && (button == Up || button == Down)) {
            pilot.set(button, false);
        } else if (random() % 12 == 0) {
            pilot.set(button, random() % 1000 < chance);
        }
    }
}

// WEFT_SOAK_FRAMES makes it longer. Memory is measured at the same place each time: a new title screen.
TEST(Platformer, RandomInputLeavesMemoryFlat) {
    const char* asked = std::getenv("WEFT_SOAK_FRAMES");
    const int frames = asked ? std::stoi(asked) : 1000;
    constexpr int rounds = 10;
    Pilot pilot;
    playThrough(pilot);

    std::mt19937 random{1};
    // Peaks are compared, because the renderer's scratch memory comes and goes.
    std::size_t earlyPeak = 0;
    std::size_t latePeak = 0;
    for (int round = 1; round <= rounds; ++round) {
        double furthest = 0;
        for (int frame = 0; frame < frames / rounds; ++frame) {
            mash(pilot, random);
            ASSERT_TRUE(pilot.engine.runTicks(1));
            const wick::World& world = pilot.world();
            ASSERT_TRUE(wick::touching(pilot.game.level, wick::Ground::Rock, world.hero.body()).empty());
            furthest = std::max(furthest, pilot.place().x);
        }
        pilot.engine.input().apply(FocusLostEvent{});
        pilot.wait(1).engine.states().replaceAll<wick::Title>(pilot.game);
        pilot.look();
        const std::size_t live = liveHeapBytes();
        if (asked)
            std::printf("frame %d: %zu bytes live; reached column %.0f\n", frames / rounds * round, live, furthest);
        std::size_t& peak = round <= rounds / 2 ? earlyPeak : latePeak;
        peak = std::max(peak, live);
    }
    EXPECT_LE(latePeak, earlyPeak + 16384);
}

}  // namespace
}  // namespace weft::test
