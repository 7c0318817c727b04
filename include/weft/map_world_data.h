// Where the levels of a Tiled world or an LDtk world lie, as plain data, which needs no renderer.
// Library: weft::formats
#pragma once

#include <weft/map_data.h>

namespace weft {

namespace detail {
struct LdtkProject;
}

struct MapWorldOptions {
    /// Which world of an LDtk project: its name or IID, or that of a level in it. Left out, the first.
    std::string world{};
    FileSource files{};
    /// Reads each Tiled map now to find its area. Otherwise that is only done if the world gives no size for it.
    bool measure = false;
    /// `MapOptions::project`, for each Tiled map.
    std::optional<std::filesystem::path> project{};
};

struct MapWorldData {
    MapFormat format = MapFormat::Tiled;
    /// In the order in which they are drawn. Each has an IID of its own; a Tiled map's is its path from the world.
    std::vector<MapLevel> levels{};
    /// The depth to start at: that of the level which named the world, or else the one nearest to 0.
    int depth = 0;
    /// LDtk's colour between levels.
    std::optional<Rgba8> background{};
    Properties properties{};
    /// The world's own file, then the folder that its patterns search, if it has any.
    std::vector<std::filesystem::path> files{};
    /// How it was read, and how its levels are.
    MapWorldOptions options{};
    /// For Weft's own use: an LDtk project, which is parsed once.
    std::shared_ptr<const detail::LdtkProject> project{};

    /// The level with this IID or, failing that, the first with this name. Null if there is none.
    const MapLevel* findLevel(std::string_view name) const;
    /// Reads a level and moves it to its place: its objects, its bounds and the offsets of its other layers. The
    /// result's `levels` is that level alone, with its true area. Throws FileError.
    MapData readLevel(const MapLevel& level) const;
};

/// Reads a Tiled `.world` file or an LDtk project, told apart by content, but not its levels. Throws FileError.
MapWorldData readMapWorld(const std::filesystem::path& path, const MapWorldOptions& options = {});

}  // namespace weft
