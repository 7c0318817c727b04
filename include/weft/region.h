// Library: weft::render
#pragma once

#include <weft/effect.h>
#include <weft/key.h>
#include <weft/shape.h>

#include <vector>

namespace weft {

/// Effects confined to a shape. Each effect in turn reads the whole picture and changes only what the shape covers.
struct Region {
    /// Names it for the game; it is optional and does not affect the picture.
    Key key{};
    /// Everywhere, if left out. A layer's regions stay put as it scrolls; a sprite's move and turn with it.
    ShapePoints shape{};
    std::vector<Effect> effects{};
    /// How much of each effect shows, from 0 to 1.
    float alpha = 1;
    /// How each effect's result meets its input.
    BlendMode blend = BlendMode::Normal;
};

/// A region that makes one side of `shape` see-through, with an edge `feather` pixels soft.
Region stencil(ShapePoints shape, StencilMode mode = StencilMode::TransparentInside, float feather = 0,
               EffectScope scope = EffectScope::Layer);

}  // namespace weft
