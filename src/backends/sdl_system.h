// What the GPU back end and the engine's window share of SDL. Its subsystems and hints belong to the whole process, and
// SDL does not guard them. Neither library links the other, so this is all inline.
#pragma once

#include <SDL3/SDL_hints.h>
#include <SDL3/SDL_init.h>

#include <utility>

#include "core/environment.h"

namespace weft::detail {

/// Gives a hint a value for one scope, unless the game or the user has chosen one. A null `value` sets nothing.
class ScopedHint {
public:
    ScopedHint(const char* name, const char* value)
        : name_{value != nullptr && SDL_GetHint(name) == nullptr ? name : nullptr} {
        if (name_ != nullptr) SDL_SetHint(name_, value);
    }
    ~ScopedHint() {
        if (name_ != nullptr) SDL_ResetHint(name_);
    }
    ScopedHint(const ScopedHint&) = delete;
    ScopedHint& operator=(const ScopedHint&) = delete;

private:
    /// So that no other thread of Weft's sees the hint.
    std::lock_guard<std::recursive_mutex> lock_{processMutex()};
    const char* name_;
};

/// Keeps one of SDL's subsystems running. It may have failed to start.
class SdlSubsystem {
public:
    SdlSubsystem() = default;
    explicit SdlSubsystem(SDL_InitFlags flags) {
        // These two would last until SDL's last user has gone, and only a window wants them. It sees to them itself.
        const ScopedHint signals{SDL_HINT_NO_SIGNAL_HANDLERS, "1"};
        const ScopedHint screenSaver{SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1"};
        if (SDL_InitSubSystem(flags)) started_ = flags;
    }
    ~SdlSubsystem() {
        if (started_ == 0) return;
        const std::lock_guard lock{processMutex()};
        SDL_QuitSubSystem(started_);
    }
    SdlSubsystem(SdlSubsystem&& other) noexcept : started_{std::exchange(other.started_, 0)} {}
    SdlSubsystem& operator=(SdlSubsystem&& other) noexcept {
        std::swap(started_, other.started_);
        return *this;
    }

    explicit operator bool() const { return started_ != 0; }

private:
    SDL_InitFlags started_ = 0;
};

/// Starts the video driver that a window would use.
inline SdlSubsystem startDesktopVideo() {
#ifdef SDL_PLATFORM_LINUX
    // Probing for Wayland outside a login session prints an error of its own.
    const bool wayland = !environment("XDG_RUNTIME_DIR").empty() || !environment("WAYLAND_DISPLAY").empty();
    const ScopedHint driver{SDL_HINT_VIDEO_DRIVER, wayland ? nullptr : "x11,kmsdrm"};
#endif
    return SdlSubsystem{SDL_INIT_VIDEO};
}

}  // namespace weft::detail
