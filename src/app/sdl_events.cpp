#include "app/sdl_events.h"

#include <algorithm>
#include <atomic>
#include <csignal>
#include <stdexcept>
#include <vector>

namespace weft::detail {
namespace {

/// Only the windows' thread changes it. Never destroyed, since an engine may be a global.
std::vector<SdlListener*>& listeners() {
    static auto& all = *new std::vector<SdlListener*>;
    return all;
}

std::atomic<bool> quitSignalled;
bool heldOffScreenSaver;

void onQuitSignal(int) { quitSignalled = true; }

using SignalHandler = void (*)(int);

SignalHandler handlerOf(int signal) {
#ifdef _WIN32
    const SignalHandler handler = std::signal(signal, SIG_DFL);
    std::signal(signal, handler);
    return handler;
#else
    struct sigaction action{};
    sigaction(signal, nullptr, &action);
    return action.sa_handler;
#endif
}

/// Leaves any handler but `from` alone.
void replaceQuitHandlers(SignalHandler from, SignalHandler to) {
    for (const int signal : {SIGINT, SIGTERM}) {
        if (handlerOf(signal) == from) std::signal(signal, to);
    }
}

/// 0 if it is for none. SDL_GetWindowFromEvent would say that of a window that has since closed, too.
SDL_WindowID windowIdOf(const SDL_Event& event) {
    if (event.type >= SDL_EVENT_WINDOW_FIRST && event.type <= SDL_EVENT_WINDOW_LAST) return event.window.windowID;
    switch (event.type) {
    case SDL_EVENT_KEY_DOWN:
    case SDL_EVENT_KEY_UP: return event.key.windowID;
    case SDL_EVENT_TEXT_INPUT: return event.text.windowID;
    case SDL_EVENT_MOUSE_MOTION: return event.motion.windowID;
    case SDL_EVENT_MOUSE_BUTTON_DOWN:
    case SDL_EVENT_MOUSE_BUTTON_UP: return event.button.windowID;
    case SDL_EVENT_MOUSE_WHEEL: return event.wheel.windowID;
    case SDL_EVENT_FINGER_DOWN:
    case SDL_EVENT_FINGER_MOTION:
    case SDL_EVENT_FINGER_UP:
    case SDL_EVENT_FINGER_CANCELED: return event.tfinger.windowID;
    default: return 0;
    }
}

}  // namespace

SdlListener::SdlListener(SdlSubsystem video) : video_{std::move(video)} {
    const std::lock_guard lock{processMutex()};
    if (!listeners().empty() && listeners().front()->thread_ != thread_) {
        throw std::logic_error{"another thread has an engine with a window; open every window on the main thread"};
    }
    listeners().push_back(this);
    if (listeners().size() > 1) return;
    quitSignalled = false;
    if (!SDL_GetHintBoolean(SDL_HINT_NO_SIGNAL_HANDLERS, false)) replaceQuitHandlers(SIG_DFL, onQuitSignal);
    heldOffScreenSaver = !SDL_GetHintBoolean(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, false) && SDL_ScreenSaverEnabled();
    if (heldOffScreenSaver) SDL_DisableScreenSaver();
}

SdlListener::~SdlListener() {
    const std::lock_guard lock{processMutex()};
    std::erase(listeners(), this);
    if (!listeners().empty()) return;
    replaceQuitHandlers(onQuitSignal, SIG_DFL);
    if (heldOffScreenSaver) SDL_EnableScreenSaver();
}

void SdlListener::dispatch() {
    const auto deliver = [](const SDL_Event& event) {
        const SDL_WindowID id = windowIdOf(event);
        for (SdlListener* listener : listeners()) {
            if (id == 0 || id == listener->windowId) listener->handle(event);
        }
    };
    bool windowClosing = false;
    for (SDL_Event event; SDL_PollEvent(&event);) {
        // SDL follows the closing of its last visible window with a quit, which must not reach one that is minimised.
        if (event.type != SDL_EVENT_QUIT || !windowClosing) deliver(event);
        windowClosing = event.type == SDL_EVENT_WINDOW_CLOSE_REQUESTED;
    }
    if (quitSignalled.exchange(false)) deliver({.type = SDL_EVENT_QUIT});
}

bool SdlListener::anotherHasFocus() const {
    SDL_Window* const focused = SDL_GetKeyboardFocus();
    const SDL_WindowID id = focused != nullptr ? SDL_GetWindowID(focused) : windowId;
    return id != windowId && std::ranges::count(listeners(), id, &SdlListener::windowId) > 0;
}

}  // namespace weft::detail
