#pragma once

#include <weft/map_data.h>

#include <map>

namespace weft::detail {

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
