#include "app/touch/layout.h"

#include <algorithm>
#include <cmath>
#include <span>

namespace weft::detail {
namespace {

// In units. On a phone, a button is 10 mm across.
constexpr double edgeGap = 20, directionsRadius = 68, buttonRadius = 32, menuRadius = 20, menuPitch = 54;
/// Between groups: more than the reach of both.
constexpr double groupGap = 32;
/// In radii.
constexpr double fingerReach = 1.3;

/// The buttons' centres, in order. Neighbours are 76 apart, so that their reaches just overlap.
std::span<const Point> buttonPlaces(std::size_t count) {
    static constexpr Point pair[] = {{33, -19}, {-33, 19}};
    static constexpr Point triangle[] = {{30, 38}, {-44, 20}, {8, -35}};
    static constexpr Point diamond[] = {{0, 54}, {54, 0}, {-54, 0}, {0, -54}};
    static constexpr Point rows[] = {{74, 20}, {0, 38}, {-74, 56}, {74, -56}, {0, -38}, {-74, -20}};
    if (count == 3) return triangle;
    if (count == 4) return diamond;
    return {count < 3 ? pair : rows, count};
}

Rect boundsOfButtons(std::span<const Point> places) {
    Rect bounds;
    for (const Point place : places) bounds = bounds.united(Rect{place.x, place.y, 0, 0}.grown(buttonRadius));
    return bounds;
}

}  // namespace

Vec2 TouchDisc::offsetTo(Point finger) const {
    // Bounded, so that any finite place has a length as floats.
    const auto along = [&](double pixels) { return std::clamp(pixels / std::max(radius, 1), -1e9, 1e9); };
    return {along(finger.x - center.x), along(finger.y - center.y)};
}

bool TouchDisc::reaches(Point finger) const { return radius > 0 && offsetTo(finger).length() <= fingerReach; }

TouchLayout layOutTouchControls(const TouchControls& controls, IntRect area, double displayScale) {
    const std::span places = buttonPlaces(controls.buttons.size());
    const Rect group = boundsOfButtons(places);
    const double directionsSide = controls.directions == TouchDirections::None ? 0 : 2 * directionsRadius;
    const double thumbsHeight = std::max(2 * directionsRadius, group.height);
    const auto menuCount = static_cast<double>(controls.menuButtons.size());
    const double width = 2 * edgeGap + std::max(directionsSide + groupGap + group.width, menuCount * menuPitch);
    const double height = 2 * edgeGap + thumbsHeight + (menuCount > 0 ? groupGap + 2 * menuRadius : 0);

    TouchLayout layout{.unit = std::min({displayScale * controls.size, area.width / width, area.height / height})};
    const auto disc = [&](IntPoint corner, Point from, double radius) {
        const auto pixels = [&](double units) { return static_cast<int>(std::lround(units * layout.unit)); };
        return TouchDisc{corner + IntPoint{pixels(from.x), pixels(from.y)}, std::max(1, pixels(radius))};
    };
    const double middle = -edgeGap - thumbsHeight / 2;
    if (directionsSide > 0) {
        layout.directions = disc({area.x, area.bottom()}, {edgeGap + directionsRadius, middle}, directionsRadius);
    }
    for (const Point place : places) {
        const Point from = place + Point{-edgeGap - group.right(), middle - (group.y + group.bottom()) / 2};
        layout.buttons.push_back(disc({area.right(), area.bottom()}, from, buttonRadius));
    }
    for (int i = 0; i < std::ssize(controls.menuButtons); ++i) {
        const Point from{-edgeGap - menuRadius - i * menuPitch, edgeGap + menuRadius};
        layout.buttons.push_back(disc({area.right(), area.y}, from, menuRadius));
    }
    return layout;
}

Vec2 dPadDirection(Vec2 offset) {
    constexpr float deadCenter = 0.2F;
    const float length = offset.length();
    if (length < deadCenter) return {};
    // Each straight direction gets 60 degrees and each diagonal 30, so that running does not slip into ducking.
    const auto along = [&](float part) { return std::abs(part) > length / 2 ? std::copysign(1.0F, part) : 0.0F; };
    return {along(offset.x), along(offset.y)};
}

Vec2 stickTilt(Vec2 offset) { return offset / std::max(stickTravel, offset.length()); }

}  // namespace weft::detail
