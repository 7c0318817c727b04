// Reloading a map under a running game, and the edits for which that is put off.
#include <weft/hot_reload.h>

#include <map>

#include "world/map_state.h"

namespace weft {

using namespace detail;

namespace {

/// Earlier readings of a map keep their cells up to this many in all, which is 64 MB. Further ones keep all else.
constexpr std::size_t mostEarlierCells = 1 << 24;

// Each `lost` function says what a game would lose if `next` took the place of `now`, or returns nothing.

std::string lostLayer(const MapData& now, const MapData& next, const NameSet& used) {
    for (const std::string& name : used.all()) {
        const MapLayer *old = now.findLayer(name), *fresh = next.findLayer(name);
        if (old == nullptr || (fresh != nullptr && fresh->kind == old->kind)) continue;
        return text(fresh != nullptr ? "it has changed the kind of" : "it no longer has", " the layer \"",
                    printable(name), "\", which the game uses");
    }
    return {};
}

/// A tile is known by its tileset's name, since an edit to one tileset renumbers the tiles of the next.
std::string lostTile(const LoadedMap& now, const LoadedMap& next, std::set<std::pair<const MapTileset*, int>> used) {
    for (const LayerIndex& layer : next.indices)
        used.insert(layer.incompleteTiles().begin(), layer.incompleteTiles().end());
    for (const auto& [tileset, id] : used) {
        const auto isIn = [&](const LoadedMap& map) {
            return std::ranges::any_of(map.data.tilesets, [&](const MapTileset& each) {
                return each.name == tileset->name && map.art.isComplete(each, id);
            });
        };
        if (!isIn(now) || isIn(next)) continue;
        return text("the tileset \"", printable(tileset->name), "\" no longer has its tile ", id, ", which is in use");
    }
    return {};
}

/// For each property of each class of thing, a bit for each alternative of `Property::Value` that it has somewhere.
using PropertyTypes = std::map<std::string, unsigned>;

void addTypes(PropertyTypes& types, const Properties& properties, const std::string& owner) {
    for (const Property& property : properties.items) {
        if (property.name.empty() || std::holds_alternative<std::monostate>(property.value)) continue;
        const std::string name = text('"', property.name, "\" of ", owner);
        types[name] |= 1U << property.value.index();
        if (const auto* members = std::get_if<Properties>(&property.value)) addTypes(types, *members, name);
    }
}

PropertyTypes typesIn(const MapData& data) {
    PropertyTypes types;
    const auto add = [&](const Properties& properties, std::string_view thing, const std::string& name) {
        if (properties.items.empty()) return;
        addTypes(types, properties, name.empty() ? text(thing) : text(thing, " (", name, ')'));
    };
    add(data.properties, "the map", {});
    for (const MapLayer& layer : data.layers) {
        add(layer.properties, "a layer", layer.name);
        for (const MapObject& object : layer.objects) add(object.properties, "an object", object.type);
    }
    for (const MapTileset& tileset : data.tilesets) {
        add(tileset.properties, "a tileset", tileset.name);
        for (const MapTile& tile : tileset.tiles) add(tile.properties, "a tile", tile.type);
    }
    return types;
}

/// Reading a property as the type that it had would throw.
std::string lostPropertyType(const MapData& now, const MapData& next) {
    const unsigned whole = 1U << Property::Value{std::int64_t{}}.index(), real = 1U << Property::Value{0.0}.index();
    const PropertyTypes before = typesIn(now);
    for (const auto& [name, types] : typesIn(next)) {
        const auto old = before.find(name);
        if (old == before.end()) continue;
        const unsigned readable = old->second | ((old->second & real) != 0 ? whole : 0);
        if ((types & ~readable) != 0) return text("the property ", printable(name), " has a new type");
    }
    return {};
}

void dropCells(MapData& data) {
    for (MapLayer& layer : data.layers) {
        layer.cells = {};
        layer.values = std::vector<int>{};
    }
}

}  // namespace

std::size_t detail::cellCount(const MapData& data) {
    std::size_t count = 0;
    for (const MapLayer& layer : data.layers) {
        count += layer.cells.chunkCount() * CellGrid::chunkSide * CellGrid::chunkSide + layer.values.size();
    }
    return count;
}

void Map::State::reload() {
    const MapData& now = current->data;
    if (now.files.empty()) fail<std::invalid_argument>("cannot reload a map that came from no file");
    // An IID survives a renaming, but projects from before LDtk 1.0 have none.
    const MapLevel level = now.levels.empty() ? MapLevel{} : now.levels[now.level];
    MapData data =
        readMap(now.files.front(),
                {.level = level.iid.empty() ? level.name : level.iid, .files = files, .project = now.project});
    reload(std::move(data), [] {});
}

void Map::State::reload(MapData data, const std::function<void()>& leaving) {
    const MapData& now = current->data;
    auto next = std::make_unique<LoadedMap>(renderer, std::move(data), files, current.get());

    std::set<std::pair<const MapTileset*, int>> usedTiles;
    std::size_t cells = 0;
    const auto account = [&](const LoadedMap& map) {
        for (const std::uint32_t id : map.usedTiles.all()) {
            const MapTileset* tileset = map.data.tilesetOf({id});
            usedTiles.emplace(tileset, localId(*tileset, {id}));
        }
        cells += cellCount(map.data);
    };
    account(*current);
    for (const std::unique_ptr<LoadedMap>& old : earlier) account(*old);
    for (const std::string& lost : {lostLayer(now, next->data, usedLayers), lostTile(*current, *next, usedTiles),
                                    lostPropertyType(now, next->data)}) {
        if (!lost.empty()) throw ReloadPutOff{lost, next->data.files};
    }

    leaving();
    next->art.updateSharedAtlases(renderer);
    icons->refresh(renderer, next->data, next->art);
    // Layers that have moved in z may meet the game's own, or another map's.
    const auto place = [](const MapLayer& layer) { return std::tie(layer.name, layer.parent); };
    if (!std::ranges::equal(now.layers, next->data.layers, {}, place, place)) {
        renderer.setLayerCollisionPolicy(LayerKeyCollisionPolicy::WarnAndResolve);
    }
    if (!current->follow(*next)) {
        earlier.push_front(std::exchange(current, std::move(next)));
        if (cells > mostEarlierCells) dropCells(earlier.front()->data);
    }
    builder.emplace(*current);
    reloaded = true;
    current->warnOfGaps();
}

Watch HotReload::watch(Map& map, Then then) {
    const Files& files = map.state().current->data.files;
    if (files.empty()) fail<std::invalid_argument>("cannot watch a map that came from no file");
    if (map.state().isLevel) fail<std::invalid_argument>("cannot watch one level; watch its MapWorld");
    const auto reload = [&map] {
        map.state().reload();
        return map.data().files;
    };
    return watch(files, reload, std::move(then));
}

}  // namespace weft
