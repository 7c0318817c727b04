#pragma once

#include <weft/map_world_data.h>

#include "formats/map/map_builder.h"

namespace weft::detail {

/// Fills the levels, properties and files of `world`. A map that it gives no size for has an empty area.
void readTiledWorld(Node root, MapWorldData& world);

/// Whether a level, and the point that its map is measured from, are within `limits::mapCoordinate`.
bool isInRange(const MapLevel& level);

}  // namespace weft::detail
