#include <fstream>
#include <random>

#include "support/backends.h"
#include "support/heap.h"
#include "support/places.h"
#include "walkthrough.h"

namespace weft::test {
namespace {

namespace fs = std::filesystem;

fs::path glimAssets() { return sourceDir() / "examples/adventure/assets"; }

EngineConfig unseen(const fs::path& settings = {}, BackendKind backend = builtBackends().front()) {
    useTestDrivers();
    EngineConfig config = glim::gameConfig();
    config.backend = backend;
    config.display = DisplayKind::Headless;
    config.enhancements.windowScale = 1;
    config.settingsFile = settings;
    config.debugKeys = false;
    return config;
}

/// Keeps a picture of each sight.
struct Sightseer : Player {
    explicit Sightseer(const EngineConfig& config = unseen(), const fs::path& assets = glimAssets())
        : Player{config, assets} {}

    void look(std::string_view sight) override {
        engine.runTicks(1);
        pictures[std::string{sight}] = engine.screenshot();
    }
    /// The brightness of the ground round a place, in tiles.
    int brightnessAt(Point tiles) {
        look("now");
        const IntPoint pixel{quest.camera.toViewport(inWorld(tiles))};
        int sum = 0;
        for (int i = 0; i < 25; ++i) sum += pictures["now"].at(pixel.x + i % 5 - 2, pixel.y + i / 5 - 2).r;
        return sum / 25;
    }
    /// Goes on from a save that has come as far as this place in this area.
    void startAt(std::string_view area, Point tiles) {
        const Point corner = quest.land.world.data().findLevel(area)->area.position();
        game.quest.begin({.checkpoint = corner + tiles * 16, .deeds = {"opening", "brave", "challenge"}});
        engine.states().replaceAll<glim::Playing>(game);
        wait(1).settle();
    }

    std::map<std::string, Image> pictures;
};

using Adventures = BackendTest;
WEFT_ON_EACH_BACKEND(Adventures);

TEST_P(Adventures, TheWalkthroughWinsInTheSameTimeEverywhere) {
    Sightseer player{unseen({}, GetParam())};
    winTheAdventure(player);
    EXPECT_TRUE(player.on<glim::Ending>());
    EXPECT_EQ(player.quest.lampsLit(), 10);
    EXPECT_EQ(player.quest.progress.faints, 0);
    EXPECT_EQ(player.quest.progress.ticks, ticksToWin);
    EXPECT_TRUE(player.tap(Button::Space).settle().on<glim::Title>());
}

TEST(Adventure, ASaveKeepsTheLampsTheTerrainAndThePlace) {
    const ScratchDir dir;
    Point checkpoint;
    {
        Sightseer player{unseen(dir / "settings.json")};
        player.buttons = gamepad;
        lightTheTown(player);
        enterTheCave(player);
        openTheWestGate(player);
        checkpoint = player.quest.progress.checkpoint.value();
        // As after a crash: the engine has had no chance to save as it ends.
        fs::copy_file(dir / "settings.json", dir / "crashed.json");
    }
    Sightseer player{unseen(dir / "crashed.json")};
    player.tap(Button::Enter).settle();
    EXPECT_EQ(player.hero.at, checkpoint);
    EXPECT_EQ(player.quest.lampsLit(), 6);
    const auto iceAt = [&](Point tiles) { return player.quest.land.tilesNear("Ice", player.inWorld(tiles), 1).size(); };
    const Point melted = player.inWorld({9.5, 22.5});
    EXPECT_EQ(iceAt({9.5, 22.5}), 0);
    EXPECT_EQ(iceAt({13.5, 23.5}), 1);
    reachTheChasm(player.go({7.8, 23.6}));

    // Save and leave, and then start a new game.
    player.tap(Button::Escape)
        .tap(Button::Up)
        .tap(Button::Enter)
        .settle()
        .tap(Button::Down)
        .tap(Button::Enter)
        .settle();
    EXPECT_EQ(player.quest.area().name, "town");
    EXPECT_EQ(player.quest.lampsLit(), 0);
    EXPECT_EQ(player.quest.land.tilesNear("Ice", melted, 1).size(), 1);
}

TEST(Adventure, IceShadesTheBudUntilItIsMelted) {
    Sightseer player;
    player.startAt("cave", {7.3, 26.1});
    const auto gateIsOpen = [&] { return player.quest.find(glim::Thing::Kind::Gate)->on; };
    // With the cap on, only the brazier's light is left.
    const auto lightBehindTheIce = [&] {
        return player.go({7.8, 22.6}).hide(true).wait(60), player.brightnessAt({11.4, 20.6});
    };
    player.flare();
    const int shaded = lightBehindTheIce();
    EXPECT_FALSE(gateIsOpen());
    player.hide(false).go({8.4, 22.6}).flare().go({9.6, 21.9}).flare();
    EXPECT_GT(lightBehindTheIce(), shaded + 25);
    EXPECT_TRUE(gateIsOpen());
}

TEST(Adventure, MoonstonesBearOnlyInTheDark) {
    Sightseer player;
    player.startAt("cave", {6.5, 9.7});
    player.set(Button::Right, true);
    player.wait(30).set(Button::Right, false);
    EXPECT_NE(player.hero.fellAt, glim::longAgo);
    EXPECT_LT(player.wait(60).place().x, 8);

    const int fellAt = player.hero.fellAt;
    EXPECT_EQ(player.hide(true).go({11.5, 9.7}).wait(120).hero.fellAt, fellAt);
    EXPECT_GT(player.hide(false).wait(60).hero.fellAt, fellAt);
}

TEST(Adventure, SootlingsSeeOnlyLightAndFaintingGoesBackToTheCheckpoint) {
    Sightseer player;
    player.set(Button::X, true);
    player.startAt("cave", {16.5, 27.6});
    EXPECT_EQ(player.wait(200).hero.hearts, glim::Hero::fullHearts);
    player.hide(false).until([&] { return player.hero.hearts == 0; }, [&] { player.tick(); });
    player.hide(true).settle();
    EXPECT_EQ(player.place(), (Point{16.5, 27.6}));
    EXPECT_EQ(player.hero.hearts, glim::Hero::fullHearts);
    EXPECT_EQ(player.quest.progress.faints, 1);
}

TEST(Adventure, ItIsPlayedByTouch) {
    Sightseer player;
    player.engine.window().size({960, 540});
    const auto touch = [&](Point place, int ticks) {
        player.engine.play(InputScript{}.touch(1, place).wait(ticks).lift(1));
        player.engine.runTicks(ticks + 2);
    };
    touch({250, 110}, 1);
    player.until([&] { return player.on<glim::Talk>(); }, [&] { player.tick(); });
    player.until([&] { return player.on<glim::Playing>(); }, [&] { touch({160, 60}, 1); });
    const double start = player.place().x;
    touch({14, 151}, 20);
    EXPECT_LT(player.place().x, start - 1);
    touch({303, 144}, 1);
    EXPECT_NE(player.hero.flaredAt, glim::longAgo);
}

/// The ticks of one round of the soak.
void mash(Sightseer& player, const fs::path& assets, int ticks, std::mt19937& random) {
    using enum Button;
    for (int tick = 0; tick < ticks; ++tick) {
        for (const Button button : {Left, Right, Up, Down, Space, X}) {
            if (random() % (button == Space ? 5 : 24) == 0) player.set(button, random() % 5 < 2);
        }
        if (tick % 250 == 20)
            player.engine.window().size(
                {320 + static_cast<int>(random() % 400), 180 + static_cast<int>(random() % 240)});
        if (tick % 1000 == 40) player.engine.device().simulateDeviceLoss();
        if (tick % 1000 == 60) {
            const std::string area = player.quest.area().name + ".tmx";
            for (const std::string& file : {area, std::string{"sprites.json"}})
                std::ofstream{assets / file, std::ios::app} << '\n';
            ASSERT_EQ(player.engine.hotReload().check(), 2);
        }
        // As on a machine that falls behind, several ticks pass for each frame.
        tick % 4 == 0 ? static_cast<void>(player.engine.runTicks(1)) : player.tick();
        ASSERT_TRUE(player.quest.land.world.levelAt(player.hero.heart()));
        ASSERT_FALSE(player.quest.land.walls.overlap(player.hero.box()));
    }
}

// WEFT_SOAK_FRAMES makes it longer. Memory is measured at the same place each time: a new title screen.
TEST(Adventure, ReloadsResizesAndDeviceLossLeaveMemoryFlat) {
    const char* asked = std::getenv("WEFT_SOAK_FRAMES");
    const int rounds = asked ? 20 : 8, ticks = asked ? std::stoi(asked) / rounds : 100;
    const ScratchDir dir;
    fs::copy(glimAssets(), dir / "assets", fs::copy_options::recursive);
    Sightseer player{unseen(), dir / "assets"};
    const std::pair<const char*, Point> places[]{
        {"town", {20, 6.6}}, {"cave", {8, 23}}, {"cave", {36, 14}}, {"roost", {10, 9}}};

    // Memory that is taken once, for the first sight of something, is no leak.
    if (asked) winTheAdventure(player);

    std::mt19937 random{1};
    std::vector<std::size_t> live;
    for (int round = 0; round < rounds; ++round) {
        player.startAt(places[round % 4].first, places[round % 4].second);
        ASSERT_NO_FATAL_FAILURE(mash(player, dir / "assets", ticks, random));
        player.engine.input().apply(FocusLostEvent{});
        player.settle().engine.settings().remove("save.deeds");
        player.engine.window().size({320, 180});
        player.engine.states().replaceAll<glim::Title>(player.game);
        player.wait(120).look("title");
        live.push_back(liveHeapBytes());
        if (asked) std::printf("tick %d: %zu bytes live\n", ticks * (round + 1), live.back());
    }
    // Peaks are compared, because the renderer's scratch memory comes and goes.
    const auto half = live.begin() + rounds / 2;
    EXPECT_LE(*std::max_element(half, live.end()), *std::max_element(live.begin(), half) + 32768);
}

}  // namespace
}  // namespace weft::test
