#include <weft/assets.h>
#include <weft/camera.h>
#include <weft/error.h>
#include <weft/game_engine.h>
#include <weft/png.h>
#include <weft/testing.h>

#include "app/engine_kit.h"
#include "app/headless_display.h"
#include "core/files.h"
#include "support/backends.h"
#include "support/heap.h"
#include "support/pictures.h"
#include "support/places.h"

namespace weft {

using namespace detail;

namespace {

namespace fs = std::filesystem;
using test::boundsOf, test::Variable;
using Seconds = std::chrono::duration<double>;
constexpr Rgba8 red{255, 0, 0}, green{0, 255, 0}, blue{0, 0, 255};

/// A monitor on a fake clock: with vsync, showing a picture waits for the next refresh.
class Monitor final : public HeadlessDisplay {
public:
    Monitor(PixelSize size, double hz) : HeadlessDisplay{size} { state_.refreshHz = hz; }

    BackendOptions target() override {
        BackendOptions options = HeadlessDisplay::target();
        options.screen.size = [this] { return swapchain ? state_.pixels : PixelSize{}; };
        options.screen.setPresentInterval = [this](int interval) { return vsync = interval > 0; };
        options.screen.show = [this, keep = options.screen.show](ImageView picture) {
            keep(picture);
            ++shown;
            const double refreshes = std::floor(seconds() * state_.refreshHz + 0.01) + 1;
            if (vsync) clock.advance(Seconds{refreshes / state_.refreshHz - seconds()});
        };
        return options;
    }
    std::optional<int> poll() override { return closing ? std::optional{0} : std::nullopt; }
    void setIcon(ImageView square) override { icon = Image{square}; }
    DisplayState& edit() { return state_; }
    double seconds() { return Seconds{clock.now()}.count(); }

    ManualClock clock;
    bool swapchain = true, vsync = false, closing = false;
    int shown = 0;
    Image icon;
};

class Engine : public test::BackendTest {
protected:
    Engine() { test::useTestDrivers(); }

    GameEngine& start(double hz = 60, int scale = 1) {
        auto made = std::make_unique<Monitor>(PixelSize{64 * scale, 48 * scale}, hz);
        monitor = made.get();
        config.clock = &monitor->clock;
        return engine_.emplace(config, std::move(made));
    }
    /// One turn of a game's own loop. Returns its ticks.
    int frame() {
        TimestepManager& timestep = engine_->timestep();
        int ticks = 0;
        timestep.startFrame();
        engine_->handleEvents();
        for (; timestep.shouldUpdate(); ++ticks) engine_->update(timestep.getUpdateDeltaTime());
        engine_->render();
        engine_->present();
        timestep.endFrame();
        return ticks;
    }
    Sprite& redSquare(int side) {
        sprites[0] = {.key = "square", .atlas = engine_->renderer().uploadAtlas(Image{{side, side}, red}).atlasId};
        engine_->onDraw([this](FrameDrawState& drawn) {
            drawn.layers.push_back(camera.place({.key = "sprites", .content = SpriteContent{sprites}}));
        });
        return sprites[0];
    }
    IntRect redOnScreen() const { return boundsOf(*monitor->picture(), red); }

    EngineConfig config{.viewport = {64, 48},
                        .backend = GetParam(),
                        .display = DisplayKind::Headless,
                        .threads = 1,
                        .debugDevice = true};
    Monitor* monitor = nullptr;
    Camera camera{{.viewport = {64, 48}}};
    Sprite sprites[1];
    test::ScratchDir scratch;

private:
    std::optional<GameEngine> engine_;
};
WEFT_ON_EACH_BACKEND(Engine);

TEST_P(Engine, AFollowedSpriteNeverMovesOnScreen) {
    for (const auto& [hz, scale] : {std::pair{60.0, 1}, {143.963, 3}}) {
        for (const int side : {16, 31}) {
            GameEngine& engine = start(hz, scale);
            Sprite& hero = redSquare(side);
            if (side == 31) hero.origin = {15.5, 15.5};
            hero.position = {-4.125, -4.125};
            engine.onUpdate([&](const Input&) { camera.follow(hero.position += {0.125, 0.125}); });
            frame();
            const IntRect first = redOnScreen();
            EXPECT_EQ(first.width, side * scale);
            while (hero.position.x < 4) {
                frame();
                ASSERT_EQ(redOnScreen(), first) << side << " px at " << hero.position.x << ", " << hz << " Hz";
            }
        }
    }
}

TEST_P(Engine, AnEasedCameraIsSteadyToAComposedPixel) {
    GameEngine& engine = start(144, 4);
    Sprite& hero = redSquare(4);
    camera.options({.viewport = {64, 48}, .followRate = 0.1});
    camera.centerOn(hero.position);
    engine.onUpdate([&](const Input&) { camera.follow(hero.position += {1.3, 0}); });
    std::vector<int> places;
    while (engine.ticks() < 60) {
        frame();
        places.push_back(redOnScreen().x);
    }
    EXPECT_TRUE(std::ranges::is_sorted(places)) << testing::PrintToString(places);
    EXPECT_NEAR(places.back(), 4 * (32 + 1.3 * 9), 1);
    EXPECT_GT(std::unique(places.begin(), places.end()) - places.begin(), 30) << "it moves by less than a pixel";
}

TEST_P(Engine, JumpsOnATickThatIsNeverDrawnAreNotSwept) {
    for (const bool cuts : {false, true}) {
        GameEngine& engine = start(16);
        Sprite& sprite = redSquare(2);
        camera.moveTo({-4, 0});
        engine.onUpdate([&](const Input&) {
            if (engine.ticks() == 5 && cuts) camera.cutTo(camera.center() - Point{50, 0});
            if (engine.ticks() == 5 && !cuts) {
                sprite.position.x += 50;
                engine.renderer().markTeleported(sprite.key);
            }
            camera.update();
        });
        while (engine.ticks() < 16) {
            frame();
            EXPECT_EQ(redOnScreen().x, engine.ticks() <= 5 ? 4 : 54) << engine.ticks();
        }
    }
}

TEST_P(Engine, TwoPixelsATickAreOneAFrameAt120Hz) {
    GameEngine& engine = start(120);
    Sprite& sprite = redSquare(4);
    engine.onUpdate([&](const Input&) { sprite.position.x += 2; });
    for (int x = 2; x < 50; ++x) {
        frame();
        ASSERT_EQ(redOnScreen().x, x);
    }
    engine.renderer().automaticInterpolation(false);
    for (const int x : {50, 52, 52, 54}) {
        frame();
        EXPECT_EQ(redOnScreen().x, x);
    }
}

TEST_P(Engine, ATeleportIsNotSwept) {
    GameEngine& engine = start(240);
    Sprite& sprite = redSquare(2);
    camera.moveTo({-32, 0});
    engine.onUpdate([&](const Input&) {
        sprite.teleported = engine.ticks() == 3;
        sprite.position.x = engine.ticks() < 3 ? 30 : -30;
    });
    while (engine.ticks() < 6) {
        frame();
        EXPECT_EQ(redOnScreen().x - 32, engine.ticks() <= 3 ? 30 : -30);
    }
}

TEST_P(Engine, SleepsWithNothingToShowOnAndResumesWithNoBurst) {
    for (const bool hidden : {false, true}) {
        GameEngine& engine = start();
        frame();
        monitor->swapchain = false;
        monitor->edit().visible = !hidden;
        for (int i = 0; i < 60; ++i) ASSERT_EQ(frame(), 1);
        EXPECT_NEAR(monitor->seconds(), 61 / 60.0, 1e-6);
        EXPECT_EQ(monitor->shown, 1);
        monitor->swapchain = monitor->edit().visible = true;
        for (int i = 0; i < 10; ++i) ASSERT_EQ(frame(), 1);
        EXPECT_EQ(monitor->shown, 11);
        EXPECT_EQ(engine.ticks(), 71);
    }
}

TEST_P(Engine, ATapWithinAFrameIsSeenByOneTick) {
    GameEngine& engine = start(240);
    int presses = 0, holds = 0;
    engine.onUpdate([&](const Input& input) {
        presses += input.pressed(Button::Z) ? 1 : 0;
        holds += input.held(Button::Z) ? 1 : 0;
    });
    while (frame() > 0) {
    }
    for (const float value : {1.0F, 0.0F}) engine.input().apply(ButtonEvent{Button::Z, value});
    ASSERT_EQ(frame(), 0);
    monitor->clock.advance(Seconds{0.1});
    ASSERT_GT(frame(), 5);
    EXPECT_EQ(presses, 1);
    EXPECT_EQ(holds, 1);
}

TEST_P(Engine, WithoutVsyncTheLimiterPacesAndNothingIsSaved) {
    GameEngine& engine = start(144);
    engine.setVSyncEnabled(false);
    EXPECT_FALSE(monitor->vsync || engine.isVSyncEnabled() || engine.settings().changed());
    for (int i = 0; i < 72; ++i) frame();
    EXPECT_NEAR(monitor->seconds(), 0.5, 1e-6);
}

TEST_P(Engine, FollowsAMoveToAnotherDisplay) {
    const fs::path file = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf";
    WEFT_NEEDS(fs::exists(file), file);
    GameEngine& engine = start();
    const Font& font = engine.loadUiFont(file, {.size = 10});
    EXPECT_EQ(&engine.loadUiFont(file, {.size = 10}), &font);
    const Font& fromMemory = engine.loadUiFontFromMemory(readFile(file), {.size = 12});
    EXPECT_EQ(&engine.loadUiFontFromMemory(readFile(file), {.size = 12}), &fromMemory);
    const Font& bitmap = engine.loadUiFont(test::sourceDir() / "examples/gold.fnt");
    EXPECT_THROW(engine.loadUiFontFromMemory({}), FileError);
    EXPECT_THROW(engine.loadUiFont({}, {.size = 12}), FileError);
    int changes = 0;
    engine.onDisplayChange([&] { ++changes; });
    frame();
    monitor->edit() = {.size = {64, 48}, .pixels = {128, 96}, .scale = 2, .refreshHz = 120};
    frame();
    frame();
    EXPECT_EQ(changes, 1);
    EXPECT_EQ(engine.timestep().getDisplayRefreshHz(), 120);
    EXPECT_EQ(engine.timestep().getUpdateDeltaTime(), 1.0 / 60);
    EXPECT_EQ(engine.getWidthInPixels(), 128);
    EXPECT_EQ(monitor->picture()->size(), (PixelSize{128, 96}));
    EXPECT_EQ(font.measure("Weft"), Font(engine.device(), file, {.size = 20}).measure("Weft"));
    EXPECT_EQ(fromMemory.measure("Weft"), Font(engine.device(), file, {.size = 24}).measure("Weft"));
    EXPECT_EQ(bitmap.measure("74"), Vec2(13, 10));
    EXPECT_EQ(engine.window().scale(3), 3);
    EXPECT_EQ(engine.window().size(), (PixelSize{96, 72}));
}

TEST_P(Engine, SpritesAreInViewportPixelsAndTheUiInTheWindows) {
    GameEngine& engine = start();
    engine.window().size({200, 150});
    const auto drawFrame = [](FrameDrawState& drawn) { drawn.background = blue; };
    const auto drawSprites = [](SpriteBatch& batch) { batch.drawRectangle({10.34, 20, 4, 2}, {.color = red}); };
    const auto drawBoth = [&](FrameDrawState& drawn, SpriteBatch& batch) {
        drawSprites(batch);
        drawFrame(drawn);
    };
    engine.onDrawUi([](SpriteBatch& batch) { batch.drawRectangle({1, 1, 7, 5}, {.color = green}); });
    for (const DrawCallback& draw : {DrawCallback{drawBoth}, DrawCallback{drawFrame, drawSprites}}) {
        engine.onDraw(draw);
        engine.runTicks(1);
        const Image window = engine.window().capture();
        EXPECT_EQ(boundsOf(window, blue), (IntRect{4, 3, 192, 144}));
        EXPECT_EQ(boundsOf(window, red), (IntRect{4 + 31, 3 + 60, 12, 6}));
        EXPECT_EQ(boundsOf(window, green), (IntRect{1, 1, 7, 5}));
        EXPECT_EQ(boundsOf(engine.screenshot(), red), (IntRect{31, 60, 12, 6}));
        EXPECT_TRUE(boundsOf(engine.screenshot(), green).empty());
    }
}

TEST_P(Engine, AStateDrawsItsUiWhateverTheGameLeftClipped) {
    struct Menu : GameState {
        void drawUi(SpriteBatch& batch) override { batch.drawRectangle({10, 10, 7, 5}, {.color = green}); }
    };
    GameEngine& engine = start();
    engine.onDrawUi([&](SpriteBatch&) { engine.device().setScissor(IntRect{0, 0, 2, 2}); });
    engine.states().push<Menu>();
    engine.runTicks(2);
    EXPECT_EQ(boundsOf(engine.window().capture(), green), (IntRect{10, 10, 7, 5}));
}

TEST_P(Engine, AnIconIsEnlargedCrisplyAndMadeSquare) {
    Window& window = start().window();
    Image art{{20, 10}, blue};
    art.at(3, 1) = red;
    window.icon(art.view().cropped({2, 0, 18, 10}));
    EXPECT_EQ(monitor->icon.size(), (PixelSize{144, 144}));
    EXPECT_EQ(boundsOf(monitor->icon, blue), (IntRect{0, 32, 144, 80}));
    EXPECT_EQ(boundsOf(monitor->icon, red), (IntRect{8, 40, 8, 8}));
    EXPECT_EQ(monitor->icon.at(0, 0), colors::transparent);
    for (const Image& wrong : {Image{}, Image{{1025, 1}}}) EXPECT_THROW(window.icon(wrong), std::invalid_argument);
}

TEST_P(Engine, AGameMayRefuseToClose) {
    GameEngine& engine = start();
    bool saved = false;
    engine.onCloseRequest([&] { return saved; });
    monitor->closing = true;
    EXPECT_TRUE(engine.runTicks(2));
    saved = true;
    EXPECT_FALSE(engine.runTicks(1));
}

TEST_P(Engine, GivesItsTickRateToInputAndAnimations) {
    config.tickRate = 30;
    GameEngine& engine = start();
    engine.runTicks(1);
    EXPECT_EQ(engine.input().seconds(), 1.0 / 30);
    EXPECT_EQ(engine.renderer().tickRate(), 30);
}

TEST_P(Engine, SurvivesACallbackThatThrows) {
    GameEngine& engine = start();
    engine.onDraw([](SpriteBatch&) { throw std::range_error{"mine"}; });
    EXPECT_THROW(engine.runTicks(1), std::range_error);
    redSquare(3);
    engine.runTicks(1);
    EXPECT_EQ(redOnScreen(), (IntRect{0, 0, 3, 3}));
}

/// Writes down what happens to it, and fills a band of the screen.
struct Screen : GameState {
    Screen(std::string& to, char letter, std::function<void(StateStack&)> act = {})
        : log{to}, name{letter}, once{std::move(act)} {}

    void note(const char* what) { log += std::string{name, ':'} + what + ' '; }
    void enter() override {
        note("enter");
        if (name == 'X') throw Error{"no such level"};
    }
    void exit() override { note("exit"); }
    void pause() override { note("pause"); }
    void resume() override { note("resume"); }
    void changeFailed(const std::exception& cause) override { note(cause.what()); }
    void update(const Input&) override {
        if (once) std::exchange(once, {})(states());
        note("update");
    }
    bool isOverlay() const override { return name == 'P'; }
    void drawSprites(SpriteBatch& batch) override {
        batch.drawRectangle({0, 0, 64, isOverlay() ? 8.0 : 48.0}, {.color = isOverlay() ? green : red});
    }

    std::string& log;
    char name;
    std::function<void(StateStack&)> once;
};

TEST_P(Engine, StatesChangeAfterTheUpdateThatAsked) {
    std::string log;
    GameEngine& engine = start();
    const auto failToLeave = [&](StateStack& states) { states.replace<Screen>(log, 'X'); };
    engine.states().push<Screen>(log, 'A', [&](StateStack& states) { states.replace<Screen>(log, 'B', failToLeave); });
    engine.runTicks(3);
    EXPECT_EQ(std::exchange(log, {}), "A:enter A:update B:enter A:exit B:update X:enter B:no such level B:update ");

    engine.states().push<Screen>(log, 'P');
    engine.runTicks(1);
    EXPECT_EQ(redOnScreen(), (IntRect{0, 8, 64, 40}));
    EXPECT_EQ(boundsOf(engine.screenshot(), green), (IntRect{0, 0, 64, 8}));
    engine.states().pop();
    engine.states().push<Screen>(log, 'C', [](StateStack& states) { states.clear(); });
    EXPECT_EQ(engine.run(), 0);
    EXPECT_EQ(log, "P:enter B:pause P:update P:exit B:resume C:enter B:pause C:update C:exit B:exit ");
}

TEST_P(Engine, PlaysScriptsTickForTick) {
    GameEngine engine{config};
    std::string seen;
    engine.onUpdate([&](const Input& input) { seen += input.held("right") ? 'R' : input.held(Button::Z) ? 'Z' : '.'; });
    engine.play(InputScript{}.wait(1).hold(Button::Right, 3));
    EXPECT_TRUE(engine.runTicks(4));
    engine.play(InputScript{}.wait(1).hold(Button::Z, 100));
    engine.runTicks(3);
    engine.play({});
    engine.runTicks(1);
    EXPECT_EQ(seen, ".RRR.ZZ.");
    EXPECT_EQ(engine.renderer().renderStats().presentPasses, 8);
    EXPECT_EQ(engine.run([&](const Input&) { engine.quit(3); }, {}), 3);
    EXPECT_EQ(engine.ticks(), 9);
}

TEST_P(Engine, IsDrivenByTheEnvironment) {
    const Variable variables[] = {{"WEFT_DISPLAY", "headless"},
                                  {"WEFT_BACKEND", std::string{backendName(GetParam())}},
                                  {"WEFT_TICKS", "12"},
                                  {"WEFT_INPUT", "hold Down 5"},
                                  {"WEFT_SCREENSHOT", (scratch / "last.png").string()},
                                  {"WEFT_RECORD", (scratch / "all.gif").string()}};
    {
        GameEngine engine{{.viewport = {20, 10}}};
        EXPECT_EQ(engine.device().backend(), GetParam());
        EXPECT_EQ(Renderer::defaultViewport.width, 20);
        double y = 0;
        engine.run([&](const Input& input) { y += input.direction().y; },
                   [&](SpriteBatch& batch) { batch.drawRectangle({0, y, 1, 1}, {.color = red}); });
        EXPECT_EQ(engine.ticks(), 12);
    }
    EXPECT_EQ(boundsOf(loadPng(scratch / "last.png").image, red), (IntRect{0, 5, 1, 1}));
    // Each frame of a GIF has a control block, which holds its time in hundredths of a second.
    const std::vector<std::uint8_t> gif = readFile(scratch / "all.gif");
    int hundredths = 0;
    for (std::size_t i = 0; i + 4 < gif.size(); ++i) {
        if (gif[i] == 0x21 && gif[i + 1] == 0xf9 && gif[i + 2] == 4) hundredths += gif[i + 4];
    }
    EXPECT_EQ(hundredths, 20);

    for (const char* name : {"WEFT_TICKS", "WEFT_DISPLAY"}) {
        const Variable wrong{name, "2x"};
        EXPECT_THROW(GameEngine{}, Error) << name;
    }
}

TEST_P(Engine, HasKeysForFullscreenAndStatistics) {
    config.debugKeys = true;
    GameEngine& engine = start(60, 3);
    engine.play(InputScript{}.tap(Button::F11).tap(Button::F3));
    engine.runTicks(3);
    EXPECT_TRUE(engine.window().fullscreen());
    EXPECT_FALSE(boundsOf(engine.window().capture(), colors::white).empty());
    EXPECT_TRUE(boundsOf(engine.screenshot(), colors::white).empty());
}

TEST_P(Engine, SavesBindingsAsItEnds) {
    config.settingsFile = scratch / "settings.json";
    GameEngine{config}.actions().rebind("up", {Button::I});
    EXPECT_EQ(GameEngine{config}.actions().buttons("up").front(), Button::I);
}

TEST(EngineFrames, AllocateNothingOnceWarm) {
    std::string log;
    log.reserve(10'000);
    GameEngine engine{{.backend = BackendKind::Cpu, .display = DisplayKind::Headless}};
    engine.states().push<Screen>(log, 'A');
    engine.showStatistics(true);
    engine.onUpdate([](const Input& input) { input.direction(); });
    engine.onDraw([](FrameDrawState&, SpriteBatch& batch) { batch.drawText("0123456789"); });
    engine.runTicks(130);
    EXPECT_EQ(test::allocationsIn([&] { engine.runTicks(100); }), 0);
}

// NOLINTBEGIN(bugprone-use-after-move)
TEST(MovedFrom, ValuesAreEmptyAndSafe) {
    ActionMap actions;
    Input input{actions};
    InputScript script = InputScript{}.tap(Button::A);
    DrawCallback draw{[](SpriteBatch&) {}};
    const std::tuple taken{std::move(actions), std::move(input), std::move(script), std::move(draw)};
    EXPECT_THROW(actions.buttons("left"), std::logic_error);
    EXPECT_THROW(input.direction(), std::logic_error);
    EXPECT_TRUE(actions.names().empty() && script.steps().empty());
    GameEngine engine{test::headlessConfig()};
    engine.play(script);
    engine.onDraw(draw);
    EXPECT_TRUE(engine.runTicks(1));
}
// NOLINTEND(bugprone-use-after-move)

TEST(MovedFrom, PartsOfAnEngineThrowAndItStillEnds) {
    test::WarningLog warnings;
    {
        GameEngine engine{test::headlessConfig()};
        const SettingsManager settings = std::move(engine.settings());
        EXPECT_THROW(engine.actions().rebind("up", {Button::I}), std::logic_error);
        const Renderer renderer = std::move(engine.renderer());
        EXPECT_THROW(engine.runTicks(1), std::logic_error);
    }
    EXPECT_TRUE(warnings.saidOnce("this SettingsManager was moved from"));
}

TEST(EngineConfigs, AreChecked) {
    EXPECT_THROW(GameEngine({.viewport = {0, 10}}), std::invalid_argument);
    EXPECT_THROW(GameEngine({.tickRate = 0, .display = DisplayKind::Headless}), std::invalid_argument);
    EXPECT_THROW(GameEngine({.enhancements = {.pixelAspect = NAN}}), std::invalid_argument);
    EXPECT_NE(EngineConfig::active().tickRate, 0);
}

TEST(StoredPictures, AreMadeOnRequestAndShowWhatDiffers) {
    const test::ScratchDir scratch;
    const fs::path stored = scratch / "pictures" / "title.png";
    Image picture{{8, 4}, blue};
    EXPECT_FALSE(compareWithStored(picture, stored));
    EXPECT_FALSE(fs::exists(stored));
    {
        const Variable update{"WEFT_UPDATE_PICTURES", "1"};
        EXPECT_TRUE(compareWithStored(picture, stored));
    }
    picture.at(5, 2).g = 3;
    const PictureComparison result = compareWithStored(picture, stored, {.levels = 2});
    EXPECT_EQ(result.differing, 1);
    EXPECT_NE(result.message.find("(5, 2) is (0, 3, 255, 255)"), std::string::npos) << result.message;
    const fs::path difference = scratch / "pictures" / "title.difference.png";
    EXPECT_EQ(boundsOf(loadPng(difference).image, {255, 3, 0}), (IntRect{5, 2, 1, 1}));
    EXPECT_FALSE(compareWithStored(Image{{4, 8}, blue}, stored, {.levels = 255}));
    EXPECT_TRUE(compareWithStored(picture, stored, {.levels = 3}));
    EXPECT_TRUE(compareWithStored(picture, stored, {.strays = 1.0 / 32}));
    EXPECT_FALSE(fs::exists(difference));
}

TEST(Assets, AreFoundBesideTheProgramOrWhereTheVariableSays) {
    const test::ScratchDir scratch;
    savePng(scratch / "only-here.png", Image{{1, 1}});
    EXPECT_THROW(assetPath("only-here.png"), FileError);
    EXPECT_TRUE(fs::equivalent(assetPath("."), test::binaryDir() / "bin") ||
                fs::equivalent(assetPath("."), test::binaryDir() / "bin" / "assets"));
    const Variable assets{"WEFT_ASSETS", scratch.path().string()};
    EXPECT_EQ(assetPath("only-here.png"), scratch / "only-here.png");
}

}  // namespace
}  // namespace weft
