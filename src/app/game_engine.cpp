#include <weft/error.h>
#include <weft/game_engine.h>
#include <weft/limits.h>
#include <weft/png.h>

#include <charconv>

#include "app/display.h"
#include "app/frame_painter.h"
#include "app/recorder.h"
#include "app/script_player.h"
#include "batch/glyph_cache.h"
#include "core/environment.h"
#include "core/files.h"
#include "core/text.h"
#include "device/checks.h"

namespace weft {

using namespace detail;

namespace fs = std::filesystem;
namespace {

constexpr std::uint64_t never = UINT64_MAX;

/// What the window is made from is checked before there is one; the parts check the rest.
std::unique_ptr<Display> checkAndOpenDisplay(const EngineConfig& config) {
    const PixelSize size = config.viewport.size();
    if (size.empty() || std::max(size.width, size.height) > limits::textureSize) {
        fail<std::invalid_argument>("a viewport cannot be ", size, "; each side is from 1 to ", limits::textureSize);
    }
    const Enhancements& look = config.enhancements;
    if (look.windowScale < 0) fail<std::invalid_argument>("a window cannot have the scale ", look.windowScale);
    checkPixelAspect(look.pixelAspect);
    return openDisplay(config);
}

DeviceOptions deviceOptions(const EngineConfig& config, Display& display) {
    DeviceOptions options{display.target(), {.size = config.viewport.size()}};
    options.backend.threads = config.threads;
    options.backend.debug = config.debugDevice;
    return options;
}

/// Runs something that a game can go on without.
void warnIfItFails(const auto& act) {
    try {
        act();
    } catch (const Error& cause) {
        warn(cause.what());
    }
}

SettingsManager openSettings(const EngineConfig& config, DisplayKind display) {
    fs::path file = config.settingsFile;
    if (file.empty() && display != DisplayKind::Headless) {
        const std::string& application = config.application.empty() ? config.title : config.application;
        warnIfItFails([&] { file = SettingsManager::userFile(config.organization, application); });
    }
    return SettingsManager{file};
}

std::uint64_t lastTickFromEnvironment() {
    const std::string digits = environment("WEFT_TICKS");
    std::uint64_t ticks = never;
    const char* end = std::from_chars(digits.data(), digits.data() + digits.size(), ticks).ptr;
    if (end != digits.data() + digits.size() || ticks == 0) {
        fail<Error>("WEFT_TICKS is \"", printable(digits), "\"; it must be a whole number above 0");
    }
    return ticks;
}

struct UiFont {
    fs::path file;
    std::vector<std::uint8_t> bytes;
    FontOptions options;
    Font font;
};

FontOptions scaled(FontOptions options, double displayScale) {
    // A size that is out of range by itself is left for Font to refuse.
    if (options.size >= 1 && options.size <= GlyphCache::largestEm) {
        options.size = std::clamp(options.size * static_cast<float>(displayScale), 1.0F, GlyphCache::largestEm);
    }
    return options;
}

}  // namespace

struct GameEngine::State {
    State(EngineConfig given, std::unique_ptr<Display> opened) : config{std::move(given)}, display{std::move(opened)} {}

    Clock& chooseClock() {
        if (config.clock != nullptr) return *config.clock;
        return display->kind() == DisplayKind::Headless ? headlessClock : Clock::system();
    }

    void followDisplay();
    void applyStateChanges();
    void handleKeys(GameEngine& engine);
    void runFrame(GameEngine& engine, std::uint64_t untilTick);
    void capture(GameEngine& engine);

    EngineConfig config;
    std::unique_ptr<Display> display;
    /// The display as the game last heard of it.
    DisplayState known = display->state();
    ManualClock headlessClock;
    TimestepManager timestep{config.tickRate, chooseClock()};
    GraphicsDevice device{config.backend, deviceOptions(config, *display)};
    Renderer renderer{device, config.viewport, config.layerCollisions};
    Window window{*display, renderer};
    SettingsManager settings = openSettings(config, display->kind());
    ActionMap actions{&settings};
    Input input{actions};
    ScriptPlayer script;
    HotReload hotReload{renderer};
    std::list<UiFont> uiFonts;
    std::optional<Recorder> recorder;
    StateStack states;
    FramePainter painter{renderer, states};
    UpdateCallback update;
    std::function<void()> displayChanged;
    std::function<bool()> mayClose;

    std::uint64_t ticks = 0;
    std::optional<int> exitCode;
    bool vsync = false;
    /// Presenting waits for the display.
    bool presentWaits = false;
    /// This frame shows its tick with no interpolation.
    bool exact = false;
    std::uint64_t lastTick = lastTickFromEnvironment();
    fs::path finalScreenshot = pathFromUtf8(environment("WEFT_SCREENSHOT"));
};

void GameEngine::State::followDisplay() {
    const DisplayState before = std::exchange(known, display->state());
    if (known.refreshHz != before.refreshHz) timestep.setDisplayRefreshHz(known.refreshHz);
    if (known.scale != before.scale) {
        for (UiFont& ui : uiFonts) ui.font = Font{device, ui.bytes, scaled(ui.options, known.scale)};
    }
    const bool changed = known.size != before.size || known.pixels != before.pixels || known.scale != before.scale ||
                         known.refreshHz != before.refreshHz || known.fullscreen != before.fullscreen;
    if (changed && displayChanged) displayChanged();
}

void GameEngine::State::applyStateChanges() {
    const bool callbacks = update.call || painter.draw.frame || painter.draw.sprites || painter.draw.both;
    if (states.applyChanges() && states.empty() && !callbacks && !exitCode) exitCode = 0;
}

void GameEngine::State::handleKeys(GameEngine& engine) {
    using enum Button;
    const bool altEnter = input.pressed(Enter) && (input.held(LeftAlt) || input.held(RightAlt));
    if (config.fullscreenKeys && (altEnter || input.pressed(F11))) window.fullscreen(!window.fullscreen());
    if (!config.debugKeys) return;
    if (input.pressed(F3)) engine.showStatistics(!engine.statisticsShown());
    warnIfItFails([&] {
        if (input.pressed(F10))
            recorder ? engine.stopRecording() : engine.startRecording(unusedName("recording", ".gif"));
        const RenderStats drawn = renderer.renderStats();
        if (input.pressed(F12) && drawn.presentPasses + drawn.presentSkips > 0) {
            savePng(unusedName("screenshot", ".png"), engine.screenshot());
        }
    });
}

void GameEngine::State::runFrame(GameEngine& engine, std::uint64_t untilTick) {
    timestep.startFrame();
    engine.handleEvents();
    while (!exitCode && ticks < untilTick && timestep.shouldUpdate()) engine.update(timestep.getUpdateDeltaTime());
    exact = ticks == untilTick;
    engine.render();
    engine.present();
    timestep.endFrame();
}

void GameEngine::State::capture(GameEngine& engine) {
    if (recorder) {
        const double seconds = timestep.getFrameDeltaTime();
        try {
            recorder->add(renderer.screenshot(), seconds > 0 ? seconds : timestep.getUpdateDeltaTime());
        } catch (const FileError&) {
            recorder.reset();
            throw;
        }
    }
    if (exitCode && !finalScreenshot.empty()) savePng(std::exchange(finalScreenshot, {}), engine.screenshot());
}

GameEngine::GameEngine(const EngineConfig& config) : GameEngine{config, checkAndOpenDisplay(config)} {}

GameEngine::GameEngine(const EngineConfig& config, std::unique_ptr<Display> display)
    : state_{std::make_unique<State>(config, std::move(display))} {
    Renderer& renderer = state_->renderer;
    renderer.samplingMode(config.enhancements.sampling);
    renderer.fitMode(config.enhancements.fit);
    renderer.pixelAspect(config.enhancements.pixelAspect);
    renderer.automaticInterpolation(config.interpolation);
    renderer.evaluationGrid(config.evaluationGrid);
    if (window().kind() == DisplayKind::Headless && config.enhancements.windowScale > 0) {
        window().scale(config.enhancements.windowScale);
        state_->known = state_->display->state();
    }
    updateDisplayRefreshRate();
    setVSyncEnabled(config.enhancements.vsync);
    play(InputScript::parse(environment("WEFT_INPUT")));
    if (const std::string gif = environment("WEFT_RECORD"); !gif.empty()) startRecording(pathFromUtf8(gif));
    // The clock need not outlive this engine.
    EngineConfig active = config;
    active.clock = nullptr;
    EngineConfig::setActive(active);
}

GameEngine::~GameEngine() {
    // States go first, while all of the engine still works, since they may change settings as they exit.
    state_->states.close();
    warnIfItFails([&] { stopRecording(); });
    if (settings().changed()) warnIfItFails([&] { settings().save(); });
}

int GameEngine::run(UpdateCallback update, DrawCallback draw) {
    onUpdate(std::move(update));
    onDraw(std::move(draw));
    return run();
}

int GameEngine::run() {
    while (running()) state_->runFrame(*this, never);
    return *state_->exitCode;
}

bool GameEngine::runTicks(std::uint64_t count) {
    const std::uint64_t until = ticks() + std::min(count, never - ticks());
    while (running() && ticks() < until) state_->runFrame(*this, until);
    return running();
}

void GameEngine::quit(int exitCode) { state_->exitCode = exitCode; }
bool GameEngine::running() const { return !state_->exitCode; }

void GameEngine::onUpdate(UpdateCallback update) { state_->update = std::move(update); }
void GameEngine::onDraw(DrawCallback draw) { state_->painter.draw = std::move(draw); }
void GameEngine::onDrawUi(std::function<void(SpriteBatch&)> draw) { state_->painter.drawUi = std::move(draw); }
void GameEngine::onDisplayChange(std::function<void()> changed) { state_->displayChanged = std::move(changed); }
void GameEngine::onCloseRequest(std::function<bool()> mayClose) { state_->mayClose = std::move(mayClose); }

void GameEngine::handleEvents() {
    State& s = *state_;
    s.display->setPictureSize(shownSize(s.renderer.viewport().size(), s.renderer.pixelAspect()));
    const std::optional<int> exitCode = s.display->poll(s.input);
    if (exitCode && (*exitCode != 0 || !s.mayClose || s.mayClose())) quit(*exitCode);
    s.followDisplay();
    s.hotReload.poll();
}

void GameEngine::update(double seconds) {
    if (!(seconds >= 0 && std::isfinite(seconds))) fail<std::invalid_argument>("a tick cannot last ", seconds, " s");
    State& s = *state_;
    s.applyStateChanges();
    if (!running()) return;
    s.script.feed(s.input);
    s.input.setView(s.renderer.viewport().size(), s.window.pictureArea());
    s.input.startTick(seconds);
    s.handleKeys(*this);
    if (s.update.call) s.update.call(s.input, seconds);
    if (GameState* top = s.states.top()) top->update(s.input);
    s.applyStateChanges();
    if (++s.ticks >= s.lastTick && running()) quit();
}

void GameEngine::render() {
    State& s = *state_;
    const bool exact = std::exchange(s.exact, false) || !running();
    s.renderer.setTick(s.ticks, exact ? 1 : s.timestep.getInterpolationAlpha());
    if (s.window.visible()) s.painter.describe();
}

void GameEngine::present() {
    State& s = *state_;
    const bool painted = s.painter.paint();
    const RenderStats::PhaseTimings timings = s.renderer.renderStats().lastFrame;
    s.timestep.setDisplayPaced(s.presentWaits && painted && timings.presented);
    if (!painted) return;
    if (s.painter.statistics) s.painter.statistics->addFrame(s.timestep.getFrameDeltaTime(), timings);
    s.capture(*this);
}

const EngineConfig& GameEngine::config() const { return state_->config; }
Window& GameEngine::window() { return state_->window; }
GraphicsDevice& GameEngine::device() { return state_->device; }
Renderer& GameEngine::renderer() { return state_->renderer; }
TimestepManager& GameEngine::timestep() { return state_->timestep; }
StateStack& GameEngine::states() { return state_->states; }
SettingsManager& GameEngine::settings() { return state_->settings; }
ActionMap& GameEngine::actions() { return state_->actions; }
HotReload& GameEngine::hotReload() { return state_->hotReload; }
Input& GameEngine::input() { return state_->input; }
std::uint64_t GameEngine::ticks() const { return state_->ticks; }
int GameEngine::getWidthInPixels() const { return state_->window.drawableSize().width; }
int GameEngine::getHeightInPixels() const { return state_->window.drawableSize().height; }
bool GameEngine::isVSyncEnabled() const { return state_->vsync; }

void GameEngine::updateDisplayRefreshRate() { timestep().setDisplayRefreshHz(window().refreshHz()); }

void GameEngine::setVSyncEnabled(bool enabled) {
    state_->presentWaits = device().setPresentInterval(enabled ? 1 : 0);
    state_->vsync = enabled;
}

const Font& GameEngine::loadUiFont(const fs::path& file, const FontOptions& options) {
    for (const UiFont& ui : state_->uiFonts) {
        if (ui.file == file && ui.options == options) return ui.font;
    }
    // Opened by its path, so that an error names it. The bytes are kept because the file may not be.
    const Font font{device(), file, scaled(options, window().displayScale())};
    state_->uiFonts.push_back({file, readFile(file), options, font});
    return state_->uiFonts.back().font;
}

void GameEngine::play(InputScript script) { state_->script.play(std::move(script), input()); }
Image GameEngine::screenshot() { return renderer().screenshot(); }
bool GameEngine::recording() const { return state_->recorder.has_value(); }

void GameEngine::startRecording(const fs::path& gif, int scale) {
    const PixelSize viewport = renderer().viewport().size();
    const int most = limits::textureSize / std::max(viewport.width, viewport.height);
    if (scale < 1 || scale > most)
        fail<std::invalid_argument>("a recording's scale is from 1 to ", most, ", not ", scale);
    Recorder next{gif, shownSize(viewport, 1, scale)};
    stopRecording();
    state_->recorder = std::move(next);
}

void GameEngine::stopRecording() {
    if (std::optional<Recorder> ended = std::exchange(state_->recorder, std::nullopt)) ended->finish();
}

void GameEngine::showStatistics(bool shown) {
    if (shown != statisticsShown())
        state_->painter.statistics = shown ? std::optional{StatisticsOverlay{}} : std::nullopt;
}

bool GameEngine::statisticsShown() const { return state_->painter.statistics.has_value(); }

}  // namespace weft
