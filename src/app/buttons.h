#pragma once

#include <weft/button.h>

namespace weft {

/// The button `steps` places after `first`. Keys are in USB HID order, and gamepad buttons in SDL's.
constexpr Button buttonAfter(Button first, int steps) { return static_cast<Button>(static_cast<int>(first) + steps); }
/// How many places `button` comes after `first`.
constexpr int stepsFrom(Button first, Button button) { return static_cast<int>(button) - static_cast<int>(first); }

/// Throws std::invalid_argument for a value that is no enumerator.
void checkButton(Button button);

}  // namespace weft
