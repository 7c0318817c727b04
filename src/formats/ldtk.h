#pragma once

#include "formats/map_builder.h"

namespace weft {

/// Fills `builder.map` with one level of a project; see `MapOptions::level`.
void readLdtk(Node project, std::string_view level, MapBuilder& builder);

}  // namespace weft
