#pragma once

#include <weft/map_grid.h>
#include <weft/transform.h>

namespace weft::detail {

constexpr double dotProduct(Point a, Point b) { return a.x * b.x + a.y * b.y; }
/// Positive if `b` is clockwise from `a` on the screen.
constexpr double crossProduct(Point a, Point b) { return a.x * b.y - a.y * b.x; }

constexpr Rect realRect(IntRect area) { return Rect::of(area.size()).moved(area.position()); }

inline Rect wholePixelsRound(const Rect& area) {
    return Rect::fromEdges(std::floor(area.x), std::floor(area.y), std::ceil(area.right()), std::ceil(area.bottom()));
}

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

/// Writes the corners of a cell's square, diamond or hexagon, and returns how many there are.
std::size_t cellCorners(const MapGrid& grid, IntPoint cell, std::span<Point, 6> corners);

}  // namespace weft::detail
