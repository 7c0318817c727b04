#pragma once

#include <weft/atlas.h>
#include <weft/color.h>
#include <weft/effect_kinds.h>

#include <span>

namespace weft {

using PostProcessStageId = Handle<struct PostProcessStageTag>;

/// An effect as a frame holds it. Its layout is the same in every game.
struct Effect {
#include <weft/effect_fields.inc>
};

using ScreenSpaceEffect = Effect;

}  // namespace weft
