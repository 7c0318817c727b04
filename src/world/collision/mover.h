// What a box does about the things that it meets. It only ever moves by sweeps, so no rule here can take it through
// one.
#pragma once

#include "world/collision/probes.h"

namespace weft::detail {

MapMove slideBox(const Solids& solids, const Rect& box, Point step, double pushOut);
MapMove walkBox(const Solids& solids, const Rect& box, Point step, double pushOut, const MapWalkOptions& options);

}  // namespace weft::detail
