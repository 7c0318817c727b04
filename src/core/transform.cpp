#include <weft/transform.h>

#include <limits>
#include <numbers>

namespace weft {
namespace {

struct Homogeneous {
    double x, y, w;
};

/// A convex polygon before the divide by W, where cutting at the horizon is still linear.
struct Polygon {
    std::array<Homogeneous, 16> corners;
    int count = 0;

    /// The part where a x + b y + c w >= 0.
    Polygon cut(double a, double b, double c) const {
        Polygon kept;
        for (int i = 0; i < count && kept.count + 2 <= std::ssize(corners); ++i) {
            const Homogeneous& p = corners[i];
            const Homogeneous& q = corners[(i + 1) % count];
            const double atP = a * p.x + b * p.y + c * p.w;
            const double atQ = a * q.x + b * q.y + c * q.w;
            if (atP >= 0) kept.corners[kept.count++] = p;
            if ((atP >= 0) == (atQ >= 0)) continue;
            const double t = atP / (atP - atQ);
            kept.corners[kept.count++] = {std::lerp(p.x, q.x, t), std::lerp(p.y, q.y, t), std::lerp(p.w, q.w, t)};
        }
        return kept;
    }
};

}  // namespace

Transform Transform::rotation(double degrees) {
    const double radians = std::fmod(degrees, 360) * std::numbers::pi / 180;
    double sine = std::sin(radians);
    double cosine = std::cos(radians);
    if (std::fmod(degrees, 90) == 0) {
        sine = std::round(sine);
        cosine = std::round(cosine);
    }
    return {{cosine, -sine, 0, sine, cosine, 0, 0, 0, 1}};
}

std::optional<Transform> Transform::inverse() const {
    const auto [a, b, c, d, e, f, g, h, i] = m;
    Transform result{{e * i - f * h, c * h - b * i, b * f - c * e, f * g - d * i, a * i - c * g, c * d - a * f,
                      d * h - e * g, b * g - a * h, a * e - b * d}};
    const double determinant = a * result.m[0] + b * result.m[3] + c * result.m[6];
    if (determinant == 0) return std::nullopt;
    for (double& entry : result.m) entry /= determinant;
    if (!result.isFinite()) return std::nullopt;
    return result;
}

Rect Transform::bounds(const Rect& area, const Rect& within) const {
    Polygon polygon;
    for (const Point p :
         {area.position(), {area.right(), area.y}, {area.right(), area.bottom()}, {area.x, area.bottom()}}) {
        polygon.corners[polygon.count++] = {m[0] * p.x + m[1] * p.y + m[2], m[3] * p.x + m[4] * p.y + m[5], weight(p)};
    }
    if (!isAffine()) {
        polygon =
            polygon.cut(1, 0, -within.x).cut(-1, 0, within.right()).cut(0, 1, -within.y).cut(0, -1, within.bottom());
    }
    constexpr double far = std::numeric_limits<double>::max();
    Point low{far, far};
    Point high{-far, -far};
    for (int i = 0; i < polygon.count; ++i) {
        const auto [x, y, w] = polygon.corners[i];
        if (w <= 0) continue;
        low = {std::min(low.x, x / w), std::min(low.y, y / w)};
        high = {std::max(high.x, x / w), std::max(high.y, y / w)};
    }
    const Rect seen = Rect::fromEdges(std::max(low.x, within.x), std::max(low.y, within.y),
                                      std::min(high.x, within.right()), std::min(high.y, within.bottom()));
    return seen.empty() ? Rect{} : seen;
}

bool Transform::isFinite() const {
    return std::ranges::all_of(m, [](double entry) { return std::isfinite(entry); });
}

}  // namespace weft
