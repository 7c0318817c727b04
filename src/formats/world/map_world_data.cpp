#include <weft/error.h>
#include <weft/map_world_data.h>

#include "core/files.h"
#include "formats/ldtk/ldtk.h"
#include "formats/map/map_geometry.h"
#include "formats/map/outline.h"
#include "formats/tiled/tiled.h"
#include "formats/world/tiled_world.h"

namespace weft {

using namespace detail;

struct detail::LdtkProject {
    LdtkProject(std::span<const std::uint8_t> bytes, const std::filesystem::path& path) : document{bytes, path} {}

    Document document;
    /// By IID.
    std::map<std::string, Node> levels;
};

namespace {

/// A Tiled map may be placed twice, and projects from before LDtk 1.0 have no IIDs.
void makeIidsUnique(std::vector<MapLevel>& levels) {
    std::map<std::string, int> uses;
    for (MapLevel& level : levels) {
        if (level.iid.empty()) level.iid = level.name;
        for (int count = 0; (count = ++uses[level.iid]) > 1;) level.iid += text('#', count);
    }
}

void readLdtkWorld(LdtkProject& project, MapWorldData& world) {
    const Node root = project.document.root();
    MapBuilder builder{project.document.path(), world.options.files};
    const std::vector<Node> nodes = listLdtkLevels(root, builder);
    std::vector<MapLevel>& all = builder.map.levels;
    makeIidsUnique(all);

    std::string& wanted = world.options.world;
    std::optional<int> depth;
    const std::vector<Node> worlds = root.items({}, "worlds");
    const auto named = std::ranges::find_if(worlds, [&](Node each) {
        return !wanted.empty() && (each["identifier"].text() == wanted || each["iid"].text() == wanted);
    });
    if (named == worlds.end()) {
        const MapLevel& level = all[findLdtkLevel(root, all, wanted, "world or level")];
        if (!wanted.empty()) depth = level.depth;
        wanted = level.world;
    } else {
        wanted = (*named)["identifier"].text();
    }

    for (std::size_t i = 0; i < all.size(); ++i) {
        if (all[i].world != wanted) continue;
        if (world.levels.size() >= limits::worldLevels)
            nodes[i].fail("more than the limit of ", limits::worldLevels, " levels in a world");
        if (!isInRange(all[i]))
            nodes[i].fail("the level lies past the map coordinate limit of ", limits::mapCoordinate);
        project.levels.emplace(all[i].iid, nodes[i]);
        world.levels.push_back(std::move(all[i]));
    }
    if (world.levels.empty()) root.fail("the world ", inQuotes(wanted), " has no levels");
    world.format = MapFormat::Ldtk;
    world.background = root["bgColor"].color();
    const auto height = [](const MapLevel& level) { return std::abs(level.depth); };
    world.depth = depth.value_or(std::ranges::min_element(world.levels, {}, height)->depth);
}

/// A level's map, not yet in its place. Failures say which world names it.
MapData readLevelFile(const MapWorldData& world, const MapLevel& level, bool outline) {
    const MapOptions options{.files = world.options.files, .project = world.options.project};
    try {
        const std::vector<std::uint8_t> bytes = options.files.read(level.file);
        return outline ? readMapOutline(bytes, level.file, options).map : readMapFromMemory(bytes, level.file, options);
    } catch (const FileError& error) {
        if (world.files.empty()) throw;
        fail<FileError>(error.what(), " (a map of ", pathText(world.files.front()), ')');
    }
}

/// What a map takes up in a world. Unlike its bounds, the offsets of layers do not grow it.
IntRect footprint(const MapData& map) {
    if (map.format != MapFormat::Tiled) return map.bounds;
    IntRect cells = map.infinite ? IntRect{} : IntRect::of(map.grid.size);
    for (const MapLayer& layer : map.layers) {
        if (map.infinite) cells = cells.united(layer.cells.bounds());
    }
    const Rect box = map.grid.worldBox(cells.empty() ? IntRect{0, 0, 1, 1} : cells).intersected(realRect(map.bounds));
    return {static_cast<int>(std::floor(box.x)), static_cast<int>(std::floor(box.y)), static_cast<int>(box.width),
            static_cast<int>(box.height)};
}

/// `level` with the area that its map has.
MapLevel measured(MapLevel level, IntRect own) {
    const IntPoint place = level.area.position() + level.origin;
    level.area = own.moved(place);
    level.origin = -own.position();
    if (!isInRange(level)) {
        fail<FileError>(printable(level.file.empty() ? level.name : pathText(level.file)),
                        ": in its world it reaches past the map coordinate limit of ", limits::mapCoordinate,
                        " pixels");
    }
    return level;
}

void measureLevels(MapWorldData& world) {
    std::map<std::filesystem::path, IntRect> known;
    for (MapLevel& level : world.levels) {
        if (!level.area.empty() && !world.options.measure) continue;
        const auto [entry, isNew] = known.try_emplace(level.file);
        if (isNew) entry->second = footprint(readLevelFile(world, level, true));
        level = measured(level, entry->second);
    }
}

/// The change of `MapObject::position` that moves an object by `step` pixels; nothing on a grid that is skewed flat.
std::optional<Point> stepOnGrid(const MapGrid& grid, Point step) {
    // Steps of a whole cell are exact.
    const double length = grid.tileSize.height;
    const Point zero = grid.objectToWorld({});
    const Point x = grid.objectToWorld({length, 0}) - zero, y = grid.objectToWorld({0, length}) - zero;
    const double area = crossProduct(x, y);
    if (std::abs(area) < 1e-6) return std::nullopt;
    return Point{crossProduct(step, y), crossProduct(x, step)} * length / area;
}

void moveMap(MapData& map, IntPoint step) {
    map.bounds = map.bounds.moved(step);
    map.parallaxOrigin += step;
    for (MapLayer& layer : map.layers) {
        const auto objectStep = layer.kind == MapLayerKind::Objects ? stepOnGrid(layer.grid, step) : std::nullopt;
        for (MapObject& object : layer.objects) object.position += objectStep.value_or(Point{});
        if (!objectStep) layer.offset += step;
        if (layer.clip) layer.clip = layer.clip->moved(step);
    }
}

}  // namespace

const MapLevel* MapWorldData::findLevel(std::string_view name) const {
    auto found = std::ranges::find(levels, name, &MapLevel::iid);
    if (found == levels.end()) found = std::ranges::find(levels, name, &MapLevel::name);
    return found != levels.end() ? &*found : nullptr;
}

MapData MapWorldData::readLevel(const MapLevel& level) const {
    if (!isInRange(level)) fail<std::invalid_argument>("the level ", inQuotes(level.name), " is out of range");
    MapData map;
    if (!level.file.empty()) {
        map = readLevelFile(*this, level, false);
    } else if (project && project->levels.contains(level.iid)) {
        MapBuilder builder{project->document.path(), options.files};
        readLdtkLevel(project->document.root(), project->levels.at(level.iid), builder);
        map = std::move(builder.map);
    } else {
        fail<std::invalid_argument>("the level ", inQuotes(level.name), " has no file, and is not in this world");
    }
    map.levels = {measured(level, footprint(map))};
    map.level = 0;
    moveMap(map, level.area.position() + level.origin);
    return map;
}

MapWorldData readMapWorld(const std::filesystem::path& path, const MapWorldOptions& options) {
    const auto parsed = std::make_shared<LdtkProject>(options.files.read(path), path);
    const Node root = parsed->document.root();
    MapWorldData world{.files = {path}, .options = options};
    if (!root.isXml() && root["defs"]) {
        readLdtkWorld(*parsed, world);
        world.project = parsed;
        return world;
    }
    if (!tiled::isWorld(root)) root.fail("not a Tiled world or an LDtk project");
    if (!options.world.empty()) root.fail("a Tiled file holds one world, so none is named ", inQuotes(options.world));
    readTiledWorld(root, world);
    makeIidsUnique(world.levels);
    measureLevels(world);
    return world;
}

}  // namespace weft
