#include "world/loaded_map.h"

namespace weft::detail {

namespace {

/// What a reader guarantees, a game that makes its own data may not.
MapData checked(MapData data) {
    if (!std::ranges::is_sorted(data.tilesets, {}, &MapTileset::firstId)) {
        fail<std::invalid_argument>("a map's tilesets must be in order of firstId");
    }
    for (const MapTileset& tileset : data.tilesets) {
        if (std::ranges::is_sorted(tileset.tiles, {}, &MapTile::id)) continue;
        fail<std::invalid_argument>("the tiles of the tileset \"", printable(tileset.name),
                                    "\" must be in order of ID");
    }
    for (const MapLayer& layer : data.layers) {
        const auto refuse = [&](const auto&... cause) {
            fail<std::invalid_argument>("the layer \"", printable(layer.name), "\": ", cause...);
        };
        if (layer.parent >= &layer - data.layers.data()) refuse("its group must come before it");
        if (layer.grid.tileSize.empty()) refuse("its cells cannot be ", layer.grid.tileSize);
        if (!(layer.parallaxScale > 0)) refuse("its parallaxScale must be above 0");
        if (!std::isfinite(layer.offset.length() + layer.parallax.length() + layer.parallaxScale + layer.opacity)) {
            refuse("its offset, parallax or opacity is not finite");
        }
    }
    return data;
}

}  // namespace

LoadedMap::LoadedMap(Renderer& renderer, MapData given, const FileSource& files, const LoadedMap* before,
                     ArtShelf* shelf)
    : data{checked(std::move(given))}, art{renderer, data, files, before != nullptr ? &before->art : nullptr, shelf} {
    std::map<std::pair<int, std::string_view>, int> namesakes;
    indices.reserve(data.layers.size());
    for (MapLayer& layer : data.layers) {
        const std::string_view error = indices.emplace_back(data, layer, art).imageError();
        if (layer.visible && !error.empty()) fail<FileError>(error);
        for (MapObject& object : layer.objects) {
            giveSize(object);
            object.namesake = namesakes[{object.id, object.iid}]++;
        }
    }
}

bool LoadedMap::follow(LoadedMap& next) {
    if (!takesNothingAway(data, next.data) || !next.art.hasAllOf(art)) return false;
    updateInPlace(data, next.data, outgrown);
    art.follow(std::move(next.art));
    indices.clear();
    for (const MapLayer& layer : data.layers) indices.emplace_back(data, layer, art);
    identity = next.identity;
    return true;
}

void LoadedMap::giveSize(MapObject& object) const {
    if (!object.tile || object.size != Point{}) return;
    const IntRect source = artOf(object.tile).source;
    object.size = {source.width, source.height};
}

void LoadedMap::warnOfGaps() const {
    for (int i = 0; i < std::ssize(data.images); ++i) {
        if (!art.error(i).empty()) warn(text(art.error(i), "; no visible layer needs it"));
    }
    for (int i = 0; i < std::ssize(data.layers); ++i) {
        if (const std::uint32_t id = indices[i].missingTile()) {
            warn(text(mapName(data), ": the layer \"", printable(data.layers[i].name), "\" names the tile ", id,
                      ", which no tileset has; it is not drawn"));
        }
    }
}

int LoadedMap::lastIn(int layer) const {
    int last = layer;
    while (last + 1 < std::ssize(data.layers) && data.layers[last + 1].parent >= layer) ++last;
    return last;
}

ArtRect LoadedMap::artOf(MapCell cell) const {
    const MapTileset* tileset = data.tilesetOf(cell);
    return tileset != nullptr ? art.tile(*tileset, localId(*tileset, cell)) : ArtRect{};
}

std::vector<PlacedCell> LoadedMap::cellsIn(int layer, const Rect& world) const {
    const MapLayer& from = data.layers[layer];
    const Point offset = wholeOffset(from);
    std::vector<PlacedCell> found;
    from.cells.forEach(from.grid.cellsIn(world.moved(-offset)), [&](IntPoint at, MapCell cell) {
        const Rect box = from.grid.cellBox(at).moved(offset);
        if (box.overlaps(world)) found.push_back({at, cell, box});
    });
    std::ranges::sort(found, {}, [](const PlacedCell& placed) { return std::pair{placed.at.y, placed.at.x}; });
    return found;
}

std::vector<MapObject> LoadedMap::collisionIn(int layer, const Rect& world) const {
    const LayerOutlines placing{data, data.layers[layer], art};
    std::vector<MapObject> outlines;
    for (const PlacedCell& placed : cellsIn(layer, world)) {
        const MapTile* tile = data.tileOf(placed.cell);
        if (tile == nullptr || tile->collision.empty()) continue;
        const Transform toWorld = placing.tileToWorld(placed.at, placed.cell);
        for (const MapObject& shape : tile->collision) outlines.push_back(outlineOf(shape, toWorld));
    }
    const MapLayer& from = data.layers[layer];
    if (from.kind != MapLayerKind::Objects) return outlines;

    // For each object that is near, whether its art meets the rectangle.
    std::map<int, bool> near;
    indices[layer].forEachBlocking(world, [&](int item) { near[item] = false; });
    indices[layer].forEachItem(world.moved(-from.offset), [&](int item) { near[item] = true; });
    for (auto [item, meets] : near) {
        const MapTile* tile = data.tileOf(from.objects[item].tile);
        if (tile == nullptr) continue;
        const Transform toWorld = placing.tileToWorld(from.objects[item]);
        const std::size_t before = outlines.size();
        for (const MapObject& shape : tile->collision) {
            meets |= outlines.emplace_back(outlineOf(shape, toWorld)).box().overlaps(world);
        }
        if (!meets) outlines.resize(before);
    }
    return outlines;
}

std::optional<Sprite> LoadedMap::spriteOf(const MapObject& object, Renderer& renderer, MapIcons& icons) const {
    std::optional<Placement> placed;
    if (!object.tile) {
        placed = icons.place(renderer, data, art, object);
    } else if (const ArtRect rect = artOf(object.tile)) {
        placed = placeObject(rect, object, data.tilesetOf(object.tile), data.grid);
    }
    if (!placed) return std::nullopt;
    const Placement& placement = *placed;
    Sprite sprite{.alpha = object.opacity};
    placement.applyTo(sprite, {});
    sprite.position = data.grid.objectToWorld(object.position);
    const Point toCorner = placement.corner - sprite.position;
    if (placement.transform) {
        sprite.transform = placement.transform->then(Transform::translation(toCorner));
    } else {
        sprite.origin = sprite.pivot = Vec2{-toCorner};
    }
    return sprite;
}

}  // namespace weft::detail
