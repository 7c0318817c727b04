#pragma once

#include "core/moved_from.h"
#include "world/levels/level_layers.h"

namespace weft::detail {

struct MapWorldState {
    MapWorldState(Renderer& renderer, MapWorldData data) : levels{renderer, std::move(data)} {}

    static MapWorldState& of(const MapWorld& world) { return stateOf(world.state_, "MapWorld"); }

    LevelStore levels;
    LevelLayers layers{levels};
};

}  // namespace weft::detail
