// The shapes that confine effects. Lengths are in viewport pixels, or in art pixels on a sprite.
// Library: weft::render
#pragma once

#include <weft/atlas.h>
#include <weft/containers.h>
#include <weft/transform.h>

#include <vector>

namespace weft {

/// A curve's distance field, from `Renderer::bakeCurveMask`.
using CurveMaskId = Handle<struct CurveMaskTag>;

/// A path of cubic Bezier segments; lines and quadratics are stored as the cubics that equal them.
struct Curve {
    /// The start, then two control points and an end for each segment. Empty is no curve.
    std::vector<Point> points{};
    /// A closed curve has an inside, by the even-odd rule. A straight line joins its end to its start.
    bool closed = false;

    static Curve line(Point from, Point to);
    static Curve quadratic(Point from, Point control, Point to);
    static Curve cubic(Point from, Point control1, Point control2, Point to);
    /// A uniform Catmull-Rom spline. Throws std::invalid_argument for fewer than two points.
    static Curve throughPoints(const Items<Point>& knots, bool closed = false);

    /// Each of these three adds a segment. They throw std::logic_error if there is no start to go on from.
    Curve& lineTo(Point to);
    Curve& quadraticTo(Point control, Point to);
    Curve& cubicTo(Point control1, Point control2, Point to);
    Curve& close();

    int segmentCount() const { return points.empty() ? 0 : static_cast<int>((points.size() - 1) / 3); }
    /// The point at `t`, from 0 to 1; each segment takes an equal share. Throws std::logic_error with no segment.
    Point at(double t) const;
    friend bool operator==(const Curve&, const Curve&) = default;
};

/// A shape, as a signed distance. A pixel is in it if its centre is; the outline counts as inside.
struct ShapePoints {
    /// None is everywhere, one a circle, two a capsule, and more a polygon, concave too, filled by the even-odd rule.
    std::vector<Point> points{};
    /// Grows the shape on every side; a negative one shrinks it.
    float radius = 0;
    /// If above 0, the shape is a band of this width along its outline.
    float strokeWidth = 0;
    /// Swaps inside and outside.
    bool invert = false;
    /// From the shape to the site. It carries `radius` and `strokeWidth` along.
    Transform transform{};
    /// Used in place of `points` if it is not empty.
    Curve curve{};
    /// If set, the shape is drawn from this field. `contains` still reads `curve`, so keep the one that was baked.
    CurveMaskId curveMask{};

    static ShapePoints circle(Point center, float radius);
    static ShapePoints capsule(Point from, Point to, float radius);
    static ShapePoints rectangle(const Rect& area);
    static ShapePoints rectangle(Point topLeft, double width, double height);
    /// `area` with its corners rounded off, by at most half its shorter side.
    static ShapePoints roundedRectangle(const Rect& area, float radius);
    static ShapePoints roundedRectangle(Point topLeft, double width, double height, float radius);
    static ShapePoints triangle(Point a, Point b, Point c);
    /// Its corners are `radius` from `center`, the first straight up. Throws std::invalid_argument below three sides.
    static ShapePoints regularPolygon(Point center, float radius, int sides);
    /// An open curve has no inside: give it a `radius` or a stroke.
    static ShapePoints fromCurve(Curve curve, float radius = 0, const Transform& transform = {});

    ShapePoints inverted() const;
    ShapePoints stroked(float width) const;
    /// The shape with `next` applied after its own transform.
    ShapePoints transformed(const Transform& next) const;

    /// Negative inside, and measured before `transform`. Throws std::invalid_argument for a malformed shape.
    double distance(Point point) const;
    /// Pixel (x, y) is drawn if this is true of (x + 0.5, y + 0.5).
    bool contains(Point point) const { return distance(point) <= 0; }
    friend bool operator==(const ShapePoints&, const ShapePoints&) = default;
};

}  // namespace weft
