// Making and ending a GameEngine, and reaching its parts.
#include <weft/error.h>
#include <weft/limits.h>

#include <charconv>

#include "app/buttons.h"
#include "app/engine_state.h"
#include "core/environment.h"
#include "core/files.h"
#include "core/text.h"
#include "device/checks.h"

namespace weft {

using namespace detail;

namespace {

/// `config` may be the active one, which an engine on another thread may be replacing.
EngineConfig copyOf(const EngineConfig& config) {
    const std::lock_guard lock{activeConfigMutex()};
    return config;
}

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

Clock& chooseClock(const EngineConfig& config, DisplayKind display, Clock& headless) {
    if (config.clock != nullptr) return *config.clock;
    return display == DisplayKind::Headless ? headless : Clock::system();
}

DeviceOptions deviceOptions(const EngineConfig& config, Display& display) {
    DeviceOptions options{display.target(), {.size = config.viewport.size()}};
    options.backend.threads = config.threads;
    options.backend.debug = config.debugDevice;
    return options;
}

/// One that follows none of Renderer's defaults.
Renderer makeRenderer(GraphicsDevice& device, const EngineConfig& config) {
    const std::lock_guard lock{activeConfigMutex()};
    Renderer renderer{device, config.viewport, config.layerCollisions};
    renderer.samplingMode(config.enhancements.sampling);
    renderer.fitMode(config.enhancements.fit);
    renderer.pixelAspect(config.enhancements.pixelAspect);
    renderer.automaticInterpolation(config.interpolation);
    renderer.evaluationGrid(config.evaluationGrid);
    renderer.tickRate(config.tickRate);
    return renderer;
}

/// Runs something that a game can go on, or end, without.
void warnIfItFails(const char* consequence, const auto& act) {
    try {
        act();
    } catch (const std::exception& cause) {
        warn(text(consequence, ": ", cause.what()));
    }
}

SettingsManager openSettings(const EngineConfig& config, DisplayKind display) {
    std::filesystem::path file = config.settingsFile;
    if (file.empty() && display != DisplayKind::Headless) {
        const std::string& application = config.application.empty() ? config.title : config.application;
        warnIfItFails("the settings will not be saved",
                      [&] { file = SettingsManager::userFile(config.organization, application); });
    }
    return SettingsManager{file};
}

std::optional<std::uint64_t> lastTickFromEnvironment() {
    const std::string digits = environment("WEFT_TICKS");
    if (digits.empty()) return std::nullopt;
    std::uint64_t ticks = UINT64_MAX;
    const char* end = std::from_chars(digits.data(), digits.data() + digits.size(), ticks).ptr;
    if (end != digits.data() + digits.size() || ticks == 0) {
        fail<Error>("WEFT_TICKS is \"", printable(digits), "\"; it must be a whole number above 0");
    }
    return ticks;
}

}  // namespace

GameEngine::State::State(const EngineConfig& given, std::unique_ptr<Display> opened)
    : config{copyOf(given)},
      display{opened ? std::move(opened) : checkAndOpenDisplay(config)},
      timestep{config.tickRate, chooseClock(config, display->kind(), headlessClock)},
      device{config.backend, deviceOptions(config, *display)},
      renderer{makeRenderer(device, config)},
      settings{openSettings(config, display->kind())},
      lastTick{lastTickFromEnvironment().value_or(never)},
      finalScreenshot{pathFromUtf8(environment("WEFT_SCREENSHOT"))} {
    if (display->kind() == DisplayKind::Headless && config.enhancements.windowScale > 0) {
        window.scale(config.enhancements.windowScale);
        known = display->state();
    }
    display->connect(input);
}

GameEngine::GameEngine(const EngineConfig& config) : GameEngine{config, nullptr} {}

GameEngine::GameEngine(const EngineConfig& config, std::unique_ptr<Display> display)
    : state_{std::make_unique<State>(config, std::move(display))} {
    updateDisplayRefreshRate();
    setVSyncEnabled(state_->config.enhancements.vsync);
    play(InputScript::parse(environment("WEFT_INPUT")));
    state_->recordFromEnvironment();
    state_->active.emplace(state_->config);
}

GameEngine::~GameEngine() {
    State& s = state();
    // States go first, while all of the engine still works, since they may change settings as they exit.
    s.states.close();
    warnIfItFails("the recording was not saved", [&] { s.endRecording(); });
    s.saveChangedSettings();
}

void GameEngine::State::saveChangedSettings() {
    try {
        if (settings.changed()) settings.save();
        settingsUnsavable = false;
    } catch (const std::exception& cause) {
        if (!std::exchange(settingsUnsavable, true)) warn(text("the settings were not saved: ", cause.what()));
    }
}

GameEngine::State& GameEngine::state() const {
    state_->display->owner.check();
    return *state_;
}

void GameEngine::onUpdate(UpdateCallback update) { state().update = std::move(update); }
void GameEngine::onDraw(DrawCallback draw) { state().painter.draw = std::move(draw); }
void GameEngine::onDrawUi(std::function<void(SpriteBatch&)> draw) { state().painter.drawUi = std::move(draw); }
void GameEngine::onDisplayChange(std::function<void()> changed) { state().displayChanged = std::move(changed); }
void GameEngine::onCloseRequest(std::function<bool()> mayClose) { state().mayClose = std::move(mayClose); }

const EngineConfig& GameEngine::config() const { return state().config; }
Window& GameEngine::window() { return state().window; }
GraphicsDevice& GameEngine::device() { return state().device; }
Renderer& GameEngine::renderer() { return state().renderer; }
TimestepManager& GameEngine::timestep() { return state().timestep; }
StateStack& GameEngine::states() { return state().states; }
SettingsManager& GameEngine::settings() { return state().settings; }
ActionMap& GameEngine::actions() { return state().actions; }
HotReload& GameEngine::hotReload() { return state().hotReload; }
Input& GameEngine::input() { return state().input; }
std::uint64_t GameEngine::ticks() const { return state().ticks; }
int GameEngine::getWidthInPixels() const { return state().window.drawableSize().width; }
int GameEngine::getHeightInPixels() const { return state().window.drawableSize().height; }
bool GameEngine::isVSyncEnabled() const { return state().vsync; }

void GameEngine::updateDisplayRefreshRate() { timestep().setDisplayRefreshHz(window().refreshHz()); }

void GameEngine::setVSyncEnabled(bool enabled) {
    state().presentWaits = device().setPresentInterval(enabled ? 1 : 0);
    state().vsync = enabled;
}

bool GameEngine::rumble(const RumbleOptions& options) {
    const auto [low, high, seconds, player] = options;
    if (!(low >= 0 && low <= 1 && high >= 0 && high <= 1 && seconds >= 0 && seconds <= 60)) {
        fail<std::invalid_argument>("cannot rumble at ", low, " and ", high, " for ", seconds,
                                    " s; a motor takes 0 to 1, for up to 60 s");
    }
    if (player != anyPlayer) checkedPlayer(player);
    return state().display->rumble(options);
}

void GameEngine::play(InputScript script) { state().script.play(std::move(script), input()); }

void GameEngine::showStatistics(bool shown) {
    if (shown != statisticsShown())
        state().painter.statistics = shown ? std::optional{StatisticsOverlay{}} : std::nullopt;
}

bool GameEngine::statisticsShown() const { return state().painter.statistics.has_value(); }

}  // namespace weft
