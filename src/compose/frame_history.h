// What a target last showed, for skipping a frame that would draw the same again.
//
// It is a frame's plan that decides: whatever can change a pixel changes the plan, and little else does. But planning
// is most of what a still frame costs, so once a plan has repeated, the next frame is first compared as the game gave
// it.
#pragma once

#include "compose/layer_view.h"
#include "core/change_tracking.h"
#include "device/pass_list.h"

namespace weft::detail {

/// Of everything that decides the passes' pixels. Quads must read only art and textures that the passes draw.
std::uint64_t fingerprintOf(PassList& passes);

/// Of everything that decides a frame's plan; nothing if that cannot be told, or not cheaply.
std::optional<std::uint64_t> fingerprintOf(const FrameDrawState& frame, std::span<const LayerView> layers,
                                           const Stage& stage, DeviceCore& core);

struct FrameHistory {
    std::uint64_t plan = 0;
    /// The target's version once that plan was drawn.
    std::uint64_t drawnVersion = 0;
    /// Of a frame that gave `plan` again, if nothing has been planned since.
    std::optional<std::uint64_t> stillFrame{};
    /// The layers that it counts as skipped.
    std::uint64_t tileLayers = 0, spriteLayers = 0;
};

}  // namespace weft::detail
