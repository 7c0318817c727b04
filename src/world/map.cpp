#include <weft/error.h>
#include <weft/map.h>

#include "core/text.h"
#include "formats/map/map_geometry.h"
#include "world/map_painter.h"

namespace weft {

using namespace detail;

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

void requireSound(std::string_view fault) {
    if (!fault.empty()) fail<FileError>(fault);
}

}  // namespace

struct Map::State {
    State(Renderer& renderer, MapData given, const FileSource& files)
        : data{checked(std::move(given))}, art{renderer, data, files}, painter{renderer, data, art} {}

    int indexOf(std::string_view name) const {
        const MapLayer* layer = data.findLayer(name);
        if (layer == nullptr) fail<std::invalid_argument>(mapName(data), " has no layer \"", printable(name), '"');
        return static_cast<int>(layer - data.layers.data());
    }

    /// A tile's own picture, whatever its animation shows.
    Piece pieceOf(MapCell cell) const {
        const MapTileset* tileset = data.tilesetOf(cell);
        return tileset != nullptr ? art.tile(*tileset, localId(*tileset, cell)) : Piece{};
    }

    void sizeTileObjects() {
        for (MapLayer& layer : data.layers) {
            for (MapObject& object : layer.objects) {
                if (!object.tile || object.size != Point{}) continue;
                const IntRect source = pieceOf(object.tile).source;
                object.size = {source.width, source.height};
            }
        }
    }

    void reportFaults() const {
        for (int i = 0; i < std::ssize(data.layers); ++i) {
            if (data.layers[i].visible) requireSound(painter.survey(i).fault());
        }
        for (int i = 0; i < std::ssize(data.images); ++i) {
            if (!art.fault(i).empty()) warn(text(art.fault(i), "; no visible layer needs it"));
        }
        for (int i = 0; i < std::ssize(data.layers); ++i) {
            if (const std::uint32_t id = painter.survey(i).strayTile()) {
                warn(text(mapName(data), ": the layer \"", printable(data.layers[i].name), "\" names the tile ", id,
                          ", which no tileset has; it is not drawn"));
            }
        }
    }

    MapData data;
    MapArt art;
    MapPainter painter;
};

Map::Map(Renderer& renderer, MapData data, const FileSource& files)
    : state_{std::make_unique<State>(renderer, std::move(data), files)} {
    state_->sizeTileObjects();
    state_->reportFaults();
}

Map::~Map() = default;
Map::Map(Map&&) noexcept = default;
Map& Map::operator=(Map&&) noexcept = default;

void Map::addLayers(FrameDrawState& frame, const Camera& camera, const MapDrawOptions& options) const {
    const std::size_t before = frame.layers.size();
    try {
        state_->painter.paint(frame.layers, camera, options,
                              options.among.empty() ? -1 : state_->indexOf(options.among));
    } catch (...) {
        frame.layers.resize(before);
        throw;
    }
    if (options.background && data().background) frame.background = *data().background;
}

int Map::zAbove(std::string_view layer) const {
    // Above a group is above all that it holds.
    const std::vector<MapLayer>& layers = data().layers;
    const int first = state_->indexOf(layer);
    int last = first;
    while (last + 1 < std::ssize(layers) && layers[last + 1].parent >= first) ++last;
    return state_->painter.zOf(last) + MapPainter::zStep / 2;
}

int Map::zOf(std::string_view layer) const { return state_->painter.zOf(state_->indexOf(layer)); }

const MapData& Map::data() const noexcept { return state_->data; }

const MapLayer& Map::layer(std::string_view name) const { return data().layers[state_->indexOf(name)]; }

Rect Map::bounds() const noexcept {
    const Rect exported = realRect(data().bounds);
    if (data().format != MapFormat::Tiled) return exported;
    Rect tiles;
    for (const MapLayer& layer : data().layers) {
        if (layer.kind != MapLayerKind::Tiles || layer.parallax != Vec2{1, 1}) continue;
        const IntRect cells = data().infinite ? layer.cells.bounds() : IntRect::of(layer.grid.size);
        if (!cells.empty()) tiles = tiles.united(layer.grid.worldBox(cells).moved(layer.offset));
    }
    return tiles.overlaps(exported) ? tiles.intersected(exported) : exported;
}

std::vector<PlacedCell> Map::cellsIn(std::string_view name, const Rect& world) const {
    const MapLayer& from = layer(name);
    const Point offset = wholeOffset(from);
    std::vector<PlacedCell> found;
    from.cells.forEach(from.grid.cellsIn(world.moved(-offset)), [&](IntPoint at, MapCell cell) {
        const Rect box = from.grid.cellBox(at).moved(offset);
        if (box.overlaps(world)) found.push_back({at, cell, box});
    });
    std::ranges::sort(found, {}, [](const PlacedCell& placed) { return std::pair{placed.at.y, placed.at.x}; });
    return found;
}

std::vector<MapObject> Map::collisionIn(std::string_view name, const Rect& world) const {
    const MapGrid& grid = layer(name).grid;
    std::vector<MapObject> outlines;
    for (const PlacedCell& placed : cellsIn(name, world)) {
        const MapTile* tile = data().tileOf(placed.cell);
        if (tile == nullptr || tile->collision.empty()) continue;
        // A hidden collision layer works without its image.
        const MapTileset& tileset = *data().tilesetOf(placed.cell);
        Piece piece = state_->pieceOf(placed.cell);
        if (!piece) piece.source = IntRect::of(tileset.tileSize.empty() ? grid.tileSize : tileset.tileSize);
        const Transform toWorld = placeTile(piece, placed.cell, tileset, grid, placed.box).toWorld();
        for (const MapObject& shape : tile->collision) outlines.push_back(outlineOf(shape, toWorld));
    }
    return outlines;
}

Sprite Map::sprite(const MapObject& object) const {
    const Piece piece = object.tile ? state_->pieceOf(object.tile) : state_->art.picture(object.icon);
    if (!piece) fail<std::invalid_argument>("the object \"", printable(object.name), "\" has no picture");
    const Placement placement = placeObject(piece, object, data().tilesetOf(object.tile), data().grid);
    Sprite sprite{.alpha = object.opacity};
    placement.dress(sprite, {});
    sprite.position = data().grid.objectToWorld(object.position);
    const Point toCorner = placement.corner - sprite.position;
    if (placement.warp) {
        sprite.transform = placement.warp->then(Transform::translation(toCorner));
    } else {
        sprite.origin = sprite.pivot = Vec2{-toCorner};
    }
    return sprite;
}

void Map::setCell(std::string_view name, IntPoint at, MapCell cell) {
    const int index = state_->indexOf(name);
    MapLayer& changed = state_->data.layers[index];
    if (changed.kind != MapLayerKind::Tiles)
        fail<std::invalid_argument>('"', printable(name), "\" is not a tile layer");
    if (const MapTileset* tileset = data().tilesetOf(cell))
        requireSound(state_->art.fault(*tileset, localId(*tileset, cell)));
    if (cell && !state_->pieceOf(cell)) fail<std::invalid_argument>("no tileset has the tile ", cell.id());
    changed.cells.set(at, cell);
    state_->painter.cellChanged(index, at);
}

void Map::setVisible(std::string_view name, bool visible) {
    std::vector<MapLayer>& layers = state_->data.layers;
    const int index = state_->indexOf(name);
    std::vector<bool> shown(layers.size());
    for (int i = 0; i < std::ssize(layers); ++i) {
        shown[i] = (i == index ? visible : layers[i].ownVisible) && (layers[i].parent < 0 || shown[layers[i].parent]);
        if (shown[i]) requireSound(state_->painter.survey(i).fault());
    }
    layers[index].ownVisible = visible;
    for (int i = 0; i < std::ssize(layers); ++i) layers[i].visible = shown[i];
}

Map loadMap(Renderer& renderer, const std::filesystem::path& path, const MapOptions& options) {
    return {renderer, readMap(path, options), options.files};
}

Map loadMapFromMemory(Renderer& renderer, std::span<const std::uint8_t> bytes, const std::filesystem::path& path,
                      const MapOptions& options) {
    return {renderer, readMapFromMemory(bytes, path, options), options.files};
}

}  // namespace weft
