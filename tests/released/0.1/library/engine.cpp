// The engine, its states and its clock. run.sh sets WEFT_DISPLAY and WEFT_BACKEND, so each engine is headless.
#include "../check.h"

namespace released {

/// Only linked, since it would ask the desktop.
bool desktopIsAvailable() { return Window::available(); }

CASE(theGameInTheReadme) {
    GameEngine engine{{.title = "Hello", .viewport = {16, 12}}};
    const Map map = loadMap(engine.renderer(), "town.tmx");
    Camera camera;
    engine.play(InputScript{}.hold(Button::Right, 3).tap(Button::Escape));
    const int code = engine.run(
        [&](const Input& input) {
            camera.move(input.direction());
            if (input.pressed(Button::Escape)) engine.quit(7);
        },
        [&](FrameDrawState& frame) { map.addLayers(frame, camera); });
    CHECK(code == 7 && !engine.running() && engine.ticks() == 4 && camera.view() == Rect{3, 0, 16, 12});
    CHECK(engine.screenshot().at(1, 0) == white && engine.config().title == "Hello" && engine.renderer().tick() == 4);
}

CASE(anEngineSetsTheDefaults) {
    {
        GameEngine engine{{.viewport = {20, 10},
                           .tickRate = 30,
                           .enhancements = {.sampling = SamplingMode::Bilinear},
                           .interpolation = false,
                           .evaluationGrid = EvaluationGrid::Output}};
        CHECK(Renderer::defaultViewport == ViewportResolution{20, 10} && Renderer::defaultTickRate == 30);
        CHECK(Renderer::defaultSamplingMode == SamplingMode::Bilinear && !Renderer::defaultInterpolation);
        CHECK(Renderer::defaultEvaluationGrid == EvaluationGrid::Output && EngineConfig::active().tickRate == 30);
        CHECK(Camera{}.center() == Point{10, 5});
        // Four ticks pass the first frame's 100 ms only at the engine's rate.
        Animation hero{loadSpriteSheet(engine.renderer(), "hero.aseprite")};
        for (int tick = 0; tick < 4; ++tick) hero.tick();
        CHECK(hero.frame() == 1);
    }
    EngineConfig::setActive({.viewport = {6, 4}});
    CHECK(GameEngine{}.renderer().viewport() == ViewportResolution{6, 4});

    Renderer::defaultViewport = ViewportResolution::Snes;
    Renderer::defaultInterpolation = false;
    GraphicsDevice device{BackendKind::Cpu};
    CHECK(Renderer{device}.viewport() == ViewportResolution::Snes && !Renderer{device}.automaticInterpolation());
    CHECK_THROWS(std::invalid_argument, GameEngine{{.viewport = {0, 0}}});
}

CASE(callbacks) {
    GameEngine engine{
        {.viewport = {16, 12}, .tickRate = 50, .backend = BackendKind::Cpu, .display = DisplayKind::Headless}};
    CHECK_THROWS(std::logic_error, engine.screenshot());
    double elapsed = 0;
    engine.onUpdate([&](const Input&, double seconds) { elapsed += seconds; });
    const auto paint = [](FrameDrawState& frame) { frame.background = blue; };
    const auto mark = [](SpriteBatch& batch) { batch.drawRectangle({1, 1, 2, 2}, {red}); };
    const auto shows = [&](DrawCallback draw, Rgba8 corner, Rgba8 inside) {
        engine.onDraw(std::move(draw));
        return engine.runTicks(1) && engine.screenshot().at(0, 0) == corner && engine.screenshot().at(1, 1) == inside;
    };
    CHECK(shows(paint, blue, blue) && shows(mark, black, red) && shows({paint, mark}, blue, red) &&
          shows({}, black, black));
    CHECK(shows(
        [&](FrameDrawState& frame, SpriteBatch& batch) {
            paint(frame);
            mark(batch);
        },
        blue, red));
    CHECK(isAbout(elapsed, 0.1) && engine.input().seconds() == 0.02);
    CHECK(!UpdateCallback{}.call && DrawCallback{paint}.frame && DrawCallback{mark}.sprites && !DrawCallback{}.both);

    // This is a debug build, whatever Weft's is.
    engine.onDraw([](FrameDrawState& frame) { frame.layers = {{.key = "a"}, {.key = "b"}}; });
    CHECK_THROWS(std::invalid_argument, engine.runTicks(1));
    engine.onDraw(paint);
    engine.onUpdate([&](const Input&) { engine.quit(); });
    CHECK(engine.run() == 0);
}

CASE(aGamesOwnLoop) {
    ManualClock clock;
    GameEngine engine{{.viewport = {16, 12}, .clock = &clock}};
    engine.onDraw([](FrameDrawState& frame) { frame.background = red; });
    engine.onCloseRequest([] { return false; });
    engine.updateDisplayRefreshRate();
    TimestepManager& timestep = engine.timestep();
    for (int frame = 0; frame < 30; ++frame) {
        timestep.startFrame();
        engine.handleEvents();
        while (timestep.shouldUpdate()) engine.update(timestep.getUpdateDeltaTime());
        engine.render();
        engine.present();
        timestep.endFrame();
    }
    CHECK(engine.ticks() == 30 && isAbout(std::chrono::duration<double>{clock.now()}.count(), 0.5, 0.02));
    CHECK(engine.screenshot().at(0, 0) == red && engine.device().backend() == BackendKind::Cpu &&
          engine.hotReload().check() == 0);
}

CASE(theWindowAndTheUiPass) {
    GameEngine engine{{.viewport = {16, 12}, .enhancements = {.windowScale = 2}}};
    Window& window = engine.window();
    CHECK(window.kind() == DisplayKind::Headless && window.size() == PixelSize{32, 24} && window.displayScale() == 1);
    CHECK(window.visible() && window.focused() && !window.fullscreen() && window.refreshHz() >= 0 &&
          window.scale(3) == 3);
    window.title("Level 2");
    window.cursorVisible(false);
    window.textInput(true);
    window.fullscreen(false);
    window.size({40, 24});
    engine.setVSyncEnabled(false);

    int changes = 0;
    engine.onDisplayChange([&] { ++changes; });
    const Font& font = engine.loadUiFont("blocks.ttf", {.size = 8, .antialias = false});
    engine.onDraw([](FrameDrawState& frame) { frame.background = red; });
    engine.onDrawUi([&](SpriteBatch& ui) { ui.drawText(font, "A"); });
    engine.runTicks(1);
    CHECK(changes == 1 && engine.getWidthInPixels() == 40 && engine.getHeightInPixels() == 24 &&
          !engine.isVSyncEnabled());
    CHECK(window.drawableSize() == PixelSize{40, 24} && window.pictureArea() == IntRect{4, 0, 32, 24});
    CHECK(areaOfColor(window.capture(), red) == window.pictureArea() &&
          areaOfColor(window.capture(), white) == IntRect{0, 1, 4, 6});
    CHECK(areaOfColor(engine.screenshot(), white).empty() && engine.loadUiFont("blocks.ttf").lineHeight() == 16);

    CHECK(!engine.statisticsShown());
    engine.showStatistics(true);
    CHECK(engine.statisticsShown() && engine.runTicks(1));
}

// run.sh reads these two.
CASE(recording) {
    GameEngine engine{{.viewport = {4, 2}, .tickRate = 10}};
    engine.onDraw([&](FrameDrawState& frame) { frame.background = engine.ticks() % 2 == 0 ? red : blue; });
    engine.startRecording("run.gif");
    CHECK(engine.recording() && engine.runTicks(3));
    engine.stopRecording();
    CHECK(!engine.recording());
    engine.startRecording("large.gif", 3);
    engine.runTicks(2);
}

/// Writes what happens to it in a journal.
class Page : public GameState {
public:
    Page(std::string& journal, std::string name) : journal_{&journal}, name_{std::move(name)} {}

    void enter() override {
        if (name_ == "broken") throw Error{"cannot enter"};
        note("enter");
    }
    void exit() override { note("exit"); }
    void pause() override { note("pause"); }
    void resume() override { note("resume"); }
    void changeFailed(const std::exception&) override { note("failed"); }
    bool isOverlay() const override { return name_ == "menu"; }
    void update(const Input&) override {
        note("update");
        states().pop();
    }
    void draw(FrameDrawState&) override { note("draw"); }
    void drawSprites(SpriteBatch&) override { note("sprites"); }
    void drawUi(SpriteBatch&) override { note("ui"); }

private:
    void note(const char* event) { journal_->append(name_).append(".").append(event).append(" "); }

    std::string* journal_;
    std::string name_;
};

CASE(stateStacks) {
    std::string journal;
    StateStack stack;
    const auto applied = [&] { return stack.applyChanges() ? std::exchange(journal, {}) : "no change"; };
    stack.push<Page>(journal, "a");
    CHECK(stack.empty() && stack.top() == nullptr && applied() == "a.enter " && applied() == "no change");
    stack.replace<Page>(journal, "b");
    CHECK(applied() == "b.enter a.exit ");
    stack.push(std::make_unique<Page>(journal, "menu"));
    CHECK(applied() == "menu.enter b.pause " && stack.size() == 2 && stack.visible().size() == 2);
    CHECK(stack.visible().back().get() == stack.top());
    stack.replace(std::make_unique<Page>(journal, "broken"));
    CHECK(applied() == "menu.failed ");
    stack.pop();
    CHECK(applied() == "menu.exit b.resume ");
    stack.replaceAll<Page>(journal, "c");
    stack.replaceAll(std::make_unique<Page>(journal, "d"));
    stack.clear();
    CHECK(applied() == "c.enter b.exit d.enter c.exit d.exit ");
    stack.push<GameState>();
    stack.applyChanges();
    stack.close();
    CHECK(stack.empty());
}

CASE(statesInAnEngine) {
    std::string journal;
    GameEngine engine{{.viewport = {16, 12}}};
    engine.states().push<Page>(journal, "a");
    engine.states().push<Page>(journal, "b");
    CHECK(engine.run() == 0 && engine.ticks() == 2);
    CHECK(journal == "a.enter b.enter a.pause b.update b.exit a.resume a.draw a.sprites a.ui a.update a.exit ");
}

/// A game's own clock overrides these two and no more.
struct SteppedClock : Clock {
    std::chrono::nanoseconds now() override { return time; }
    void sleepUntil(std::chrono::nanoseconds until) override { time = until; }

    std::chrono::nanoseconds time{};
};

CASE(timesteps) {
    using namespace std::chrono_literals;
    ManualClock clock;
    TimestepManager timestep{100, clock};
    const auto ticksAfter = [&](std::chrono::duration<double> wait) {
        clock.advance(wait);
        timestep.startFrame();
        int ticks = 0;
        while (timestep.shouldUpdate()) ++ticks;
        return ticks;
    };
    timestep.setFrameLimit(40);
    CHECK(ticksAfter(0s) == 1 && timestep.getUpdateDeltaTime() == 0.01 && !timestep.isLockedToDisplay());
    const int ticks = ticksAfter(25ms);
    CHECK((ticks == 2 || ticks == 3) && isAbout(timestep.getInterpolationAlpha(), 0.5) &&
          isAbout(timestep.getFrameDeltaTime(), 0.025));
    CHECK(ticksAfter(10s) == 25);
    timestep.setDisplayRefreshHz(100);
    timestep.setDisplayPaced(true);
    int steady = 0;
    for (int frame = 0; frame < 1000; ++frame) steady += ticksAfter(10ms);
    CHECK(timestep.getDisplayRefreshHz() == 100 && timestep.isLockedToDisplay() && isAbout(steady, 1000, 1));

    SteppedClock own;
    TimestepManager limited{60, own};
    limited.setFrameLimit(20);
    limited.startFrame();
    limited.endFrame();
    CHECK(own.time == 50ms && TimestepManager{}.getUpdateDeltaTime() == 1.0 / 60);

    const std::chrono::nanoseconds soon = Clock::system().now() + 1ms;
    Clock::system().sleepUntil(soon);
    CHECK(Clock::system().now() >= soon);
}

}  // namespace released
