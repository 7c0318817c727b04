// The level as things to stand on, bump into and swim in. All of it is read from the map.
#pragma once

#include <optional>

#include "game.h"

namespace wick {

/// A tile's class in Tiled. A tile of the ground layer that has none is rock.
enum class Ground { Rock, Plank, Thorns };

/// The rectangle round all the tiles of this kind that `area` meets; empty if it meets none.
Rect touching(const Map& level, Ground kind, const Rect& area);

/// The y of the surface of the pool that holds `place`.
std::optional<double> waterSurface(const Map& level, Point place);

/// How far `body` gets of a step sideways.
double slide(const Map& level, const Rect& body, double step);
/// How far it gets of a step down, or up if negative. Planks stop only what comes from above.
double drop(const Map& level, const Rect& body, double step);

}  // namespace wick
