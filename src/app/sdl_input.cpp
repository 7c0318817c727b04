#include "app/sdl_input.h"

#include <SDL3/SDL_loadso.h>

#include "app/buttons.h"

namespace weft::detail {
namespace {

static_assert(buttonAfter(Button::A, SDL_SCANCODE_APPLICATION - SDL_SCANCODE_A) == Button::Menu);
static_assert(buttonAfter(Button::PadSouth, SDL_GAMEPAD_BUTTON_DPAD_RIGHT) == Button::PadRight);

/// Applies the button that is `code`'s distance from `firstCode` after `first`, if `code` is in range.
void applyButton(Input& input, int code, int firstCode, int lastCode, Button first, bool down, int player = 0) {
    if (code < firstCode || code > lastCode) return;
    input.apply(ButtonEvent{buttonAfter(first, code - firstCode), down ? 1.0F : 0.0F, player});
}

void applyAxis(Input& input, int axis, int position, int player) {
    const float value = std::max(-1.0F, static_cast<float>(position) / SDL_JOYSTICK_AXIS_MAX);
    if (axis >= SDL_GAMEPAD_AXIS_LEFT_TRIGGER) {
        const bool left = axis == SDL_GAMEPAD_AXIS_LEFT_TRIGGER;
        input.apply(
            ButtonEvent{left ? Button::PadLeftTrigger : Button::PadRightTrigger, std::max(0.0F, value), player});
        return;
    }
    const Button negative = buttonAfter(Button::PadLeftStickLeft, axis * 2);
    input.apply(ButtonEvent{negative, std::max(0.0F, -value), player});
    input.apply(ButtonEvent{buttonAfter(negative, 1), std::max(0.0F, value), player});
}

void applyFinger(Input& input, const SDL_TouchFingerEvent& event, TouchPhase phase, PixelSize window) {
    // A trackpad's fingers are not on the picture, and a pen is the mouse.
    if (event.touchID == SDL_PEN_TOUCHID || SDL_GetTouchDeviceType(event.touchID) > SDL_TOUCH_DEVICE_DIRECT) return;
    // Each screen numbers its own fingers.
    const std::uint64_t finger = event.touchID * 0x9e3779b97f4a7c15 + event.fingerID;
    const bool actsAsMouse =
        event.touchID != SDL_MOUSE_TOUCHID && SDL_GetHintBoolean(SDL_HINT_TOUCH_MOUSE_EVENTS, true);
    input.applyTouch({phase, finger, {1.0 * event.x * window.width, 1.0 * event.y * window.height}, true, actsAsMouse});
}

}  // namespace

SdlInput::SdlInput(Input& input) : input_{input} {
#ifdef _WIN32
    // SDL unloads this when it is done with gamepads. Wine's has a thread that may still be running, and then crashes.
    [[maybe_unused]] static const SDL_SharedObject* const keptLoaded = SDL_LoadObject("xinput1_4.dll");
#endif
    // SDL announces each gamepad once, and an earlier engine may have heard that.
    int count = 0;
    const std::unique_ptr<SDL_JoystickID[], void (*)(void*)> present{SDL_GetGamepads(&count), SDL_free};
    for (int i = 0; i < count; ++i) connect(present[i]);
}

void SdlInput::translate(const SDL_Event& event, const SdlWindowFacts& window) {
    switch (event.type) {
    case SDL_EVENT_KEY_DOWN:
    case SDL_EVENT_KEY_UP:
        applyButton(input_, event.key.scancode, SDL_SCANCODE_A, SDL_SCANCODE_APPLICATION, Button::A, event.key.down);
        applyButton(input_, event.key.scancode, SDL_SCANCODE_LCTRL, SDL_SCANCODE_RGUI, Button::LeftCtrl,
                    event.key.down);
        break;
    case SDL_EVENT_TEXT_INPUT:
        for (const char* next = event.text.text; *next != 0;) input_.apply(TextEvent{SDL_StepUTF8(&next, nullptr)});
        break;
    case SDL_EVENT_MOUSE_MOTION:
    case SDL_EVENT_MOUSE_BUTTON_DOWN:
    case SDL_EVENT_MOUSE_BUTTON_UP: translateMouse(event, window.density); break;
    case SDL_EVENT_MOUSE_WHEEL: input_.apply(WheelEvent{{event.wheel.x, event.wheel.y}}); break;
    case SDL_EVENT_FINGER_DOWN: applyFinger(input_, event.tfinger, TouchPhase::Down, window.pixels); break;
    case SDL_EVENT_FINGER_MOTION: applyFinger(input_, event.tfinger, TouchPhase::Moved, window.pixels); break;
    case SDL_EVENT_FINGER_UP: applyFinger(input_, event.tfinger, TouchPhase::Up, window.pixels); break;
    case SDL_EVENT_FINGER_CANCELED: applyFinger(input_, event.tfinger, TouchPhase::Canceled, window.pixels); break;
    case SDL_EVENT_WINDOW_MOUSE_LEAVE: input_.apply(MouseLeftWindowEvent{}); break;
    case SDL_EVENT_WINDOW_FOCUS_LOST: input_.apply(FocusLostEvent{}); break;
    case SDL_EVENT_GAMEPAD_ADDED: connect(event.gdevice.which); break;
    case SDL_EVENT_GAMEPAD_REMOVED:
    case SDL_EVENT_GAMEPAD_BUTTON_DOWN:
    case SDL_EVENT_GAMEPAD_BUTTON_UP:
    case SDL_EVENT_GAMEPAD_AXIS_MOTION: translateGamepad(event, window.gamepadsElsewhere); break;
    default: break;
    }
}

void SdlInput::translateMouse(const SDL_Event& event, Point density) {
    const bool motion = event.type == SDL_EVENT_MOUSE_MOTION;
    // Input makes a finger the mouse by itself, since SDL would do so for one on the touch controls too.
    if ((motion ? event.motion.which : event.button.which) == SDL_TOUCH_MOUSEID) return;
    const Point at{(motion ? event.motion.x : event.button.x) * density.x,
                   (motion ? event.motion.y : event.button.y) * density.y};
    if (mouseIsFinger_ && (motion || event.button.button == SDL_BUTTON_LEFT)) {
        const TouchPhase phase = motion ? TouchPhase::Moved : event.button.down ? TouchPhase::Down : TouchPhase::Up;
        return input_.applyTouch({phase, SDL_MOUSE_TOUCHID, at, true});
    }
    input_.apply(MouseEvent{at, true});
    if (motion) return;
    applyButton(input_, event.button.button, SDL_BUTTON_LEFT, SDL_BUTTON_X2, Button::MouseLeft, event.button.down);
}

bool SdlInput::rumble(const RumbleOptions& options) {
    const auto milliseconds = static_cast<Uint32>(std::ceil(options.seconds * 1000));
    // To SDL, no time means for ever.
    const auto speed = [&](float share) {
        return static_cast<Uint16>(milliseconds > 0 ? std::lround(share * 0xffff) : 0);
    };
    bool any = false;
    for (int player = 0; player < maxPlayers; ++player) {
        if (!gamepads_[player] || (options.player != anyPlayer && options.player != player)) continue;
        any |= SDL_RumbleGamepad(gamepads_[player].get(), speed(options.low), speed(options.high), milliseconds);
    }
    return any;
}

std::optional<int> SdlInput::playerOf(SDL_JoystickID id) const {
    for (int player = 0; player < maxPlayers; ++player) {
        if ((gamepads_[player] ? SDL_GetGamepadID(gamepads_[player].get()) : 0) == id) return player;
    }
    return std::nullopt;
}

void SdlInput::connect(SDL_JoystickID id) {
    const std::optional<int> player = playerOf(0);
    if (!player || playerOf(id)) return;
    gamepads_[*player].reset(SDL_OpenGamepad(id));
    if (!gamepads_[*player]) return;
    SDL_SetGamepadPlayerIndex(gamepads_[*player].get(), *player);
    input_.apply(GamepadEvent{*player, true});
}

void SdlInput::translateGamepad(const SDL_Event& event, bool atRest) {
    // Every gamepad event starts as a device event does.
    const std::optional<int> player = playerOf(event.gdevice.which);
    if (!player) return;
    if (event.type == SDL_EVENT_GAMEPAD_REMOVED) {
        gamepads_[*player].reset();
        input_.apply(GamepadEvent{*player, false});
    } else if (event.type == SDL_EVENT_GAMEPAD_AXIS_MOTION) {
        applyAxis(input_, event.gaxis.axis, atRest ? 0 : event.gaxis.value, *player);
    } else {
        applyButton(input_, event.gbutton.button, SDL_GAMEPAD_BUTTON_SOUTH, SDL_GAMEPAD_BUTTON_DPAD_RIGHT,
                    Button::PadSouth, event.gbutton.down && !atRest, *player);
    }
}

}  // namespace weft::detail
