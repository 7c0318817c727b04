#pragma once

#include "formats/ldtk/auto_tiling.h"
#include "formats/map/map_builder.h"

namespace weft::detail {

/// What rules need to know of their tileset.
struct RuleSheet {
    std::uint32_t firstId;
    PixelSize tiles;
    /// A '1' for each tile that has no holes.
    std::string_view opaque;
};

/// The rules of a layer's definition that are on for this instance of it in this level, first to last.
std::vector<Node> activeRules(Node definition, Node layer, Node level, MapBuilder& builder);
/// Adds it to `tiling`, whose `fitting` must be set.
void readRule(Node node, const RuleSheet& sheet, AutoTiling& tiling, MapBuilder& builder);

}  // namespace weft::detail
