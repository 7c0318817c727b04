// Turns a frame into passes. It draws nothing itself.
#pragma once

#include "compose/image_planner.h"
#include "compose/sprite_planner.h"
#include "compose/tile_planner.h"

namespace weft {

class FramePlanner {
public:
    FramePlanner(PassList& passes, RenderStats& stats)
        : passes_{passes}, tiles_{passes, stats}, sprites_{passes, stats}, images_{passes} {}

    /// Adds passes that leave the whole frame in `stage.target`, whatever that held. `layers` are back to front.
    /// Throws std::invalid_argument for anything wrong in the frame.
    void plan(const FrameDrawState& frame, std::span<const LayerView> layers, const Stage& stage);

private:
    void planContent(const LayerView& view, const Stage& stage);

    PassList& passes_;
    TilePlanner tiles_;
    SpritePlanner sprites_;
    ImagePlanner images_;
};

}  // namespace weft
