#pragma once

#include <weft/color.h>
#include <weft/geometry.h>

namespace weft::detail {

/// Sa Da B(dst, src) is x Sa D + y Da S + z S D, for premultiplied S and D. So no shader branches on a mode.
constexpr Vec3 blendWeights(BlendMode mode) {
    constexpr Vec3 weights[]{{0, 1, 0}, {1, 1, 0}, {1, -1, 0}, {0, 0, 1}, {1, 1, -1}, {.5F, .5F, 0}, {.5F, -.5F, 0}};
    return weights[static_cast<int>(mode)];
}

}  // namespace weft::detail
