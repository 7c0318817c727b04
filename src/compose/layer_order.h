#pragma once

#include <weft/renderer.h>

#include "compose/layer_view.h"

namespace weft::detail {

/// Checks a frame's layers, suits their cameras to the compose scale, and puts them back to front.
class LayerOrder {
public:
    /// Throws std::invalid_argument for a wrong field, and for a collision under the Throw policy. The result lasts
    /// until the next call.
    std::span<LayerView> arrange(const FrameDrawState& frame, LayerKeyCollisionPolicy policy, int scale);

private:
    /// A snapped camera cannot keep up with a fraction of a pixel, so the sprite that it follows drops the fraction
    /// too.
    void snapFollowedSprites();

    std::vector<LayerView> views_;
    std::vector<SpritePose> poses_;
    bool warned_ = false;
};

}  // namespace weft::detail
