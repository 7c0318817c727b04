// The facts are gathered once, as JSON; the text form is a plain printing of the same tree.
#include <weft/map_world_data.h>

#include <cstdio>
#include <nlohmann/json.hpp>

#include "core/files.h"
#include "core/text.h"
#include "formats/aseprite/outline.h"
#include "formats/common/tag_names.h"
#include "formats/gif/read.h"
#include "formats/map/outline.h"
#include "formats/packed/packed_sheet.h"
#include "formats/png/outline.h"
#include "formats/raster/raster.h"
#include "subject.h"

namespace weft::cli {

using namespace detail;

namespace {

using Json = nlohmann::ordered_json;

template <class Enum>
std::string_view nameOf(Enum value, std::initializer_list<std::string_view> names) {
    return names.begin()[static_cast<int>(value)];
}

Json rounded(float opacity) { return std::round(opacity * 1000.0) / 1000; }

/// `colors` is 0 unless it is indexed.
Json describePicture(std::string_view format, PixelSize size, std::size_t colors) {
    Json facts{{"format", format}, {"width", size.width}, {"height", size.height}, {"indexed", colors > 0}};
    if (colors > 0) facts["colors"] = colors;
    return facts;
}

Json describeRaster(const std::filesystem::path& file, std::optional<RasterFormat> format) {
    if (format == RasterFormat::Png) {
        const PngOutline png = readPngOutline(file);
        return describePicture("png", png.size, png.colors);
    }
    if (format == RasterFormat::Gif) {
        GifOutline gif = readGifOutline(readFile(file), pathText(file));
        std::ranges::transform(gif.milliseconds, gif.milliseconds.begin(), shownFor);
        return {{"format", "gif"},
                {"width", gif.size.width},
                {"height", gif.size.height},
                {"frames", gif.milliseconds.size()},
                {"durations", gif.milliseconds}};
    }
    const LoadedImage picture = loadRaster(file);
    return describePicture(format == RasterFormat::Bmp ? "bmp" : "jpeg", picture.image.size(), picture.palette.size());
}

void describeTimeline(std::vector<AnimationTag> tags, std::span<const Slice> slices, Json& facts) {
    numberNamesakes(tags);
    for (const char* list : {"tags", "slices"}) facts[list] = Json::array();
    for (const AnimationTag& tag : tags) {
        facts["tags"].push_back(
            {{"name", tag.name},
             {"first", tag.first},
             {"last", tag.last},
             {"direction", nameOf(tag.direction, {"forward", "reverse", "pingpong", "pingpong-reverse"})},
             {"repeat", tag.repeat}});
        if (!tag.order.empty()) facts["tags"].back()["order"] = tag.order;
    }
    for (const Slice& slice : slices) facts["slices"].push_back({{"name", slice.name}, {"keys", slice.keys.size()}});
}

Json describe(const PackedSheet& sheet) {
    Json facts{{"format", nameOf(sheet.format, {"packed-json", "libgdx-atlas"})},
               {"width", sheet.frames[0].size.width},
               {"height", sheet.frames[0].size.height},
               {"frames", sheet.frames.size()}};
    for (const PackedFrame& frame : sheet.frames) facts["durations"].push_back(shownFor(frame.milliseconds));
    for (const PackedPage& page : sheet.pages) {
        const auto [width, height] = page.picture.image.size();
        facts["pages"].push_back({{"name", pathText(page.path)}, {"width", width}, {"height", height}});
    }
    for (const PackedFrame& frame : sheet.frames) {
        facts["regions"].push_back({{"name", frame.name}, {"width", frame.size.width}, {"height", frame.size.height}});
    }
    describeTimeline(sheet.tags, sheet.slices, facts);
    return facts;
}

Json describe(const AsepriteFile& file) {
    const AsepriteColorMode mode = file.colorMode;
    Json facts{{"format", "aseprite"},
               {"width", file.size.width},
               {"height", file.size.height},
               {"colorMode", mode == AsepriteColorMode::Rgba      ? "rgba"
                             : mode == AsepriteColorMode::Indexed ? "indexed"
                                                                  : "grayscale"},
               {"frames", file.frames.size()}};
    for (const char* list : {"durations", "layers"}) facts[list] = Json::array();
    for (const AsepriteFrame& frame : file.frames) facts["durations"].push_back(frame.milliseconds);
    for (const AsepriteLayer& layer : file.layers) {
        Json& row = facts["layers"].emplace_back(Json{{"name", layer.name},
                                                      {"kind", nameOf(layer.kind, {"image", "group", "tilemap"})},
                                                      {"visible", layer.visible},
                                                      {"opacity", rounded(layer.opacity / 255.0F)}});
        if (layer.parent >= 0) row["parent"] = layer.parent;
    }
    describeTimeline(file.tags, file.slices, facts);
    return facts;
}

Json describe(const MapLayer& layer, std::size_t omittedTiles) {
    Json row{{"name", layer.name},
             {"kind", nameOf(layer.kind, {"tiles", "objects", "image", "group"})},
             {"visible", layer.visible},
             {"opacity", rounded(layer.opacity)}};
    if (layer.kind == MapLayerKind::Tiles) {
        std::size_t tiles = omittedTiles + layer.looseTiles.size();
        layer.cells.forEach(layer.cells.bounds(), [&](IntPoint, MapCell) { ++tiles; });
        row["tiles"] = tiles;
    }
    if (layer.kind == MapLayerKind::Objects) row["objects"] = layer.objects.size();
    if (layer.parent >= 0) row["parent"] = layer.parent;
    return row;
}

Json describe(const std::vector<MapLevel>& levels) {
    Json rows = Json::array();
    for (const MapLevel& level : levels) {
        Json& row = rows.emplace_back(Json{{"name", level.name},
                                           {"x", level.area.x},
                                           {"y", level.area.y},
                                           {"width", level.area.width},
                                           {"height", level.area.height}});
        if (!level.world.empty()) row["world"] = level.world;
        if (level.depth != 0) row["depth"] = level.depth;
        if (!level.file.empty()) row["file"] = pathText(level.file);
    }
    return rows;
}

Json describe(const MapWorldData& world) {
    IntRect all;
    for (const MapLevel& level : world.levels) {
        if (level.depth == world.depth) all = all.united(level.area);
    }
    return {{"format", nameOf(world.format, {"tiled-world", "ldtk-world"})},
            {"x", all.x},
            {"y", all.y},
            {"width", all.width},
            {"height", all.height},
            {"levels", describe(world.levels)}};
}

Json describe(MapOutline outline) {
    const MapData& map = outline.map;
    Json facts{
        {"format", nameOf(map.format, {"tiled", "ldtk"})},
        {"x", map.bounds.x},
        {"y", map.bounds.y},
        {"width", map.bounds.width},
        {"height", map.bounds.height},
        {"orientation", nameOf(map.grid.orientation, {"orthogonal", "isometric", "staggered", "hexagonal", "oblique"})},
        {"infinite", map.infinite},
        {"columns", map.grid.size.width},
        {"rows", map.grid.size.height},
        {"tileWidth", map.grid.tileSize.width},
        {"tileHeight", map.grid.tileSize.height}};
    if (!map.levels.empty()) facts["level"] = map.levels[map.level].name;
    if (!map.levels.empty()) facts["levels"] = describe(map.levels);
    for (const char* list : {"layers", "tilesets"}) facts[list] = Json::array();
    for (std::size_t i = 0; i < map.layers.size(); ++i) {
        facts["layers"].push_back(describe(map.layers[i], outline.omittedTiles[i]));
    }
    for (const MapTileset& tileset : map.tilesets) {
        Json& row = facts["tilesets"].emplace_back(Json{{"name", tileset.name},
                                                        {"firstId", tileset.firstId},
                                                        {"tileWidth", tileset.tileSize.width},
                                                        {"tileHeight", tileset.tileSize.height}});
        if (tileset.image >= 0) row["image"] = pathText(map.images[tileset.image].path);
    }
    return facts;
}

/// JSON in ASCII alone, so that no text from a file can drive a terminal.
std::string escaped(const Json& value, int indent = -1) {
    return value.dump(indent, ' ', true, Json::error_handler_t::replace);
}

std::string plain(const Json& value) {
    return value.is_string() ? printable(value.get<std::string>()) : escaped(value);
}

/// One line of a list, indented under the group that holds it.
std::string line(const Json& rows, const Json& row) {
    std::string words = "  ";
    for (const Json* inner = &row; inner->contains("parent"); inner = &rows[(*inner)["parent"].get<std::size_t>()])
        words += "  ";
    words += text('"', plain(row["name"]), '"');
    for (const auto& [key, value] : row.items()) {
        if (key != "name" && key != "parent") words += text("  ", key, '=', plain(value));
    }
    return words + '\n';
}

std::string asText(const Json& facts) {
    std::string page;
    for (const auto& [key, value] : facts.items()) {
        if (!value.is_array() || (!value.empty() && !value[0].is_object())) {
            page += text(key, ": ", plain(value), '\n');
            continue;
        }
        page += text(key, ": ", value.size(), '\n');
        for (const Json& row : value) page += line(value, row);
    }
    return page;
}

struct InfoSettings {
    std::filesystem::path file;
    std::string level;
    bool json = false;
    bool world = false;
};

Json describeMap(std::span<const std::uint8_t> bytes, const InfoSettings& settings) {
    if (!settings.world) {
        try {
            return describe(readMapOutline(bytes, settings.file, {.level = settings.level}));
        } catch (const WorldAsMap&) {
            if (!settings.level.empty()) {
                const std::filesystem::path map = fileOfLevel(settings.file, settings.level);
                return describe(readMapOutline(readFile(map), map, {}));
            }
        }
    }
    return describe(readMapWorld(settings.file, {.world = settings.level, .measure = true}));
}

void info(const InfoSettings& settings) {
    const std::string name = pathText(settings.file);
    // A PNG is never held whole.
    std::vector<std::uint8_t> bytes = readFileStart(settings.file, 64);
    if (!rasterFormatOf(bytes) || isAseprite(bytes)) bytes = readFile(settings.file);
    const FileKind kind = kindOf(bytes, settings.file);
    if (kind != FileKind::Map && !settings.level.empty())
        fail<UsageError>("--level: ", name, " is not an LDtk project");
    if (kind != FileKind::Map && settings.world) fail<UsageError>("--world: ", name, " is not an LDtk project");
    const Json facts = kind == FileKind::Raster        ? describeRaster(settings.file, rasterFormatOf(bytes))
                       : kind == FileKind::Aseprite    ? describe(readAsepriteOutline(bytes, name))
                       : kind == FileKind::PackedSheet ? describe(readPackedSheet(bytes, settings.file, {}))
                                                       : describeMap(bytes, settings);
    std::fputs((settings.json ? escaped(facts, 2) + '\n' : asText(facts)).c_str(), stdout);
}

}  // namespace

Command infoCommand() {
    const auto settings = std::make_shared<InfoSettings>();
    return {
        "info",
        "List a file's size, layers, levels and tags",
        {{.names = "FILE",
          .help = "A picture, an Aseprite file, a packed sheet, a Tiled map or world, or an LDtk project",
          .take = [settings](const std::string& value) { settings->file = parsePath(value); },
          .required = true},
         {.names = "--level",
          .value = "NAME",
          .help = "The LDtk level whose layers are listed; the first if left out",
          .take = [settings](const std::string& value) { settings->level = value; }},
         {.names = "--world",
          .help = "List the LDtk world that --level names or is in",
          .take = [settings](const std::string&) { settings->world = true; }},
         {.names = "--json", .help = "Print JSON", .take = [settings](const std::string&) { settings->json = true; }}},
        [settings] { info(*settings); }};
}

}  // namespace weft::cli
