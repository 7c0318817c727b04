#pragma once

#include "formats/map/map_builder.h"

namespace weft::detail {

/// Fills `builder.map` with one level of a project; see `MapOptions::level`.
void readLdtk(Node project, std::string_view level, MapBuilder& builder);

}  // namespace weft::detail
