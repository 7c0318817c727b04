// A probe meets the outlines of every level near its path, so a border is no more to it than the seam between tiles.
// It loads nothing: an actor that walked to the edge of what is loaded would bring the next level, and its actors.
#include "formats/map/map_geometry.h"
#include "world/collision/solids.h"
#include "world/levels/map_world_state.h"

namespace weft {

using namespace detail;

namespace {

/// Shows what the levels in `loaded` leave of `area`, as solid rectangles.
void showUncovered(const LevelStore& levels, std::span<const int> loaded, const Rect& area, const MapHit& source,
                   Probe& probe) {
    if (!area.overlaps(probe.path.between(0, probe.horizon))) return;
    for (; !loaded.empty(); loaded = loaded.subspan(1)) {
        const MapLevel& level = levels.data().levels[loaded.front()];
        const Rect hole = realRect(level.area).intersected(area);
        if (level.depth != levels.depth || hole.empty()) continue;
        for (const Rect& rest : {Rect::fromEdges(area.x, area.y, area.right(), hole.y),
                                 Rect::fromEdges(area.x, hole.bottom(), area.right(), area.bottom()),
                                 Rect::fromEdges(area.x, hole.y, hole.x, hole.bottom()),
                                 Rect::fromEdges(hole.right(), hole.y, area.right(), hole.bottom())}) {
            showUncovered(levels, loaded.subspan(1), rest, source, probe);
        }
        return;
    }
    probe.meet(Outline{area}, false, source);
}

void showWorld(const MapWorld& world, const Solids& solids, Probe& probe) {
    const LevelStore& levels = MapWorldState::of(world).levels;
    const Rect near = probe.path.between(0, probe.horizon).intersected(Rect{}.grown(0x1p32));
    for (const std::string& name : solids.options().layers) levels.warnIfNoLevelHas(name);
    levels.forEachIn(near.grown(levels.margin), [&](int index) {
        const MapLevel& level = levels.data().levels[index];
        const std::unique_ptr<Map>& map = levels.slot(index).map;
        if (!map && solids.options().only.empty())
            showUncovered(levels, levels.loaded(), realRect(level.area), {.level = &level}, probe);
        for (const std::string& name : solids.options().layers) {
            if (map && levels.hasLayer(index, name)) solids.showLayer(*map, name, &level, probe);
        }
    });
    if (solids.options().walledIn) showUncovered(levels, levels.loaded(), wholePixelsRound(near), {}, probe);
}

}  // namespace

MapCollider::MapCollider(const MapWorld& world, MapColliderOptions options)
    : options_{checked(std::move(options))}, world_{&world}, showWorld_{showWorld} {}

}  // namespace weft
