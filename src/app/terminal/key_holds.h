#pragma once

#include <weft/input.h>

namespace weft::detail::terminal {

/// Guesses when keys come up, for a terminal that sends only presses and their auto-repeats. Times are in seconds.
///
/// Pressing a second key ends the first one's repeats even if it is still down, so a direction is carried through the
/// next key's press: run and jump makes a running jump. The opposite direction cancels it at once.
class KeyHolds {
public:
    void keyArrived(Button key, double now, Input& input);
    /// Releases the keys whose time is up.
    void expire(double now, Input& input);

private:
    struct Hold {
        bool down = false;
        bool repeating = false;
        double arrived = 0;
        double until = 0;
    };

    Hold& holdOf(Button key) { return holds_[static_cast<int>(key)]; }
    void release(Button key, Input& input);

    std::array<Hold, static_cast<int>(Button::MouseLeft)> holds_{};
};

}  // namespace weft::detail::terminal
