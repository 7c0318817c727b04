#include "real_keys.h"

#ifdef __EMSCRIPTEN__
#include <emscripten.h>
#else
#include <SDL3/SDL_keyboard.h>
#endif

#include <cstdio>
#include <stdexcept>

namespace weft::test {
namespace {

void ask(std::string_view verb, std::string_view what = {}) {
    std::printf("keys: %s %s\n", std::string{verb}.c_str(), std::string{what}.c_str());
    std::fflush(stdout);
}

/// As the window system has reported it, which `Input` shows only from the next tick.
bool isDown(Button key) {
    if (key > Button::RightSuper) throw std::invalid_argument{std::string{buttonName(key)} + " is not a key"};
#ifdef __EMSCRIPTEN__
    return emscripten_run_script_int(("keysHeard.has('" + std::string{buttonName(key)} + "')").c_str()) != 0;
#else
    const bool modifier = key >= Button::LeftCtrl;
    const int steps = static_cast<int>(key) - static_cast<int>(modifier ? Button::LeftCtrl : Button::A);
    return SDL_GetKeyboardState(nullptr)[(modifier ? SDL_SCANCODE_LCTRL : SDL_SCANCODE_A) + steps];
#endif
}

}  // namespace

EngineConfig RealKeys::configured(EngineConfig config) {
    config.display = DisplayKind::Window;
    config.clock = &clock_;
    config.enhancements.windowScale = 2;
    config.enhancements.vsync = false;
    config.interpolation = false;
    config.debugKeys = false;
    return config;
}

void RealKeys::attach(GameEngine& engine) {
    engine_ = &engine;
    engine.timestep().setFrameLimit(engine.config().tickRate);
    ask("window", engine.config().title);
    look("start");
}

void RealKeys::set(Button key, bool down) {
    if (isDown(key) == down) return;
    ask(down ? "down" : "up", buttonName(key));
    pollUntil([&] { return isDown(key) == down; }, buttonName(key));
}

void RealKeys::look(std::string_view name) {
    ask("look", name);
    // A key that the game does not use.
    set(Button::F8, true);
    set(Button::F8, false);
}

void RealKeys::finish() { ask("done"); }

void RealKeys::pollUntil(const std::function<bool()>& condition, std::string_view what) {
    using namespace std::chrono_literals;
    Clock& clock = Clock::system();
    const auto deadline = clock.now() + 2min;
    while (!condition()) {
        if (clock.now() > deadline) throw std::runtime_error{"no event came for " + std::string{what}};
        clock.sleepUntil(clock.now() + 1ms);
        engine_->handleEvents();
    }
    // In a browser, the page hears of a key before the engine has polled for it.
    engine_->handleEvents();
}

}  // namespace weft::test
