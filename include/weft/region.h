#pragma once

#include <weft/effect.h>
#include <weft/key.h>

#include <vector>

namespace weft {

/// Effects confined to a shape.
struct Region {
    Key key{};
    std::vector<Effect> effects{};
    float alpha = 1;
    BlendMode blend = BlendMode::Normal;
};

}  // namespace weft
