// Where a tile map or an image lies on the stage. An image is a map of one cell.
#pragma once

#include "compose/layer_view.h"
#include "seam/passes.h"

namespace weft::detail {

/// Throws std::invalid_argument for an unknown value.
seam::TileWrap seamWrap(Wrap wrap);

/// Fills in the scroll, warp, clip, scale, tint and blend of a map whose sizes and wraps are set. Returns false if none
/// of it can show. Throws std::invalid_argument if the map is too long.
bool placeMap(seam::TileMap& map, const LayerView& view, const Stage& stage);

}  // namespace weft::detail
