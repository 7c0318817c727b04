#include "app/sdl_input.h"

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

}  // namespace

SdlInput::SdlInput(Input& input) : input_{input} {
    // SDL announces each gamepad once, and an earlier engine may have heard that.
    int count = 0;
    const std::unique_ptr<SDL_JoystickID[], void (*)(void*)> present{SDL_GetGamepads(&count), SDL_free};
    for (int i = 0; i < count; ++i) connect(present[i]);
}

void SdlInput::translate(const SDL_Event& event, const SdlWindowFacts& window) {
    const auto moveMouse = [&](float x, float y) {
        input_.apply(MouseEvent{{x * window.density.x, y * window.density.y}, true});
    };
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
    case SDL_EVENT_MOUSE_MOTION: moveMouse(event.motion.x, event.motion.y); break;
    case SDL_EVENT_MOUSE_BUTTON_DOWN:
    case SDL_EVENT_MOUSE_BUTTON_UP:
        moveMouse(event.button.x, event.button.y);
        applyButton(input_, event.button.button, SDL_BUTTON_LEFT, SDL_BUTTON_X2, Button::MouseLeft, event.button.down);
        break;
    case SDL_EVENT_MOUSE_WHEEL: input_.apply(WheelEvent{{event.wheel.x, event.wheel.y}}); break;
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
