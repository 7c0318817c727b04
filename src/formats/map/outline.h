#pragma once

#include <weft/error.h>
#include <weft/map_data.h>

#include <map>

namespace weft::detail {

/// Thrown for a Tiled world that is read as a map, so that the command can tell them apart with one parse.
struct WorldAsMap : FileError {
    using FileError::FileError;
};

/// A map without its bulk: no IntGrid values, and only enough of a Tiled layer's cells to give it its bounds.
struct MapOutline {
    MapData map;
    /// By layer, the tiles that were left out.
    std::map<std::size_t, std::size_t> omittedTiles;
};

/// As `readMapFromMemory`.
MapOutline readMapOutline(std::span<const std::uint8_t> bytes, const std::filesystem::path& path,
                          const MapOptions& options);

}  // namespace weft::detail
