// Which part of a tile map a draw can show.
#pragma once

#include "seam/passes.h"

namespace weft::detail::seam {

constexpr int floorDiv(int value, int by) { return value / by - (value % by < 0 ? 1 : 0); }
constexpr int floorMod(int value, int by) { return value % by + (value % by < 0 ? by : 0); }

/// Whether the draw may show pixels smeared from a clamped edge.
bool smears(const TileMap& map);

/// The cells that the draw may show. The rectangle starts inside the map and is no larger; where it passes the right or
/// bottom edge, it goes on from the left or top.
IntRect cellsInView(const TileMap& map);

}  // namespace weft::detail::seam
