// Brings a map's data up to date where it lies. A game may hold references and pointers into any part of it, so nothing
// is freed and nothing moves: numbers are overwritten, and a list grows within its room or is set aside whole.
#pragma once

#include <weft/map_data.h>

namespace weft::detail {

/// The lists that were set aside, each with all that it held.
using OutgrownLists = std::vector<std::shared_ptr<const void>>;

/// Whether whatever can be looked up in `now`, by a name or by an index, can be in `next` too.
bool takesNothingAway(MapData& now, MapData& next);
bool takesNothingAway(std::vector<MapLevel>& now, std::vector<MapLevel>& next);

/// Makes `now` the same as `next`, which must take nothing away, and is used up.
void updateInPlace(MapData& now, MapData& next, OutgrownLists& outgrown);
void updateInPlace(std::vector<MapLevel>& now, std::vector<MapLevel>& next, OutgrownLists& outgrown);

}  // namespace weft::detail
