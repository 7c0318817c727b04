// A shape's outline as straight edges. `ShapePoints::distance`, baking and drawing all start here, and so agree.
#pragma once

#include <weft/shape.h>

#include "effects/records.h"

namespace weft::detail {

inline constexpr double outlineSlack = WEFT_OUTLINE_SLACK;

/// Both throw std::invalid_argument for anything malformed or not finite.
void checkCurve(const Curve& curve);
void checkShape(const ShapePoints& shape);

inline bool isEverywhere(const ShapePoints& shape) { return shape.points.empty() && shape.curve.points.empty(); }
inline bool hasInside(const ShapePoints& shape) {
    return shape.curve.points.empty() ? shape.points.size() > 2 : shape.curve.closed;
}

/// The point at `t` of the cubic whose four points start at `p`.
Point cubicAt(const Point* p, double t);
/// How many edges keep that cubic within a fiftieth of a pixel, once it is enlarged by `zoom`.
int edgesOfCubic(const Point* p, double zoom);
/// The most that `transform` enlarges anything, perspective aside.
double zoomOf(const Transform& transform);

double distanceToEdge(Point p, Point from, Point to);
/// Whether a ray from `p` to the right crosses the edge.
bool rayCrosses(Point p, Point from, Point to);

/// Calls `visit(from, to)` for each edge of a checked curve.
void forEachEdge(const Curve& curve, double zoom, const auto& visit) {
    Point last = curve.points.front();
    for (std::size_t first = 0; first + 3 < curve.points.size(); first += 3) {
        const int edges = edgesOfCubic(&curve.points[first], zoom);
        for (int i = 1; i <= edges; ++i) {
            const Point next = i == edges ? curve.points[first + 3] : cubicAt(&curve.points[first], 1.0 * i / edges);
            visit(last, next);
            last = next;
        }
    }
    if (curve.closed || curve.points.size() == 1) visit(last, curve.points.front());
}

/// The same for a checked shape that is not everywhere. A circle is one edge of no length.
void forEachEdge(const ShapePoints& shape, const auto& visit) {
    const std::vector<Point>& points = shape.points;
    if (!shape.curve.points.empty()) return forEachEdge(shape.curve, zoomOf(shape.transform), visit);
    if (points.size() <= 2) return visit(points.front(), points.back());
    for (std::size_t i = 0; i < points.size(); ++i) visit(points[i], points[(i + 1) % points.size()]);
}

/// The smallest rectangle round some points.
class Extremes {
public:
    void add(Point p) {
        low_ = {std::min(low_.x, p.x), std::min(low_.y, p.y)};
        high_ = {std::max(high_.x, p.x), std::max(high_.y, p.y)};
    }
    Rect rect() const { return Rect::fromEdges(low_.x, low_.y, high_.x, high_.y); }

private:
    Point low_{HUGE_VAL, HUGE_VAL};
    Point high_{-HUGE_VAL, -HUGE_VAL};
};

}  // namespace weft::detail
