#include "app/terminal/key_holds.h"

namespace weft::detail::terminal {
namespace {

/// A key that arrives again within this is repeating, and is let go this long after its last repeat.
constexpr double repeatGap = 0.1;
/// A tap on a direction is a small step; a tap on any other key is long enough for a full jump.
constexpr double directionHold = 0.15;
constexpr double otherHold = 0.3;
/// About as long as a jump.
constexpr double carry = 0.7;

struct Direction {
    Button key;
    IntPoint way;
};

constexpr Direction directions[] = {
    {Button::Left, {-1, 0}}, {Button::Right, {1, 0}}, {Button::Up, {0, -1}}, {Button::Down, {0, 1}},
    {Button::A, {-1, 0}},    {Button::D, {1, 0}},     {Button::W, {0, -1}},  {Button::S, {0, 1}},
};

}  // namespace

void KeyHolds::keyArrived(Button key, double now, Input& input) {
    expire(now, input);
    const Direction* direction = std::ranges::find(directions, key, &Direction::key);
    const bool isDirection = direction != std::end(directions);
    for (const auto& [other, way] : directions) {
        Hold& held = holdOf(other);
        if (other == key || !held.down) continue;
        if (isDirection && way == -direction->way) {
            release(other, input);
        } else if (held.repeating || way.x != 0) {
            held.until = std::max(held.until, now + carry);
        }
    }

    Hold& hold = holdOf(key);
    const bool repeating = hold.down && now - hold.arrived <= repeatGap;
    if (!repeating) {
        release(key, input);
        input.apply(ButtonEvent{key, 1});
    }
    hold = {true, repeating, now, now + (repeating ? repeatGap : isDirection ? directionHold : otherHold)};
}

void KeyHolds::expire(double now, Input& input) {
    for (std::size_t i = 0; i < holds_.size(); ++i) {
        if (now > holds_[i].until) release(static_cast<Button>(i), input);
    }
}

void KeyHolds::release(Button key, Input& input) {
    if (!holdOf(key).down) return;
    holdOf(key) = {};
    input.apply(ButtonEvent{key, 0});
}

}  // namespace weft::detail::terminal
