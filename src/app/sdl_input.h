#pragma once

#include <SDL3/SDL_events.h>
#include <weft/input.h>

#include <memory>

#include "backends/sdl_system.h"
#include "core/environment.h"

namespace weft::detail {

/// What an event means depends on these.
struct SdlWindowFacts {
    /// The window's pixels to a unit.
    Point density{1, 1};
    PixelSize pixels{};
    /// The player is in another engine's window, so here the gamepads are at rest.
    bool gamepadsElsewhere = false;
};

/// Turns SDL's keyboard, mouse, finger and gamepad events into Weft's. A new gamepad goes to the first player who has
/// none.
class SdlInput {
public:
    /// Connects the gamepads that are there already.
    explicit SdlInput(Input& input);

    void translate(const SDL_Event& event, const SdlWindowFacts& window);
    /// False if no gamepad can.
    bool rumble(const RumbleOptions& options);

private:
    struct CloseGamepad {
        void operator()(SDL_Gamepad* gamepad) const { SDL_CloseGamepad(gamepad); }
    };

    /// The player who has that gamepad; for 0, the first who has none.
    std::optional<int> playerOf(SDL_JoystickID id) const;
    void translateMouse(const SDL_Event& event, Point density);
    void translateGamepad(const SDL_Event& event, bool atRest);
    void connect(SDL_JoystickID id);

    Input& input_;
    /// For trying a game's touch controls on a desktop.
    bool mouseIsFinger_ = environment("WEFT_TOUCH") == "mouse";
    SdlSubsystem subsystem_{SDL_INIT_GAMEPAD};
    std::array<std::unique_ptr<SDL_Gamepad, CloseGamepad>, maxPlayers> gamepads_;
};

}  // namespace weft::detail
