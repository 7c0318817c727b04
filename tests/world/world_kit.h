#pragma once

#include <weft/error.h>
#include <weft/map_world.h>

#include "map_kit.h"

namespace weft::test {

/// An entry of a `.world` file's "maps".
inline std::string listed(std::string_view file, IntRect area) {
    return text(R"({"fileName":")", file, R"(","x":)", area.x, R"(,"y":)", area.y, R"(,"width":)", area.width,
                R"(,"height":)", area.height, '}');
}

inline std::string worldOf(const std::vector<std::string>& maps) {
    std::string all;
    for (const std::string& map : maps) all += (all.empty() ? "" : ",") + map;
    return R"({"type":"world","maps":[)" + all + "]}";
}

/// A map of one row of 1x1 tiles from `dots.png`.
inline std::string rowMap(std::string_view cells, std::string_view more = {}) {
    const int width = 1 + static_cast<int>(std::ranges::count(cells, ','));
    return tmx({width, 1}, {1, 1}, tileset(1, {1, 1}, "dots.png") + csvLayer(cells) + std::string{more});
}

/// An LDtk level of 2 by 1 pixels, with one of the tiles of `dots.png` at its left and an entity at its right.
inline std::string dotLevel(std::string_view name, IntPoint place, int tile, std::string_view more = {}) {
    return text('{', more, R"("identifier":")", name, R"(","iid":"id-)", name, R"(","pxWid":2,"pxHei":1,"worldX":)",
                place.x, R"(,"worldY":)", place.y, R"(,"layerInstances":[)",
                R"({"__identifier":"Things","__type":"Entities","__gridSize":1,"entityInstances":[)",
                R"({"__identifier":"Key","px":[1,0]}]},{"__identifier":"ground","__type":"Tiles","__gridSize":1,)",
                R"("__cWid":2,"__cHei":1,"__tilesetDefUid":9,"gridTiles":[{"px":[0,0],"src":[)", tile, ",0]}]}]}");
}

inline std::string dotProject(std::string_view members) {
    return text(R"({"defs":{"tilesets":[{"uid":9,"tileGridSize":1,"pxWid":4,"pxHei":1,"relPath":"dots.png"}]},)",
                members, '}');
}

/// Files in memory, with a count of the times that each was read.
class WorldFiles : public MapFiles {
public:
    WorldFiles() { addPicture("dots.png", "ABCD"); }

    MapWorldOptions worldOptions(std::string world = {}) {
        const auto read = [this](const std::filesystem::path& path) {
            const auto found = files.find(path.generic_string());
            ++reads[path.generic_string()];
            return found != files.end() ? std::optional{found->second} : std::nullopt;
        };
        const auto list = [this](const std::filesystem::path& folder) {
            std::vector<std::filesystem::path> names;
            for (const std::filesystem::path path : files | std::views::keys | std::views::reverse) {
                if (path.parent_path() == folder) names.push_back(path.filename());
            }
            return names;
        };
        return {.world = std::move(world), .files = {read, list}};
    }
    MapWorldData readWorld(std::string_view content, std::string world = {}) {
        add("land", content);
        return readMapWorld("land", worldOptions(std::move(world)));
    }

    std::map<std::string, int> reads;
};

}  // namespace weft::test
