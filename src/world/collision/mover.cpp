#include "world/collision/mover.h"

#include "formats/map/map_geometry.h"

namespace weft::detail {
namespace {

Point alongSurface(Point step, Point normal) { return step - normal * dotProduct(step, normal); }

/// A box, and what it has met so far.
class Mover {
public:
    Mover(const Solids& solids, const Rect& box, double pushOut, bool dropThrough)
        : solids_{solids}, start_{box.position()}, dropThrough_{dropThrough} {
        const std::optional<Point> out = wayOut(solids, box, pushOut);
        move.box = box.moved(out.value_or(Point{}));
        move.stuck = !out;
    }

    std::optional<Contact> look(const Rect& from, Point step) const {
        return firstContact(solids_, from, step, dropThrough_);
    }
    /// Goes as far as it can, and leaves the rest in `step`.
    std::optional<Contact> advance(Point& step) {
        const std::optional<Contact> contact = look(move.box, step);
        const Point to = contact ? contact->hit.position : move.box.position() + step;
        stalls_ = (to - move.box.position()).length() > skin ? 0 : stalls_ + 1;
        step = contact ? step * (1 - contact->hit.fraction) : Point{};
        goTo(to);
        return contact;
    }
    void goTo(Point position) { move.box = {position.x, position.y, move.box.width, move.box.height}; }
    /// It has met one thing after another without getting anywhere.
    bool cornered() const { return stalls_ > 5; }
    void startAfresh() { stalls_ = 0; }

    MapMove finish(Point step) {
        // A step that was made in pieces must add up to the whole, or the box would drift off its pixels.
        const Point wanted = start_ + step;
        if (!move.wall && std::abs(move.box.x - wanted.x) < hair) move.box.x = wanted.x;
        if (!move.floor && !move.ceiling && std::abs(move.box.y - wanted.y) < hair) move.box.y = wanted.y;
        move.moved = move.box.position() - start_;
        return move;
    }

    MapMove move;

private:
    const Solids& solids_;
    Point start_;
    bool dropThrough_;
    int stalls_ = 0;
};

class Walker {
public:
    Walker(Mover& mover, const MapWalkOptions& options)
        : mover_{mover},
          move_{mover.move},
          steepest_{Transform::rotation(options.maxSlope).apply({1, 0})},
          stepHeight_{options.stepHeight} {}

    void walk(Point step) {
        const bool goesAcross = step.x != 0;
        if (const auto floor = step.y >= 0 ? floorUnder(move_.box, skin) : std::nullopt) land(*floor, step);
        travel(step);
        if (!move_.floor || !goesAcross || wedged_) return;
        // It has walked on from a floor, and follows that down as far as a slope could have taken it.
        const double run = std::abs(move_.box.x - move_.floor->position.x);
        move_.floor = floorUnder(move_.box, run * steepest_.y / steepest_.x + stepHeight_ + skin);
        if (move_.floor) return mover_.goTo(move_.floor->position);
        travel({0, unspentFall_});
    }

private:
    bool isFloor(Point normal) const { return -normal.y >= steepest_.x - 1e-9; }

    std::optional<MapHit> floorUnder(const Rect& box, double depth) const {
        const std::optional<Contact> contact = mover_.look(box, {0, depth});
        return contact && isFloor(contact->hit.normal) ? std::optional{contact->hit} : std::nullopt;
    }

    /// Whether something else still holds it against `wall`.
    bool isWedged(const MapHit& wall, Point step) const {
        const Point along = alongSurface({0, step.y}, wall.normal);
        return along.y == 0 || mover_.look(move_.box, along / along.length() * skin);
    }

    void land(const MapHit& floor, Point& step) {
        move_.floor = floor;
        mover_.goTo(floor.position);
        unspentFall_ += std::max(step.y, 0.0);
        step.y = 0;
    }

    void travel(Point step) {
        // The step has been turned along something steep, so its part across is not the walker's own.
        bool turned = false;
        for (mover_.startAfresh(); !mover_.cornered();) {
            const std::optional<Contact> contact = mover_.advance(step);
            if (!contact) return;
            const MapHit& hit = contact->hit;
            const bool opposes = step.x * hit.normal.x < 0;
            if (isFloor(hit.normal)) {
                land(hit, step);
                if (turned) return;
                if (opposes) climb(*contact, step);
            } else if (step.y < 0 && isFloor(-hit.normal)) {
                move_.ceiling = hit;
                step.y = 0;
            } else if (turned && opposes && isWedged(hit, step)) {
                // Wedged between two steep sides, it must be able to jump out.
                std::optional<MapHit>& end = step.y > 0 ? move_.floor : move_.ceiling;
                wedged_ = true;
                end = hit;
                end->normal = {0, step.y > 0 ? -1 : 1};
                return;
            } else if (opposes) {
                meetWall(hit, step);
                turned = false;
            } else {
                move_.wall = hit;
                step = alongSurface(step, hit.normal);
                turned = true;
            }
        }
    }

    /// Goes up a slope no further than its top, so that speed does not throw it into the air.
    void climb(const Contact& slope, Point& step) {
        const double gradient = std::abs(slope.hit.normal.x / slope.hit.normal.y);
        const double run = std::clamp((move_.box.bottom() - slope.top) / gradient, 0.0, std::abs(step.x));
        Point up{std::copysign(run, step.x), -run * gradient};
        step.x -= up.x;
        const std::optional<Contact> contact = mover_.advance(up);
        step.x += up.x;
        move_.floor->position = move_.box.position();
        if (contact && !isFloor(contact->hit.normal)) meetWall(contact->hit, step);
    }

    void meetWall(const MapHit& wall, Point& step) {
        if (move_.floor && stepUp(step)) return;
        move_.wall = wall;
        step.x = 0;
    }

    /// Up, a little way on, and down on to a floor; or else nothing.
    bool stepUp(Point& step) {
        if (stepHeight_ == 0 || step.x == 0) return false;
        const std::optional<Contact> above = mover_.look(move_.box, {0, -stepHeight_});
        const double rise = stepHeight_ * (above ? above->hit.fraction : 1);
        const Rect raised = move_.box.moved({0, -rise});
        const Point toehold{std::copysign(4 * skin, step.x), 0};
        if (mover_.look(raised, toehold)) return false;
        const std::optional<MapHit> floor = floorUnder(raised.moved(toehold), rise);
        if (!floor) return false;
        step.x = std::abs(step.x) > 4 * skin ? step.x - toehold.x : 0;
        land(*floor, step);
        return true;
    }

    Mover& mover_;
    MapMove& move_;
    /// The cosine and sine of the steepest floor.
    Point steepest_;
    double stepHeight_;
    /// What floors have taken from the step down.
    double unspentFall_ = 0;
    bool wedged_ = false;
};

}  // namespace

MapMove slideBox(const Solids& solids, const Rect& box, Point step, double pushOut) {
    Mover mover{solids, box, pushOut, false};
    MapMove& move = mover.move;
    Point left = step;
    // Each surface turns what is left of the first step, not the step as the last one turned it.
    for (Point turned = step; !move.stuck && !mover.cornered();) {
        const std::optional<Contact> contact = mover.advance(turned);
        if (!contact) break;
        const Point normal = contact->hit.normal;
        (std::abs(normal.x) > std::abs(normal.y) ? move.wall : normal.y < 0 ? move.floor : move.ceiling) = contact->hit;
        left = left * (1 - contact->hit.fraction);
        // A surface that only the turned step runs into closes a corner.
        if (dotProduct(left, normal) >= 0) break;
        turned = alongSurface(left, normal);
    }
    return mover.finish(step);
}

MapMove walkBox(const Solids& solids, const Rect& box, Point step, double pushOut, const MapWalkOptions& options) {
    Mover mover{solids, box, pushOut, options.dropThrough};
    if (!mover.move.stuck) Walker{mover, options}.walk(step);
    return mover.finish(step);
}

}  // namespace weft::detail
