#include "terrain.h"

namespace wick {
namespace {

/// Bodies are tested a little small, so that rounding cannot leave one inside what it rests against.
constexpr double skin = 1.0 / 1024;

Ground kindOf(const MapTile* tile) {
    if (tile && tile->type == "plank") return Ground::Plank;
    return tile && tile->type == "thorns" ? Ground::Thorns : Ground::Rock;
}

}  // namespace

Rect touching(const Map& level, Ground kind, const Rect& area) {
    Rect all;
    for (const PlacedCell& cell : level.cellsIn("Ground", area.grown(-skin))) {
        if (kindOf(level.data().tileOf(cell.cell)) == kind) all = all.united(cell.box);
    }
    return all;
}

std::optional<double> waterSurface(const Map& level, Point place) {
    for (const MapObject& pool : level.layer("Water").objects) {
        if (pool.box().contains(place)) return pool.box().y;
    }
    return {};
}

double slide(const Map& level, const Rect& body, double step) {
    const Rect wall = touching(level, Ground::Rock, body.moved({step, 0}));
    if (!wall.empty()) return step > 0 ? wall.x - body.right() : wall.right() - body.x;
    return std::clamp(step, level.bounds().x - body.x, level.bounds().right() - body.right());
}

double drop(const Map& level, const Rect& body, double step) {
    const Rect rock = touching(level, Ground::Rock, body.moved({0, step}));
    if (!rock.empty()) return step > 0 ? rock.y - body.bottom() : rock.bottom() - body.y;
    if (step <= 0) return step;
    const Rect plank = touching(level, Ground::Plank, {body.x, body.bottom() + step - 1, body.width, 1});
    return !plank.empty() && plank.y >= body.bottom() - skin ? plank.y - body.bottom() : step;
}

}  // namespace wick
