#pragma once

#include <SDL3/SDL_gamepad.h>

#include <utility>

namespace weft::test {

/// Plugged in while it lives. SDL's gamepad subsystem must be running.
class VirtualGamepad {
public:
    VirtualGamepad() {
        SDL_VirtualJoystickDesc pad;
        SDL_INIT_INTERFACE(&pad);
        pad.type = SDL_JOYSTICK_TYPE_GAMEPAD;
        pad.naxes = SDL_GAMEPAD_AXIS_COUNT;
        pad.nbuttons = SDL_GAMEPAD_BUTTON_DPAD_RIGHT + 1;
        pad.userdata = this;
        pad.Rumble = [](void* self, Uint16 low, Uint16 high) {
            static_cast<VirtualGamepad*>(self)->motors = {low, high};
            return true;
        };
        id_ = SDL_AttachVirtualJoystick(&pad);
    }
    ~VirtualGamepad() { SDL_DetachVirtualJoystick(id_); }
    VirtualGamepad(const VirtualGamepad&) = delete;
    VirtualGamepad& operator=(const VirtualGamepad&) = delete;

    /// Null until an engine has opened it.
    SDL_Joystick* joystick() const { return SDL_GetJoystickFromID(id_); }

    /// Low and high, from 0 to 65,535.
    std::pair<int, int> motors{};

private:
    SDL_JoystickID id_;
};

}  // namespace weft::test
