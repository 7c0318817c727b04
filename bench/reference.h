// What a scene should look like, one pixel at a time. It knows nothing of Weft's passes, and takes its blends and its
// effects from the tests' scalar formulas.
#pragma once

#include <weft/frame.h>

#include "scenes.h"

namespace weft::bench {

/// Premultiplied. `extras` gives the background, and the effects of its layers' regions and of the whole frame;
/// `sprites`, one for each mover, give theirs.
Image referencePicture(const Scene& scene, int frame, const FrameDrawState& extras = {.background = Scene::background},
                       std::span<const Sprite> sprites = {});

}  // namespace weft::bench
