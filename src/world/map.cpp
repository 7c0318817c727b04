#include <weft/error.h>

#include "core/moved_from.h"
#include "formats/map/map_geometry.h"
#include "world/map_state.h"

namespace weft {

using namespace detail;

Map::State::State(Renderer& on, MapData data, FileSource source, ArtShelf* shelf)
    : renderer{on},
      files{std::move(source)},
      current{std::make_unique<LoadedMap>(on, std::move(data), files, nullptr, shelf)},
      isLevel{shelf != nullptr} {
    builder.emplace(*current);
    current->warnOfGaps();
    for (const MapLayer& layer : current->data.layers) {
        for (const MapObject& object : layer.objects)
            lowestObjectId = std::clamp(object.id, INT32_MIN / 2, lowestObjectId);
    }
}

Map::State::FoundLayer Map::State::find(std::string_view name, std::optional<MapLayerKind> kind) {
    const auto indexIn = [&](const LoadedMap& map) {
        const MapLayer* layer = map.data.findLayer(name);
        const bool fits = layer != nullptr && layer->kind == kind.value_or(layer->kind);
        return fits ? static_cast<int>(layer - map.data.layers.data()) : -1;
    };
    if (const int index = indexIn(*current); index >= 0) {
        usedLayers.add(name);
        return {*current, index};
    }
    for (const std::unique_ptr<LoadedMap>& old : earlier) {
        const int index = indexIn(*old);
        if (index < 0) continue;
        warnOnce("it no longer has the layer \"", printable(name), "\"; using it as it was, unseen");
        return {*old, index};
    }
    if (current->data.findLayer(name)) {
        fail<std::invalid_argument>('"', printable(name), "\" is not ",
                                    kind == MapLayerKind::Tiles ? "a tile" : "an object", " layer");
    }
    fail<std::invalid_argument>(mapName(current->data), " has no layer \"", printable(name), '"');
}

std::span<const int> Map::State::findSorted(const MapDrawOptions& options) {
    const auto indexOf = [&](std::string_view name) {
        if (isLevel && current->data.findLayer(name) == nullptr) return -1;
        const auto [map, index] = find(name);
        return &map == current.get() ? index : -1;
    };
    std::vector<int>& among = sortedLayers;
    among.clear();
    if (const int index = options.among.empty() ? -1 : indexOf(options.among); index >= 0) among.push_back(index);
    for (const std::string_view name : options.amongLayers) {
        const int first = indexOf(name);
        if (first < 0) continue;
        for (int index = first, last = current->lastIn(first); index <= last; ++index) {
            const MapLayerKind kind = current->data.layers[index].kind;
            if (kind == MapLayerKind::Tiles || kind == MapLayerKind::Objects) among.push_back(index);
        }
    }
    std::ranges::sort(among);
    among.erase(std::unique(among.begin(), among.end()), among.end());
    return among;
}

bool Map::State::mayUse(const LoadedMap& map, MapCell cell) {
    if (!cell || map.artOf(cell)) return true;
    if (std::ranges::any_of(earlier, [&](const auto& old) { return bool{old->artOf(cell)}; })) {
        warnOnce("it no longer has the tile ", cell.id(), "; nothing is set to it");
        return false;
    }
    const MapTileset* tileset = map.data.tilesetOf(cell);
    const std::string_view error = tileset != nullptr ? map.art.error(*tileset, localId(*tileset, cell)) : "";
    if (!error.empty()) fail<FileError>(error);
    fail<std::invalid_argument>("no tileset has the tile ", cell.id());
}

void Map::State::cellChanged(LoadedMap& map, int layer, IntPoint at) {
    const MapCell cell = map.data.layers[layer].cells.at(at);
    map.indices[layer].addCell(cell);
    if (map.artOf(cell)) map.usedTiles.add(cell.id());
    if (&map == current.get()) builder->cellChanged(layer, at);
}

Map::Map(Renderer& renderer, MapData data, const FileSource& files)
    : state_{std::make_unique<State>(renderer, std::move(data), files)} {}

Map::Map(std::unique_ptr<State> state) : state_{std::move(state)} {}

Map::~Map() = default;
Map::Map(Map&&) noexcept = default;
Map& Map::operator=(Map&&) noexcept = default;

Map::State& Map::state() const { return stateOf(state_, "Map"); }

void Map::addLayers(FrameDrawState& frame, const Camera& camera, const MapDrawOptions& options) const {
    State& state = this->state();
    const std::span<const int> among = state.findSorted(options);
    const CameraMotion motion = state.cameras.record(camera, options.z, state.renderer);
    const std::size_t before = frame.layers.size();
    try {
        state.builder->addLayers(frame.layers,
                                 {state.renderer, camera, motion, options, among, {}, &state.layersFoundByZ});
    } catch (const Error& pastLimit) {
        frame.layers.resize(before);
        if (!state.reloaded) throw;
        detail::warnOnce(state.warnings, text(pastLimit.what(), "; it is not drawn"));
    } catch (...) {
        frame.layers.resize(before);
        throw;
    }
    if (options.background && data().background) frame.background = *data().background;
}

int Map::zAbove(std::string_view layer) const {
    const auto [map, index] = state().find(layer);
    return map.zAbove(index);
}

int Map::zOf(std::string_view layer) const {
    const auto [map, index] = state().find(layer);
    state().layersFoundByZ.add(map.data.layers[index].name);
    return map.zOf(index);
}

const MapData& Map::data() const noexcept {
    static const MapData none;
    return state_ ? state_->current->data : none;
}

const MapLayer& Map::layer(std::string_view name) const {
    const auto [map, index] = state().find(name);
    return map.data.layers[index];
}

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

std::vector<PlacedCell> Map::cellsIn(std::string_view layer, const Rect& world) const {
    const auto [map, index] = state().find(layer);
    return map.cellsIn(index, world);
}

std::vector<MapObject> Map::collisionIn(std::string_view layer, const Rect& world) const {
    const auto [map, index] = state().find(layer);
    return map.collisionIn(index, world);
}

Sprite Map::sprite(const MapObject& object) const {
    State& state = this->state();
    std::optional<Sprite> sprite = state.current->spriteOf(object, state.renderer, *state.icons);
    if (sprite && object.tile) state.current->usedTiles.add(object.tile.id());
    for (const std::unique_ptr<LoadedMap>& old : state.earlier) {
        if (!sprite) sprite = old->spriteOf(object, state.renderer, *state.icons);
    }
    if (sprite && state.isLevel) state.lentAtlases.add(sprite->atlas.value);
    if (sprite) return std::move(*sprite);
    fail<std::invalid_argument>("the object \"", printable(object.name), "\" has no picture");
}

void Map::setCell(std::string_view name, IntPoint at, MapCell cell) {
    State& state = MapInside::toEdit(*this);
    const auto [map, index] = state.find(name, MapLayerKind::Tiles);
    if (!state.mayUse(map, cell)) return;
    MapLayer& layer = map.data.layers[index];
    const bool changes = layer.cells.at(at) != cell;
    layer.cells.set(at, cell);
    if (!changes) return;
    state.cellChanged(map, index, at);

    const PixelSize size = layer.grid.size;
    const bool outside = cell && !map.data.infinite && !size.empty() && !IntRect::of(size).contains(at);
    if (outside && !std::exchange(state.warnedOfOutsideCell, true)) {
        warn(text(mapName(map.data), ": the cell (", at.x, ", ", at.y, ") of the layer \"", printable(name),
                  "\" is outside the map's ", size, " cells; it is drawn, but bounds() leaves it out"));
    }
}

void Map::setVisible(std::string_view name, bool visible) {
    State& state = MapInside::toEdit(*this);
    const auto [map, index] = state.find(name);
    std::vector<MapLayer>& layers = map.data.layers;
    std::vector<bool> shown(layers.size());
    for (int i = 0; i < std::ssize(layers); ++i) {
        shown[i] = (i == index ? visible : layers[i].ownVisible) && (layers[i].parent < 0 || shown[layers[i].parent]);
        const std::string_view error = map.indices[i].imageError();
        if (!shown[i] || error.empty()) continue;
        if (!state.reloaded) fail<FileError>(error);
        detail::warnOnce(state.warnings, text(error, "; its layer is shown without it"));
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
