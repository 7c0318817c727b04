#include "formats/map/map_geometry.h"
#include "world/levels/map_world_state.h"

namespace weft {

using namespace detail;

namespace {

LevelStore& levelsOf(const MapWorld& world) { return MapWorldState::of(world).levels; }

Map* loadedMap(const LevelStore& levels, std::string_view name) {
    const std::optional<int> level = levels.find(name);
    return level ? levels.slot(*level).map.get() : nullptr;
}

}  // namespace

MapWorld::MapWorld(Renderer& renderer, MapWorldData data)
    : state_{std::make_unique<MapWorldState>(renderer, std::move(data))} {}

MapWorld::~MapWorld() = default;
MapWorld::MapWorld(MapWorld&&) noexcept = default;
MapWorld& MapWorld::operator=(MapWorld&&) noexcept = default;

void MapWorld::addLayers(FrameDrawState& frame, const Camera& camera, const MapDrawOptions& options) {
    MapWorldState::of(*this).layers.addLayers(frame, camera, options);
}

const MapLayer* MapWorld::layerAt(int z) const { return MapWorldState::of(*this).layers.layerAt(z); }

void MapWorld::loadNear(const Rect& area) {
    if (!std::isfinite(area.right() + area.bottom()) || area.width < 0 || area.height < 0) {
        fail<std::invalid_argument>("loadNear: the area is not finite, or has a negative size");
    }
    levelsOf(*this).loadNear(area);
}

Map& MapWorld::load(std::string_view level) { return levelsOf(*this).loadNamed(level); }

Map* MapWorld::loaded(std::string_view level) { return loadedMap(levelsOf(*this), level); }

const Map* MapWorld::loaded(std::string_view level) const { return loadedMap(levelsOf(*this), level); }

void MapWorld::reset(std::string_view level) {
    LevelStore& levels = levelsOf(*this);
    if (const std::optional<int> index = levels.find(level)) levels.reset(*index);
}

void MapWorld::onLoad(LoadHandler handler) {
    levelsOf(*this).requireNoHandler("onLoad");
    levelsOf(*this).onLoad = std::move(handler);
}

void MapWorld::onDrop(DropHandler handler) {
    levelsOf(*this).requireNoHandler("onDrop");
    levelsOf(*this).onDrop = std::move(handler);
}

const MapWorldData& MapWorld::data() const { return levelsOf(*this).data(); }

Rect MapWorld::bounds() const {
    IntRect all;
    for (const MapLevel& level : data().levels) {
        if (level.depth == depth()) all = all.united(level.area);
    }
    return realRect(all);
}

const MapLevel* MapWorld::levelAt(Point place) const {
    const MapLevel* found = nullptr;
    levelsOf(*this).forEachIn(Rect{}.moved(place).grown(1), [&](int index) {
        if (const MapLevel& level = data().levels[index]; realRect(level.area).contains(place)) found = &level;
    });
    return found;
}

int MapWorld::depth() const { return levelsOf(*this).depth; }

void MapWorld::depth(int depth) { levelsOf(*this).depth = depth; }

double MapWorld::margin() const { return levelsOf(*this).margin; }

void MapWorld::margin(double pixels) {
    if (!(pixels >= 0 && pixels <= 0x1p32)) fail<std::invalid_argument>("a world's margin cannot be ", pixels);
    levelsOf(*this).margin = pixels;
}

MapWorld loadMapWorld(Renderer& renderer, const std::filesystem::path& path, const MapWorldOptions& options) {
    return {renderer, readMapWorld(path, options)};
}

}  // namespace weft
