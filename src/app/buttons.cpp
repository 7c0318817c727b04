#include "app/buttons.h"

#include <weft/input.h>

#include <iterator>
#include <stdexcept>

#include "core/text.h"

namespace weft {

using namespace detail;

namespace {

// Saved bindings hold these names, so none may ever change.
// clang-format off
constexpr std::string_view names[] = {
    "A", "B", "C", "D", "E", "F", "G", "H", "I", "J", "K", "L", "M", "N", "O", "P", "Q", "R", "S", "T", "U", "V", "W",
    "X", "Y", "Z", "Digit1", "Digit2", "Digit3", "Digit4", "Digit5", "Digit6", "Digit7", "Digit8", "Digit9", "Digit0",
    "Enter", "Escape", "Backspace", "Tab", "Space", "Minus", "Equals", "LeftBracket", "RightBracket", "Backslash",
    "IsoHash", "Semicolon", "Apostrophe", "Grave", "Comma", "Period", "Slash", "CapsLock",
    "F1", "F2", "F3", "F4", "F5", "F6", "F7", "F8", "F9", "F10", "F11", "F12",
    "PrintScreen", "ScrollLock", "Pause", "Insert", "Home", "PageUp", "Delete", "End", "PageDown",
    "Right", "Left", "Down", "Up", "NumLock", "KeypadDivide", "KeypadMultiply", "KeypadMinus", "KeypadPlus",
    "KeypadEnter", "Keypad1", "Keypad2", "Keypad3", "Keypad4", "Keypad5", "Keypad6", "Keypad7", "Keypad8", "Keypad9",
    "Keypad0", "KeypadPeriod", "IsoBackslash", "Menu",
    "LeftCtrl", "LeftShift", "LeftAlt", "LeftSuper", "RightCtrl", "RightShift", "RightAlt", "RightSuper",
    "MouseLeft", "MouseMiddle", "MouseRight", "MouseBack", "MouseForward",
    "PadSouth", "PadEast", "PadWest", "PadNorth", "PadBack", "PadGuide", "PadStart", "PadLeftStick", "PadRightStick",
    "PadLeftShoulder", "PadRightShoulder", "PadUp", "PadDown", "PadLeft", "PadRight",
    "PadLeftStickLeft", "PadLeftStickRight", "PadLeftStickUp", "PadLeftStickDown",
    "PadRightStickLeft", "PadRightStickRight", "PadRightStickUp", "PadRightStickDown",
    "PadLeftTrigger", "PadRightTrigger",
};
// clang-format on
static_assert(std::size(names) == buttonCount);

}  // namespace

void detail::checkButton(Button button) {
    if (button > Button::PadRightTrigger) fail<std::invalid_argument>(static_cast<int>(button), " is not a Button");
}

int detail::checkedPlayer(int player) {
    if (player < 0 || player >= maxPlayers) {
        fail<std::invalid_argument>("there is no player ", player, "; they are 0 to ", maxPlayers - 1);
    }
    return player;
}

std::string_view buttonName(Button button) {
    checkButton(button);
    return names[static_cast<int>(button)];
}

std::optional<Button> parseButton(std::string_view name) {
    for (int i = 0; i < buttonCount; ++i) {
        if (sameIgnoringCase(name, names[i])) return static_cast<Button>(i);
    }
    return std::nullopt;
}

}  // namespace weft
