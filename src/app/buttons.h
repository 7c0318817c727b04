#pragma once

#include <weft/button.h>

namespace weft::detail {

/// The button `steps` places after `first`. Keys are in USB HID order, and gamepad buttons in SDL's.
constexpr Button buttonAfter(Button first, int steps) { return static_cast<Button>(static_cast<int>(first) + steps); }

/// Throws std::invalid_argument for a value that is no enumerator.
void checkButton(Button button);
/// Returns `player`. Throws std::invalid_argument if there is none of that number.
int checkedPlayer(int player);

}  // namespace weft::detail
