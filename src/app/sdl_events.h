// SDL has one event queue for the whole process. Whichever engine reads it hands each event to the window that it is
// for.
#pragma once

#include <SDL3/SDL_events.h>

#include <thread>

#include "backends/sdl_system.h"

namespace weft::detail {

/// One window's share of the queue. While there is any, SIGINT and SIGTERM arrive as SDL_EVENT_QUIT, and the screen
/// saver is held off.
class SdlListener {
public:
    /// Keeps `video` running. Throws std::logic_error if there is one on another thread: SDL serves all its windows
    /// from one.
    explicit SdlListener(SdlSubsystem video);
    SdlListener(const SdlListener&) = delete;
    SdlListener& operator=(const SdlListener&) = delete;

    /// Empties the queue into every listener.
    static void dispatch();

protected:
    ~SdlListener();

    /// Gets the events of the window `windowId`, and those of no window.
    virtual void handle(const SDL_Event& event) = 0;
    /// Whether another listener's window has the keyboard.
    bool anotherHasFocus() const;

    SDL_WindowID windowId = 0;

private:
    SdlSubsystem video_;
    std::thread::id thread_ = std::this_thread::get_id();
};

}  // namespace weft::detail
