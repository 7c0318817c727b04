#pragma once

#include "formats/map/map_builder.h"

namespace weft::detail {

/// Fills `builder.map` with one level of a project; see `MapOptions::level`.
void readLdtk(Node project, std::string_view level, MapBuilder& builder);

// Its steps, for a world, which takes the last of them once for each level.

/// Sets `builder.map.levels` to those of every world, and returns their nodes.
std::vector<Node> listLdtkLevels(Node project, MapBuilder& builder);
/// Throws FileError, which says that no `what` has the name.
int findLdtkLevel(Node project, const std::vector<MapLevel>& levels, std::string_view wanted, std::string_view what);
void readLdtkLevel(Node project, Node node, MapBuilder& builder);

}  // namespace weft::detail
