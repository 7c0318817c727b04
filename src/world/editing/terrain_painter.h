// Paints with a Wang set. Tiles meet at *spots*, the corners and the middles of the sides of cells. The brush gives
// some spots its terrain, and each cell beside a changed spot takes the tile that is nearest to what its spots ask for.
// Where the set has no such transition, that tile changes more spots, and so the change spreads until all fits.
#pragma once

#include <weft/map.h>

#include "world/editing/terrain_tiles.h"

namespace weft::detail {

struct TerrainBrush {
    const MapTileset* tileset = nullptr;
    const MapTerrainSet* set = nullptr;
    /// As in `Marks`; 0 erases.
    int terrain = 0;
};

/// Of the sets that have a terrain of this name, or of all for no name, the one that is in use round `cells`; or else
/// the first.
std::optional<TerrainBrush> findBrush(const MapData& map, const CellGrid& grid, IntRect cells, std::string_view name);

/// The cells that would change. Only those in `room` may, and `cells` must lie in it.
std::vector<std::pair<IntPoint, MapCell>> planPainting(const TerrainBrush& brush, const CellGrid& grid, IntRect room,
                                                       IntRect cells, const MapPaintOptions& options);

}  // namespace weft::detail
