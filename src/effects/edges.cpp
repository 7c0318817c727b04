#include "effects/edges.h"

#include "core/text.h"

namespace weft::detail {
namespace {

/// Squared distances must stay finite in a shader's floats.
constexpr double farthestPoint = 1e12;

void checkPoints(const std::vector<Point>& points) {
    for (const Point p : points) {
        if (!(std::abs(p.x) + std::abs(p.y) <= farthestPoint)) {
            fail<std::invalid_argument>("a shape's points must be finite and within ", farthestPoint);
        }
    }
}

}  // namespace

void checkCurve(const Curve& curve) {
    if (curve.points.size() % 3 != 1) {
        fail<std::invalid_argument>("a curve has a start and three points for each segment, not ", curve.points.size());
    }
    checkPoints(curve.points);
}

void checkShape(const ShapePoints& shape) {
    checkPoints(shape.points);
    if (!shape.curve.points.empty()) checkCurve(shape.curve);
    if (!std::isfinite(shape.radius) || !std::isfinite(shape.strokeWidth) || !shape.transform.isFinite()) {
        fail<std::invalid_argument>("a shape's radius, strokeWidth and transform must be finite");
    }
    if (shape.strokeWidth < 0) fail<std::invalid_argument>("a shape's strokeWidth cannot be ", shape.strokeWidth);
}

Point cubicAt(const Point* p, double t) {
    const double s = 1 - t;
    return p[0] + (p[1] - p[0]) * (3 * s * s * t) + (p[2] - p[0]) * (3 * s * t * t) + (p[3] - p[0]) * (t * t * t);
}

int edgesOfCubic(const Point* p, double zoom) {
    // Wang's formula.
    constexpr double tolerance = 0.02;
    const double bend = std::max((p[0] - 2 * p[1] + p[2]).length(), (p[1] - 2 * p[2] + p[3]).length());
    return static_cast<int>(std::max(1.0, std::min(1024.0, std::ceil(std::sqrt(0.75 * bend * zoom / tolerance)))));
}

double zoomOf(const Transform& transform) {
    const auto& m = transform.m;
    return std::max(std::hypot(m[0], m[3]), std::hypot(m[1], m[4]));
}

double distanceToEdge(Point p, Point from, Point to) {
    const Point along = to - from;
    const Point offset = p - from;
    const double squared = along.x * along.x + along.y * along.y;
    const double t = squared > 0 ? std::clamp((offset.x * along.x + offset.y * along.y) / squared, 0.0, 1.0) : 0;
    const Point gap = offset - along * t;
    return std::sqrt(gap.x * gap.x + gap.y * gap.y);
}

bool rayCrosses(Point p, Point from, Point to) {
    const bool pastFrom = p.y >= from.y;
    const bool onLeft = (to.x - from.x) * (p.y - from.y) > (to.y - from.y) * (p.x - from.x);
    return pastFrom != (p.y >= to.y) && onLeft == pastFrom;
}

}  // namespace weft::detail
