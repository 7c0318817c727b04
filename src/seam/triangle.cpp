#include "seam/triangle.h"

#include <bit>

namespace weft::detail::seam {
namespace {

/// The nearest whole number, modulo 2^32: the sum leaves it in the low bits of a double. Unlike a cast, this is defined
/// for the gradient of any sliver, however steep.
std::uint32_t wrappedWhole(double value) {
    return static_cast<std::uint32_t>(std::bit_cast<std::uint64_t>(value + 0x1.8p52));
}

IntPoint inSubpixels(Point at) { return {wrappedWhole(at.x * subpixels), wrappedWhole(at.y * subpixels)}; }

/// The first pixel whose centre is at or past a place.
int pixelFrom(int place) { return (place + subpixels / 2 - 1) >> 8; }

/// Makes the ramp through a value at each corner.
class RampMaker {
public:
    /// `area` is the cross product of the edges from `a`.
    RampMaker(IntPoint a, IntPoint b, IntPoint c, double area)
        : origin_{(a.x + b.x + c.x) / (3 * subpixels), (a.y + b.y + c.y) / (3 * subpixels)},
          fromA_{(Point{origin_} + Point{0.5, 0.5}) - Point{a} / subpixels},
          towardB_{Point{c.y - a.y, a.x - c.x} * (subpixels / area)},
          towardC_{Point{a.y - b.y, b.x - a.x} * (subpixels / area)} {}

    /// Each value is multiplied by `unit`, and has `bias` added.
    Ramp through(double a, double b, double c, double unit, double bias) const {
        const Point slope = (towardB_ * (b - a) + towardC_ * (c - a)) * unit;
        const std::uint32_t perX = wrappedWhole(slope.x), perY = wrappedWhole(slope.y);
        const std::uint32_t atOrigin = wrappedWhole(a * unit + bias + slope.x * fromA_.x + slope.y * fromA_.y);
        return {atOrigin - perX * unsigned(origin_.x) - perY * unsigned(origin_.y), perX, perY};
    }

private:
    /// Ramps are exact at this pixel. It is in the middle, since the rounding of their steps adds up away from it.
    IntPoint origin_;
    Point fromA_;
    /// How each corner's weight grows with x and y.
    Point towardB_, towardC_;
};

bool staysOnTexelCentres(const Ramp& ramp, std::uint32_t shift) {
    const std::uint32_t fraction = (std::uint32_t{subpixels} << shift) - 1;
    return ((ramp.perX | ramp.perY) & fraction) == 0 && (ramp.start & fraction) >> shift == subpixels / 2;
}

void setTexelRamps(Triangle& triangle, const RampMaker& ramps, Point a, Point b, Point c) {
    // Small coordinates leave more bits for fractions.
    const double farthest =
        std::max({std::abs(a.x), std::abs(a.y), std::abs(b.x), std::abs(b.y), std::abs(c.x), std::abs(c.y)});
    const std::uint32_t shift = 22 - std::bit_width(static_cast<std::uint32_t>(farthest) + 1);
    const double unit = subpixels << shift, half = (1 << shift) >> 1;
    triangle.u = ramps.through(a.x, b.x, c.x, unit, half);
    triangle.v = ramps.through(a.y, b.y, c.y, unit, half);
    triangle.texelShift = shift;
    // Text and most of a UI lie texel for pixel, where filtering would change nothing.
    if (staysOnTexelCentres(triangle.u, shift) && staysOnTexelCentres(triangle.v, shift))
        triangle.filter = Filter::Nearest;
}

}  // namespace

bool setUpTriangle(Triangle& triangle, const TriangleCorner& a, const TriangleCorner& b, const TriangleCorner& c,
                   IntRect clip) {
    const IntPoint p = inSubpixels(a.at), q = inSubpixels(b.at), r = inSubpixels(c.at);
    const IntRect bounds =
        IntRect::fromEdges(pixelFrom(std::min({p.x, q.x, r.x})), pixelFrom(std::min({p.y, q.y, r.y})),
                           pixelFrom(std::max({p.x, q.x, r.x})), pixelFrom(std::max({p.y, q.y, r.y})))
            .intersected(clip);
    const std::int64_t area = std::int64_t{q.x - p.x} * (r.y - p.y) - std::int64_t{q.y - p.y} * (r.x - p.x);
    if (bounds.empty() || area == 0) return false;
    triangle.left = static_cast<std::uint16_t>(bounds.x);
    triangle.top = static_cast<std::uint16_t>(bounds.y);
    triangle.right = static_cast<std::uint16_t>(bounds.right());
    triangle.bottom = static_cast<std::uint16_t>(bounds.bottom());

    // Each corner's rank is counted, since the branches of a sort could not be predicted.
    std::array<IntPoint, 3> downwards;
    downwards[int{q.y < p.y} + int{r.y < p.y}] = p;
    downwards[int{p.y <= q.y} + int{r.y < q.y}] = q;
    downwards[int{p.y <= r.y} + int{q.y <= r.y}] = r;
    triangle.first = downwards[0];
    triangle.second = downwards[1];
    triangle.third = downwards[2];

    const RampMaker ramps{p, q, r, static_cast<double>(area)};
    const auto channel = [&](int i) { return ramps.through(a.tint[i], b.tint[i], c.tint[i], 0x1p16, 0x1p15); };
    triangle.red = channel(0);
    triangle.green = channel(1);
    triangle.blue = channel(2);
    triangle.alpha = channel(3);
    setTexelRamps(triangle, ramps, a.texel, b.texel, c.texel);
    return true;
}

}  // namespace weft::detail::seam
