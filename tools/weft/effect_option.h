// `--effect KIND:FIELD=VALUE,...`: built-in effects from the command line.
#pragma once

#include <weft/frame.h>

#include "command.h"

namespace weft::cli {

struct EffectRequest {
    /// Holds the one effect.
    Region region{};
    std::vector<Rgba8> palette{};
    /// Its centre is to be the picture's.
    bool centered = true;
};

/// `into` must last as long as the command.
Option effectOption(std::vector<EffectRequest>& into);

/// Adds an adjustment layer for each request, from z 0 up, to a frame of `size`. The frame borrows from `requests`.
void addEffects(FrameDrawState& frame, std::span<const EffectRequest> requests, PixelSize size);

}  // namespace weft::cli
