// Where the touch controls lie, and what a finger at a place presses. All is in the window's real pixels.
#pragma once

#include <weft/geometry.h>
#include <weft/touch_controls.h>

namespace weft::detail {

inline constexpr std::size_t mostTouchButtons = 6, mostTouchMenuButtons = 4;

struct TouchDisc {
    IntPoint center{};
    int radius = 0;

    /// A thumb hides what it is aiming at, so this reaches past the rim. One between two buttons presses both.
    bool reaches(Point finger) const;
    /// From the centre to `finger`, in radii.
    Vec2 offsetTo(Point finger) const;
};

struct TouchLayout {
    /// It has no radius if there is none.
    TouchDisc directions{};
    /// The buttons, then the menu buttons.
    std::vector<TouchDisc> buttons{};
    /// Pixels to a unit, which is about a CSS pixel.
    double unit = 1;
};

TouchLayout layOutTouchControls(const TouchControls& controls, IntRect area, double displayScale);

/// What a finger `offset` radii from the centre does to "right" less "left", and "down" less "up".
Vec2 dPadDirection(Vec2 offset);
/// The same for a stick, before the dead zone; no longer than 1.
Vec2 stickTilt(Vec2 offset);
/// How far a stick's knob moves, in radii.
inline constexpr float stickTravel = 0.6F;

}  // namespace weft::detail
