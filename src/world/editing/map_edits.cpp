// The calls that change a Map's objects, IntGrids and terrain. Each keeps the index of its layer up to date.
#include <weft/error.h>
#include <weft/limits.h>

#include "formats/ldtk/auto_tiling.h"
#include "world/editing/terrain_painter.h"
#include "world/map_state.h"

namespace weft {

using namespace detail;

namespace {

void checkObject(const MapObject& object) {
    const auto inRange = [](Point p) {
        return std::abs(p.x) <= limits::mapCoordinate && std::abs(p.y) <= limits::mapCoordinate;
    };
    if (inRange(object.position) && inRange(object.size) && inRange(object.anchor) &&
        std::isfinite(object.rotation + object.opacity) && std::ranges::all_of(object.points, inRange)) {
        return;
    }
    fail<std::invalid_argument>("the object \"", printable(object.name),
                                "\" has a number that is not finite, or is past the map coordinate limit of ",
                                limits::mapCoordinate);
}

/// Its layer, and its index there.
std::optional<std::pair<int, int>> placeOf(const MapData& data, const MapObject& wanted) {
    for (int layer = 0; layer < std::ssize(data.layers); ++layer) {
        const std::vector<MapObject>& objects = data.layers[layer].objects;
        const auto found = std::ranges::find_if(objects, [&](const MapObject& object) {
            return object.id == wanted.id && object.namesake == wanted.namesake && object.iid == wanted.iid;
        });
        if (found != objects.end()) return std::pair{layer, static_cast<int>(found - objects.begin())};
    }
    return std::nullopt;
}

void objectChanged(LoadedMap& map, int layer, int index) {
    MapObject& object = map.data.layers[layer].objects[index];
    map.giveSize(object);
    if (map.artOf(object.tile)) map.usedTiles.add(object.tile.id());
    map.indices[layer].objectChanged(index);
}

/// The part of `cells` in `room`, or nothing if they do not even touch. It may have no width or no height.
std::optional<IntRect> partIn(IntRect room, IntRect cells) {
    if (cells.width < 0 || cells.height < 0) fail<std::invalid_argument>("the cells ", cells, " have a negative size");
    const auto end = [](int start, int length, int most) {
        return static_cast<int>(std::min<std::int64_t>(std::int64_t{start} + length, most));
    };
    const int left = std::max(cells.x, room.x), right = end(cells.x, cells.width, room.right());
    const int top = std::max(cells.y, room.y), bottom = end(cells.y, cells.height, room.bottom());
    if (left > right || top > bottom) return std::nullopt;
    return IntRect::fromEdges(left, top, right, bottom);
}

bool isIntGrid(const MapLayer* layer) {
    return layer != nullptr && (!layer->values.empty() || layer->type == "IntGrid");
}

bool takesTerrain(const MapGrid& grid) {
    return grid.orientation != MapOrientation::Staggered && grid.orientation != MapOrientation::Hexagonal;
}

}  // namespace

MapObject Map::addObject(std::string_view layer, MapObject object) {
    State& state = MapInside::toEdit(*this);
    const auto [map, index] = state.find(layer, MapLayerKind::Objects);
    checkObject(object);
    const bool usable = state.mayUse(map, object.tile);
    object.id = --state.lowestObjectId;
    object.iid.clear();
    object.namesake = 0;
    if (!usable) return object;
    std::vector<MapObject>& objects = map.data.layers[index].objects;
    objects.push_back(std::move(object));
    objectChanged(map, index, static_cast<int>(objects.size()) - 1);
    return objects.back();
}

bool Map::setObject(const MapObject& object) {
    LoadedMap& map = *MapInside::toEdit(*this).current;
    checkObject(object);
    const auto place = placeOf(map.data, object);
    if (!place) return false;
    const auto [layer, index] = *place;
    MapObject& own = map.data.layers[layer].objects[index];
    const MapCell tile = object.tile == own.tile || state().mayUse(map, object.tile) ? object.tile : own.tile;
    own = object;
    own.tile = tile;
    objectChanged(map, layer, index);
    return true;
}

bool Map::removeObject(const MapObject& object) {
    LoadedMap& map = *MapInside::toEdit(*this).current;
    const auto place = placeOf(map.data, object);
    if (!place) return false;
    const auto [layer, index] = *place;
    std::vector<MapObject>& objects = map.data.layers[layer].objects;
    objects.erase(objects.begin() + index);
    map.indices[layer].objectRemoved(index);
    return true;
}

void Map::setValues(std::string_view name, IntRect cells, int value) {
    State& state = MapInside::toEdit(*this);
    const auto [map, index] = state.find(name, MapLayerKind::Tiles);
    MapLayer& layer = map.data.layers[index];
    if (!isIntGrid(&layer)) {
        if (std::ranges::any_of(state.earlier, [&](const auto& old) { return isIntGrid(old->data.findLayer(name)); })) {
            return state.warnOnce('"', printable(name), "\" is no longer an IntGrid; no value is set");
        }
        fail<std::invalid_argument>('"', printable(name), "\" is not an IntGrid");
    }
    if (value < 0 || value > limits::mapCoordinate) fail<std::invalid_argument>(value, " is not an IntGrid value");
    cells = partIn(IntRect::of(layer.grid.size), cells).value_or(IntRect{});
    if (cells.empty()) return;

    layer.values.resize(layer.grid.size.area());
    std::vector<int> others(cells.size().area(), value);
    const auto exchange = [&] {
        for (std::ptrdiff_t row = 0; row < cells.height; ++row) {
            const auto first = others.begin() + row * cells.width;
            std::swap_ranges(first, first + cells.width,
                             layer.values.begin() + (cells.y + row) * layer.grid.size.width + cells.x);
        }
    };
    exchange();
    if (std::ranges::count(others, value) == std::ssize(others)) return;
    std::vector<Retiling> plan;
    try {
        plan = planRetiling(map.data, index, cells);
    } catch (const FileError& error) {
        if (state.reloaded) return detail::warnOnce(state.warnings, text(error.what(), "; no tiles are laid"));
        exchange();
        throw;
    } catch (...) {
        exchange();
        throw;
    }
    for (const Retiling& retiling : plan) {
        for (const IntPoint at : retile(map.data.layers[retiling.layer], retiling))
            state.cellChanged(map, retiling.layer, at);
        map.indices[retiling.layer].listItems();
    }
}

void Map::paintTerrain(std::string_view name, IntRect cells, std::string_view terrain, const MapPaintOptions& options) {
    State& state = MapInside::toEdit(*this);
    const auto [map, index] = state.find(name, MapLayerKind::Tiles);
    MapLayer& layer = map.data.layers[index];
    if (!takesTerrain(layer.grid)) {
        if (std::ranges::any_of(state.earlier, [](const auto& old) { return takesTerrain(old->data.grid); })) {
            return state.warnOnce("it is now staggered or hexagonal; nothing is painted");
        }
        fail<NotSupported>("terrain cannot be painted on a staggered or hexagonal map");
    }
    const bool endless = map.data.infinite || layer.grid.size.empty();
    const IntRect room = endless ? IntRect{}.grown(limits::mapCoordinate) : IntRect::of(layer.grid.size);
    const std::optional<IntRect> part = partIn(room, cells);
    const std::optional<TerrainBrush> brush = findBrush(map.data, layer.cells, part.value_or(IntRect{}), terrain);
    if (!brush) {
        if (std::ranges::any_of(state.earlier,
                                [&](const auto& old) { return findBrush(old->data, {}, {}, terrain).has_value(); })) {
            return state.warnOnce("it no longer has the terrain \"", printable(terrain), "\"; nothing is painted");
        }
        fail<std::invalid_argument>(mapName(map.data), " has no terrain",
                                    terrain.empty() ? "" : text(" \"", printable(terrain), '"'));
    }
    // A rectangle with no area paints corners, but one that is only beside the map paints nothing.
    if (!part || (part->empty() && !cells.empty())) return;
    if (part->grown(1).size().area() > limits::mapCells) {
        fail<std::invalid_argument>("the cells ", cells, " pass the limit of ", limits::mapCells, " cells in a layer");
    }

    const auto changes = planPainting(*brush, layer.cells, room, *part, options);
    if (!std::ranges::all_of(changes, [&](const auto& change) { return state.mayUse(map, change.second); })) return;
    for (const auto& [at, cell] : changes) {
        layer.cells.set(at, cell);
        state.cellChanged(map, index, at);
    }
}

}  // namespace weft
