#include "world/collision/solids.h"

#include "formats/map/map_geometry.h"
#include "world/map_state.h"

namespace weft::detail {
namespace {

/// Longer than any map, and short enough to do sums with.
constexpr double longestPath = 0x1p48;
/// A long path is searched this many cells at a time, from its start.
constexpr int cellsInStretch = 8;

bool answersToAny(std::span<const std::string> names, const MapData& data, const MapObject* shape,
                  const MapHit& source) {
    if (names.empty()) return false;
    const auto listed = [&](std::string_view name) {
        return !name.empty() && std::ranges::find(names, name) != names.end();
    };
    const auto classed = [&](const auto* thing) {
        return thing != nullptr && (listed(thing->type) || std::ranges::any_of(thing->tags, listed));
    };
    if (source.value != 0) {
        const std::vector<IntGridValue>& kinds = source.layer->valueKinds;
        const auto kind = std::ranges::find(kinds, source.value, &IntGridValue::value);
        if ((kind != kinds.end() && listed(kind->name)) || listed(std::to_string(source.value))) return true;
    }
    return classed(shape) || classed(source.object) || classed(data.tileOf(source.tile)) || listed(source.layer->name);
}

/// The distances between which a path may meet `area`; the first is the greater if it never does.
std::pair<double, double> stretchIn(const Path& path, const Rect& area) {
    double first = 0, last = path.length;
    const auto narrow = [&](double low, double high, double speed) {
        if (speed == 0) {
            if (low > 0 || high < 0) last = -1;
            return;
        }
        first = std::max(first, std::min(low / speed, high / speed));
        last = std::min(last, std::max(low / speed, high / speed));
    };
    narrow(area.x - path.box.right(), area.right() - path.box.x, path.way.x);
    narrow(area.y - path.box.bottom(), area.bottom() - path.box.y, path.way.y);
    return {first, last};
}

}  // namespace

Path::Path(const Rect& start, Point step) : box{start}, length{std::min(step.length(), longestPath)} {
    if (length == 0) return;
    step = step / std::max(std::abs(step.x), std::abs(step.y));
    way = step / step.length();
}

Rect Path::between(double from, double to) const {
    return box.moved(way * from).grown(1).united(box.moved(way * to).grown(1));
}

void Solids::showTo(Probe& probe) const {
    if (collider_.world_ != nullptr) return collider_.showWorld_(*collider_.world_, *this, probe);
    for (const std::string& name : options_.layers) showLayer(*collider_.map_, name, nullptr, probe);
    if (!options_.walledIn) return;
    const Rect room = collider_.map_->bounds(), all = room.grown(0x1p32);
    if (room.contains(probe.path.between(0, probe.horizon))) return;
    for (const Rect& wall :
         {Rect::fromEdges(all.x, all.y, room.x, all.bottom()), Rect::fromEdges(all.x, all.y, all.right(), room.y),
          Rect::fromEdges(room.right(), all.y, all.right(), all.bottom()),
          Rect::fromEdges(all.x, room.bottom(), all.right(), all.bottom())}) {
        probe.meet(Outline{wall}, false, {});
    }
}

void Solids::showLayer(const Map& map, std::string_view name, const MapLevel* level, Probe& probe) const {
    const auto [loaded, first] = MapInside::of(map).find(name);
    for (int index = first, last = loaded.lastIn(first); index <= last; ++index) {
        if (loaded.data.layers[index].kind == MapLayerKind::Tiles) showCells(loaded, index, level, probe);
        showItems(loaded, index, level, probe);
    }
}

void Solids::showCells(const LoadedMap& map, int index, const MapLevel* level, Probe& probe) const {
    const MapLayer& layer = map.data.layers[index];
    const LayerIndex& near = map.indices[index];
    const LayerOutlines outlines{map.data, layer, map.art};
    const Point offset = wholeOffset(layer);
    // The tiles of an IntGrid layer only picture its values.
    const IntRect filled = layer.values.empty() ? layer.cells.bounds() : IntRect::of(layer.grid.size);
    if (filled.empty()) return;

    const auto showIn = [&](const Rect& area) {
        const auto reaches = [&](IntPoint at) {
            return near.outlineExtent().moved(layer.grid.cellBox(at).position()).overlaps(area);
        };
        const IntRect cells = near.cellsBlockingIn(area).intersected(filled);
        if (layer.values.empty()) {
            return layer.cells.forEach(cells, [&](IntPoint at, MapCell cell) {
                if (!reaches(at)) return;
                outlines.forEach(at, cell, [&](const Outline& outline, const MapObject* shape) {
                    show(map, outline, shape, {.layer = &layer, .at = at, .tile = cell, .level = level}, probe);
                });
            });
        }
        for (IntPoint at = cells.position(); at.y < cells.bottom(); ++at.y) {
            for (at.x = cells.x; at.x < cells.right(); ++at.x) {
                const int value = layer.valueAt(at);
                if (value == 0 || !reaches(at)) continue;
                show(map, {layer.grid, at, offset}, nullptr,
                     {.layer = &layer, .at = at, .value = value, .level = level}, probe);
            }
        }
    };
    const Rect extent = near.outlineExtent();
    const double overhang = std::max({-extent.x, -extent.y, extent.right(), extent.bottom()}) + 1;
    const auto [first, last] = stretchIn(probe.path, layer.grid.worldBox(filled).moved(offset).grown(2 * overhang));
    const double stretch = cellsInStretch * overhang;
    for (std::int64_t i = 0; i <= (std::min(last, probe.horizon) - first) / stretch; ++i) {
        const double from = first + i * stretch;
        showIn(probe.path.between(from, std::min(from + stretch, last)).moved(-offset));
    }
}

void Solids::showItems(const LoadedMap& map, int index, const MapLevel* level, Probe& probe) const {
    const MapLayer& layer = map.data.layers[index];
    const LayerOutlines outlines{map.data, layer, map.art};
    map.indices[index].forEachBlocking(probe.path.between(0, probe.horizon), [&](int item) {
        MapHit source{.layer = &layer, .level = level};
        const auto each = [&](const Outline& outline, const MapObject* shape) {
            show(map, outline, shape, source, probe);
        };
        if (layer.kind == MapLayerKind::Objects) {
            source.object = &layer.objects[item];
            source.tile = source.object->tile;
            outlines.forEach(*source.object, each);
        } else {
            source.at = layer.grid.cellAt(layer.looseTiles[item].position);
            source.tile = layer.looseTiles[item].cell;
            outlines.forEach(layer.looseTiles[item], each);
        }
    });
}

void Solids::show(const LoadedMap& map, const Outline& outline, const MapObject* shape, const MapHit& source,
                  Probe& probe) const {
    const auto isIn = [&](std::span<const std::string> names) { return answersToAny(names, map.data, shape, source); };
    if (options_.shapesOnly && source.tile && shape == nullptr) return;
    if (isIn(options_.ignore) || (!options_.only.empty() && !isIn(options_.only))) return;
    probe.meet(outline, isIn(options_.oneWay), source);
}

}  // namespace weft::detail
