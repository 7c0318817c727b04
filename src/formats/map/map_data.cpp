#include <weft/map_data.h>

#include "core/files.h"
#include "formats/ldtk/ldtk.h"
#include "formats/map/outline.h"
#include "formats/tiled/tiled.h"

namespace weft {

using namespace detail;

namespace {

/// Whether `path` is the layer's name, after the names of some of the groups round it.
bool answersTo(const MapData& map, const MapLayer& layer, std::string_view path) {
    for (const MapLayer* step = &layer; path.ends_with(step->name); step = &map.layers[step->parent]) {
        path.remove_suffix(step->name.size());
        if (path.empty()) return true;
        if (!path.ends_with('/') || step->parent < 0 || step->parent >= step - map.layers.data()) break;
        path.remove_suffix(1);
    }
    return false;
}

MapOutline readAnyMap(std::span<const std::uint8_t> bytes, const std::filesystem::path& path, const MapOptions& options,
                      bool outline) {
    const Document document{bytes, path};
    const Node root = document.root();
    MapBuilder builder{path, options.files};
    builder.outline = outline;
    builder.map.project = options.project;
    if (root["layerInstances"])
        root.fail("this is one level of an LDtk project; open the .ldtk file and name the level");
    if (tiled::isWorld(root)) fail<WorldAsMap>(pathText(path), ": this is a Tiled world; open it with loadMapWorld");
    if (!root.isXml() && root["defs"]) {
        readLdtk(root, options.level, builder);
    } else {
        if (!options.level.empty()) root.fail("a Tiled map has no levels, so none is named ", inQuotes(options.level));
        tiled::readMap(root, builder);
    }
    return {std::move(builder.map), std::move(builder.omittedTiles)};
}

}  // namespace

Rect MapObject::box() const {
    const bool hasCorners = shape == MapShape::Polygon || shape == MapShape::Polyline || shape == MapShape::Marker;
    if (!hasCorners || points.empty()) {
        return {position.x - anchor.x * size.x, position.y - anchor.y * size.y, size.x, size.y};
    }
    const auto [left, right] = std::ranges::minmax(points, {}, &Point::x);
    const auto [top, bottom] = std::ranges::minmax(points, {}, &Point::y);
    return Rect::fromEdges(left.x, top.y, right.x, bottom.y).moved(position);
}

const MapTile* MapTileset::find(int id) const {
    const auto found = std::ranges::lower_bound(tiles, id, {}, &MapTile::id);
    return found != tiles.end() && found->id == id ? &*found : nullptr;
}

int MapLayer::valueAt(IntPoint cell) const {
    if (!IntRect::of(grid.size).contains(cell)) return 0;
    const std::size_t index = static_cast<std::size_t>(cell.y) * grid.size.width + cell.x;
    return index < values.size() ? values[index] : 0;
}

const MapLayer* MapData::findLayer(std::string_view name) const {
    const auto found =
        std::ranges::find_if(layers, [&](const MapLayer& layer) { return answersTo(*this, layer, name); });
    return found != layers.end() ? &*found : nullptr;
}

const MapObject* MapData::findObject(std::string_view name) const {
    const MapObject* ofType = nullptr;
    for (const MapLayer& layer : layers) {
        for (const MapObject& object : layer.objects) {
            if (object.name == name || object.iid == name) return &object;
            if (ofType == nullptr && object.type == name) ofType = &object;
        }
    }
    return ofType;
}

const MapTileset* MapData::tilesetOf(MapCell cell) const {
    const auto after = std::ranges::upper_bound(tilesets, cell.id(), {}, &MapTileset::firstId);
    return cell && after != tilesets.begin() ? &*std::prev(after) : nullptr;
}

const MapTile* MapData::tileOf(MapCell cell) const {
    const MapTileset* tileset = tilesetOf(cell);
    return tileset != nullptr ? tileset->find(static_cast<int>(cell.id() - tileset->firstId)) : nullptr;
}

MapData readMap(const std::filesystem::path& path, const MapOptions& options) {
    return readMapFromMemory(options.files.read(path), path, options);
}

MapData readMapFromMemory(std::span<const std::uint8_t> bytes, const std::filesystem::path& path,
                          const MapOptions& options) {
    return readAnyMap(bytes, path, options, false).map;
}

MapOutline detail::readMapOutline(std::span<const std::uint8_t> bytes, const std::filesystem::path& path,
                                  const MapOptions& options) {
    return readAnyMap(bytes, path, options, true);
}

}  // namespace weft
