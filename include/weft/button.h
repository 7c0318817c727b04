// Library: weft::app
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace weft {

/// Anything that a player can press. A key is named for its place on a US keyboard, so W, A, S and D make the same
/// shape on every layout; a gamepad's face buttons are named for their places too.
enum class Button : std::uint8_t {
    // clang-format off
    A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z,
    Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9, Digit0,
    Enter, Escape, Backspace, Tab, Space, Minus, Equals, LeftBracket, RightBracket, Backslash, IsoHash,
    Semicolon, Apostrophe, Grave, Comma, Period, Slash, CapsLock,
    F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12,
    PrintScreen, ScrollLock, Pause, Insert, Home, PageUp, Delete, End, PageDown, Right, Left, Down, Up,
    NumLock, KeypadDivide, KeypadMultiply, KeypadMinus, KeypadPlus, KeypadEnter,
    Keypad1, Keypad2, Keypad3, Keypad4, Keypad5, Keypad6, Keypad7, Keypad8, Keypad9, Keypad0, KeypadPeriod,
    IsoBackslash, Menu,
    LeftCtrl, LeftShift, LeftAlt, LeftSuper, RightCtrl, RightShift, RightAlt, RightSuper,

    MouseLeft, MouseMiddle, MouseRight, MouseBack, MouseForward,

    PadSouth, PadEast, PadWest, PadNorth, PadBack, PadGuide, PadStart, PadLeftStick, PadRightStick,
    PadLeftShoulder, PadRightShoulder, PadUp, PadDown, PadLeft, PadRight,
    // These have values between 0 and 1.
    PadLeftStickLeft, PadLeftStickRight, PadLeftStickUp, PadLeftStickDown,
    PadRightStickLeft, PadRightStickRight, PadRightStickUp, PadRightStickDown,
    PadLeftTrigger, PadRightTrigger,
    // clang-format on
};

inline constexpr int buttonCount = static_cast<int>(Button::PadRightTrigger) + 1;

constexpr bool isGamepadButton(Button button) { return button >= Button::PadSouth; }

/// The enumerator's name, such as "Space". Settings files hold these. Throws std::invalid_argument if it has none.
std::string_view buttonName(Button button);
/// The reverse of `buttonName`, in any letter case.
std::optional<Button> parseButton(std::string_view name);

}  // namespace weft
