#pragma once

#include <weft/transform.h>

namespace weft::detail {

constexpr Rect realRect(IntRect area) { return Rect::of(area.size()).moved(area.position()); }

constexpr std::array<Point, 4> cornersOf(const Rect& area) {
    return {area.position(), {area.right(), area.y}, {area.right(), area.bottom()}, {area.x, area.bottom()}};
}

/// The rectangle round `area` under an affine transform.
constexpr Rect boxRound(const Transform& affine, const Rect& area) {
    Point least = affine.apply(area.position());
    Point most = least;
    for (const Point corner : cornersOf(area)) {
        const Point p = affine.apply(corner);
        least = {std::min(least.x, p.x), std::min(least.y, p.y)};
        most = {std::max(most.x, p.x), std::max(most.y, p.y)};
    }
    return Rect::fromEdges(least.x, least.y, most.x, most.y);
}

}  // namespace weft::detail
