#include <weft/region.h>

#include <limits>
#include <numbers>

#include "core/text.h"
#include "effects/edges.h"

namespace weft {

using namespace detail;

namespace {

Point endOf(const Curve& curve) {
    if (curve.points.empty()) fail<std::logic_error>("the curve has no start to go on from");
    return curve.points.back();
}

/// Before `invert`.
double plainDistance(const ShapePoints& shape, Point point) {
    if (isEverywhere(shape)) return shape.strokeWidth > 0 ? HUGE_VAL : -HUGE_VAL;
    const std::optional<Transform> toShape = shape.transform.inverse();
    if (!toShape || toShape->weight(point) <= 0) return HUGE_VAL;
    const Point p = toShape->apply(point);
    double nearest = HUGE_VAL;
    bool inside = false;
    forEachEdge(shape, [&](Point from, Point to) {
        nearest = std::min(nearest, distanceToEdge(p, from, to));
        inside ^= rayCrosses(p, from, to);
    });
    const double grown = (inside && hasInside(shape) ? -nearest : nearest) - shape.radius;
    return shape.strokeWidth > 0 ? std::abs(grown) - shape.strokeWidth / 2 : grown;
}

}  // namespace

Curve Curve::line(Point from, Point to) { return Curve{{from}}.lineTo(to); }
Curve Curve::quadratic(Point from, Point control, Point to) { return Curve{{from}}.quadraticTo(control, to); }
Curve Curve::cubic(Point from, Point control1, Point control2, Point to) { return {{from, control1, control2, to}}; }

Curve Curve::throughPoints(const Items<Point>& knots, bool closed) {
    const auto count = static_cast<int>(knots.size());
    if (count < 2) fail<std::invalid_argument>("a spline needs two points or more, not ", count);
    const auto knot = [&](int i) { return knots[closed ? (i + count) % count : std::clamp(i, 0, count - 1)]; };
    Curve curve{{knot(0)}, closed};
    for (int i = 0; i < (closed ? count : count - 1); ++i) {
        curve.cubicTo(knot(i) + (knot(i + 1) - knot(i - 1)) / 6, knot(i + 1) - (knot(i + 2) - knot(i)) / 6,
                      knot(i + 1));
    }
    return curve;
}

Curve& Curve::lineTo(Point to) {
    const Point from = endOf(*this);
    return cubicTo(from + (to - from) / 3, to + (from - to) / 3, to);
}

Curve& Curve::quadraticTo(Point control, Point to) {
    const Point from = endOf(*this);
    return cubicTo(from + 2 * (control - from) / 3, to + 2 * (control - to) / 3, to);
}

Curve& Curve::cubicTo(Point control1, Point control2, Point to) {
    endOf(*this);
    points.insert(points.end(), {control1, control2, to});
    return *this;
}

Curve& Curve::close() {
    closed = true;
    return *this;
}

Point Curve::at(double t) const {
    const int segments = segmentCount();
    if (segments == 0) fail<std::logic_error>("the curve has no segment");
    if (!std::isfinite(t)) fail<std::invalid_argument>("a place on a curve cannot be ", t);
    const double along = std::clamp(t, 0.0, 1.0) * segments;
    const int segment = std::min(static_cast<int>(along), segments - 1);
    return cubicAt(&points[3 * segment], along - segment);
}

ShapePoints ShapePoints::circle(Point center, float radius) { return {{center}, radius}; }
ShapePoints ShapePoints::capsule(Point from, Point to, float radius) { return {{from, to}, radius}; }
ShapePoints ShapePoints::triangle(Point a, Point b, Point c) { return {{a, b, c}}; }

ShapePoints ShapePoints::rectangle(const Rect& area) {
    return {{area.position(), {area.right(), area.y}, {area.right(), area.bottom()}, {area.x, area.bottom()}}};
}

ShapePoints ShapePoints::rectangle(Point topLeft, double width, double height) {
    return rectangle({topLeft.x, topLeft.y, width, height});
}

ShapePoints ShapePoints::roundedRectangle(const Rect& area, float radius) {
    const double most = std::max(0.0, std::min(area.width, area.height) / 2);
    const auto corner = static_cast<float>(std::clamp<double>(radius, 0, most));
    ShapePoints shape = rectangle(area.grown(-corner));
    shape.radius = corner;
    return shape;
}

ShapePoints ShapePoints::roundedRectangle(Point topLeft, double width, double height, float radius) {
    return roundedRectangle({topLeft.x, topLeft.y, width, height}, radius);
}

ShapePoints ShapePoints::regularPolygon(Point center, float radius, int sides) {
    if (sides < 3) fail<std::invalid_argument>("a polygon needs three sides or more, not ", sides);
    ShapePoints shape;
    shape.points.reserve(sides);
    for (int i = 0; i < sides; ++i) {
        const double angle = 2 * std::numbers::pi * i / sides;
        shape.points.push_back(center + Point{std::sin(angle), -std::cos(angle)} * radius);
    }
    return shape;
}

ShapePoints ShapePoints::fromCurve(Curve curve, float radius, const Transform& transform) {
    checkCurve(curve);
    return {.radius = radius, .transform = transform, .curve = std::move(curve)};
}

ShapePoints ShapePoints::inverted() const {
    ShapePoints shape = *this;
    shape.invert = !invert;
    return shape;
}

ShapePoints ShapePoints::stroked(float width) const {
    ShapePoints shape = *this;
    shape.strokeWidth = width;
    return shape;
}

ShapePoints ShapePoints::transformed(const Transform& next) const {
    ShapePoints shape = *this;
    shape.transform = transform.then(next);
    return shape;
}

double ShapePoints::distance(Point point) const {
    checkShape(*this);
    const double plain = plainDistance(*this, point);
    // The outline belongs to a shape and not to its inverse, so that the two share no pixel.
    if (std::abs(plain) <= outlineSlack) return invert ? std::numeric_limits<double>::min() : 0;
    return invert ? -plain : plain;
}

Region stencil(ShapePoints shape, StencilMode mode, float feather, EffectScope scope) {
    return {.shape = std::move(shape),
            .effects = {
                {.kind = ScreenSpaceEffectKind::Transparency, .scope = scope, .stencil = mode, .feather = feather}}};
}

}  // namespace weft
