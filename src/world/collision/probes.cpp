#include "world/collision/probes.h"

#include <limits>

#include "formats/map/map_geometry.h"

namespace weft::detail {
namespace {

constexpr double never = std::numeric_limits<double>::infinity();

Point centerOf(const Rect& box) { return {box.x + box.width / 2, box.y + box.height / 2}; }

/// The distances along a path at which its box touches an edge, has sunk in, starts to come out and is clear of it.
struct Passage {
    double touch = -never, sunk = -never, rising = never, clear = never;
    /// Of the side that it comes in by.
    Point normal;

    explicit operator bool() const { return sunk < rising; }
    bool sunkAtStart() const { return sunk < 0 && rising > 0; }
};

/// The box meets the edge while they overlap along x, along y and across the edge.
Passage passageOf(const Path& path, Point from, Point to) {
    const Point center = centerOf(path.box), a = from - center, b = to - center;
    Passage passage;
    double speed = 0, start = 0;
    const auto narrow = [&](Point axis) {
        const double radius = (std::abs(axis.x) * path.box.width + std::abs(axis.y) * path.box.height) / 2;
        const double low = std::min(dotProduct(a, axis), dotProduct(b, axis)) - radius;
        const double high = std::max(dotProduct(a, axis), dotProduct(b, axis)) + radius;
        speed = dotProduct(path.way, axis);
        if (std::abs(speed) < 1e-15) {
            speed = 0;
            if (!(low < -skin && high > skin)) passage.rising = -never;
            return;
        }
        start = (speed > 0 ? low : high) / speed;
        const double end = (speed > 0 ? high : low) / speed, sinking = skin / std::abs(speed);
        passage.touch = std::max(passage.touch, start);
        passage.rising = std::min(passage.rising, end - sinking);
        passage.clear = std::min(passage.clear, end);
        if (start + sinking <= passage.sunk) return;
        passage.sunk = start + sinking;
        passage.normal = speed > 0 ? Point{} - axis : axis;
    };
    narrow({0, 1});
    narrow({1, 0});
    if (!passage || a.x == b.x || a.y == b.y) return passage;
    const Point across = Point{b.y - a.y, a.x - b.x} / (b - a).length();
    narrow(across);
    // Where two pieces of a slope meet, the corner of the box comes in by the end of one. It has still hit the slope.
    if (speed != 0 && (passage.sunk - start) * std::abs(speed) < 2 * skin)
        passage.normal = speed > 0 ? -across : across;
    return passage;
}

/// Whether an edge is on the top of its outline. All of an open line is, but for upright parts.
bool facesUp(int winding, Point from, Point to) {
    return winding == 0 ? to.x != from.x : (to.x - from.x) * winding > 0;
}

bool holds(const Outline& outline, const Path& path) {
    bool crosses = false;
    outline.forEachEdge([&](Point from, Point to) { crosses = crosses || passageOf(path, from, to).sunkAtStart(); });
    return crosses || outline.contains(centerOf(path.box));
}

class BoxProbe : public Probe {
public:
    BoxProbe(const Path& along, bool dropThrough) : Probe{along}, dropThrough_{dropThrough} {}

    void meet(const Outline& outline, bool oneWay, const MapHit& source) override {
        if (oneWay && dropThrough_) return;
        const int winding = oneWay ? outline.winding() : 0;
        outline.forEachEdge([&](Point from, Point to) {
            if (oneWay && !facesUp(winding, from, to)) return;
            const Passage passage = passageOf(path, from, to);
            if (!passage || passage.rising <= 0 || passage.touch > path.length + hair) return;
            const Point normal = passage.normal;
            const bool isPast = passage.sunk * dotProduct(path.way, normal) > 2 * skin;
            if (isPast || (oneWay && normal.y >= 0)) return;
            const double order = passage.sunk - hair * claimOf(passage, from, to);
            if (order >= order_) return;
            order_ = order;
            horizon = std::clamp(passage.sunk, 0.0, path.length);
            distance = std::clamp(passage.touch, 0.0, path.length);
            found = {source, std::min(from.y, to.y)};
            found->hit.normal = normal;
            found->hit.position = restingPlace(from, to, normal);
        });
    }

    std::optional<Contact> found;
    double distance = 0;

private:
    /// Settles a tie: a side of the box wins over a slope, and that over the corners of the tiles under it.
    int claimOf(const Passage& passage, Point from, Point to) const {
        const Point normal = passage.normal;
        if (normal.x != 0 && normal.y != 0) return 2;
        const Rect box = path.box.moved(path.way * passage.sunk).grown(-2 * skin);
        const bool broad = normal.x == 0 ? std::max(from.x, to.x) > box.x && std::min(from.x, to.x) < box.right()
                                         : std::max(from.y, to.y) > box.y && std::min(from.y, to.y) < box.bottom();
        return broad ? 3 : normal.x == 0 ? 1 : 0;
    }

    /// Against a level or upright side, it is exact.
    Point restingPlace(Point from, Point to, Point normal) const {
        Point place = path.box.position() + path.way * distance;
        const auto settle = [](double& at, double a, double b, double size, double facing) {
            const double exact = facing < 0 ? std::min(a, b) - size : std::max(a, b);
            if (std::abs(at - exact) <= hair) at = exact;
        };
        if (normal.y == 0) settle(place.x, from.x, to.x, path.box.width, normal.x);
        if (normal.x == 0) settle(place.y, from.y, to.y, path.box.height, normal.y);
        return place;
    }

    bool dropThrough_;
    double order_ = never;
};

/// A ray has no width to bridge a seam with. So it is cast twice, a little to each side, and is stopped only once both
/// are: it passes along a surface, but not between two tiles.
class RayProbe : public Probe {
public:
    struct Side {
        double offset;
        double order = never, distance = never;
        MapHit hit{};
    };

    using Probe::Probe;

    void meet(const Outline& outline, bool oneWay, const MapHit& source) override {
        const int winding = outline.winding();
        const Point start = path.box.position(), way = path.way;
        for (Side& side : sides) {
            const auto offer = [&](double order, double distance, Point normal) {
                if (order >= side.order) return;
                side = {side.offset, order, std::clamp(distance, 0.0, path.length), source};
                side.hit.normal = normal;
            };
            outline.forEachEdge([&](Point from, Point to) {
                const double a = crossProduct(way, from - start), b = crossProduct(way, to - start);
                if ((a < side.offset) == (b < side.offset) || (b - a) * winding > 0) return;
                const Point normal = Point{from.y - to.y, to.x - from.x} / std::copysign((to - from).length(), b - a);
                if (oneWay && normal.y >= 0) return;
                const auto crossing = [&](double offset) {
                    const double share = std::clamp((offset - a) / (b - a), 0.0, 1.0);
                    return dotProduct(way, from - start) + share * dotProduct(way, to - from);
                };
                // A ray may leave a line that it starts on, to either side.
                const double distance = crossing(0), nearest = winding == 0 && !oneWay ? hair : -skin;
                if (distance > nearest && distance <= path.length + hair)
                    offer(crossing(side.offset), distance, normal);
            });
            const Point justIn = start + way * skin + Point{-way.y, way.x} * side.offset;
            if (!oneWay && outline.contains(justIn)) offer(skin + hair, 0, {});
        }
        horizon = std::min(later().distance, path.length);
    }

    const Side& later() const {
        const bool tie = std::abs(sides[0].distance - sides[1].distance) < skin;
        return sides[(tie ? sides[0].hit.normal == Point{} : sides[0].distance < sides[1].distance) ? 1 : 0];
    }

    std::array<Side, 2> sides{{{-skin}, {skin}}};
};

/// Finds a solid that holds the box, and how far the box must at least go along its way to leave all such.
class OverlapProbe : public Probe {
public:
    using Probe::Probe;

    void meet(const Outline& outline, bool oneWay, const MapHit& source) override {
        if (oneWay || !holds(outline, path)) return;
        if (!found) found = source;
        double nearest = never;
        outline.forEachEdge([&](Point from, Point to) {
            const Passage passage = passageOf(path, from, to);
            if (passage && passage.rising > 0) nearest = std::min(nearest, passage.clear);
        });
        least = std::max(least, nearest);
    }

    std::optional<MapHit> found;
    double least = skin;
};

double shareOf(Point step, double distance) { return distance == 0 ? 0 : std::min(distance / step.length(), 1.0); }

}  // namespace

std::optional<Contact> firstContact(const Solids& solids, const Rect& box, Point step, bool dropThrough) {
    if (step == Point{}) return std::nullopt;
    BoxProbe probe{{box, step}, dropThrough};
    solids.showTo(probe);
    if (probe.found) probe.found->hit.fraction = shareOf(step, probe.distance);
    return probe.found;
}

std::optional<MapHit> firstOnRay(const Solids& solids, Point from, Point to) {
    RayProbe probe{{Rect{}.moved(from), to - from}};
    solids.showTo(probe);
    RayProbe::Side side = probe.later();
    if (side.distance == never) return std::nullopt;
    side.hit.fraction = shareOf(to - from, side.distance);
    side.hit.position = from + probe.path.way * side.distance;
    return side.hit;
}

std::optional<MapHit> anyOverlap(const Solids& solids, const Rect& box) {
    OverlapProbe probe{{box, {}}};
    solids.showTo(probe);
    if (probe.found) probe.found->position = box.position();
    return probe.found;
}

std::optional<Point> wayOut(const Solids& solids, const Rect& box, double most) {
    std::optional<Point> shortest;
    for (const Point way : {Point{0, -1}, Point{-1, 0}, Point{1, 0}, Point{0, 1}}) {
        for (double distance = 0; distance <= most;) {
            Path path{box.moved(way * distance), {}};
            path.way = way;
            OverlapProbe probe{path};
            solids.showTo(probe);
            if (!probe.found) {
                shortest = way * distance;
                most = distance - skin;
                break;
            }
            distance += probe.least;
        }
    }
    return shortest;
}

}  // namespace weft::detail
