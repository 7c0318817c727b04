// A d-pad or a stick, and buttons, on the screen: a game that uses actions can then be played on a phone.
// Library: weft::app
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace weft {

class GameEngine;

/// What the left thumb gets. It works the actions "left", "right", "up" and "down".
enum class TouchDirections : std::uint8_t {
    None,
    /// Eight ways, each on or off.
    DPad,
    /// Any way, with values between 0 and 1.
    Stick,
};

struct TouchButton {
    std::string action{};
    /// In the built-in font; the action's name if left out.
    std::string label{};

    friend bool operator==(const TouchButton&, const TouchButton&) = default;
};

struct TouchControls {
    TouchDirections directions = TouchDirections::DPad;
    /// Up to six, under the right thumb. The first is the easiest to reach.
    std::vector<TouchButton> buttons{};
    /// Up to four small ones, from the top right corner leftward, for such as "pause".
    std::vector<TouchButton> menuButtons{};
    /// Multiplies their size, from 0.25 to 4. They follow the display scale, and shrink to fit the window.
    float size = 1;
    /// From 0 to 1.
    float opacity = 0.7F;

    friend bool operator==(const TouchControls&, const TouchControls&) = default;
};

/// Gives player 0 these controls, in place of any others. They show while `Input::usingTouch` is true. Throws
/// std::invalid_argument for an action that is not defined, too many buttons or a number out of range.
void setTouchControls(GameEngine& engine, const TouchControls& controls);

}  // namespace weft
