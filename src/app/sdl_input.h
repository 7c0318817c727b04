#pragma once

#include <SDL3/SDL_events.h>
#include <weft/input.h>

#include <memory>

namespace weft::detail {

/// Keeps one of SDL's subsystems running. It may have failed to start.
class SdlSubsystem {
public:
    explicit SdlSubsystem(std::uint32_t flags);
    ~SdlSubsystem();
    SdlSubsystem(const SdlSubsystem&) = delete;
    SdlSubsystem& operator=(const SdlSubsystem&) = delete;

    explicit operator bool() const { return started_ != 0; }

private:
    std::uint32_t started_;
};

/// Turns SDL's keyboard, mouse and gamepad events into Weft's. A new gamepad goes to the first player who has none.
class SdlInput {
public:
    SdlInput();

    /// `density` is the window's pixels to a unit.
    void translate(const SDL_Event& event, Point density, Input& input);

private:
    struct CloseGamepad {
        void operator()(SDL_Gamepad* gamepad) const { SDL_CloseGamepad(gamepad); }
    };

    /// The player who has that gamepad; for 0, the first who has none.
    std::optional<int> playerOf(SDL_JoystickID id) const;
    void translateGamepad(const SDL_Event& event, Input& input);
    void connect(SDL_JoystickID id, Input& input);

    SdlSubsystem subsystem_;
    std::array<std::unique_ptr<SDL_Gamepad, CloseGamepad>, maxPlayers> gamepads_;
};

}  // namespace weft::detail
