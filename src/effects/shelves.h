// Packs rectangles into scratch textures.
#pragma once

#include "device/pass_list.h"

namespace weft::detail {

/// The first few of some cells, placed side by side.
struct Page {
    std::size_t count = 0;
    /// Where each cell's top left is, in texture pixels.
    std::span<const IntPoint> places{};
    /// The texture pixels that they take.
    IntRect used{};
    /// Of a texture to hold them, rounded up so that it is the same from frame to frame.
    PixelSize size{};
};

/// Packs as many of `cells` as make a texture of reasonable size, and at least one. Each is enlarged by `scale`.
Page packPage(std::span<const PixelSize> cells, int scale, PassList& passes);

constexpr IntRect scaled(IntRect area, int scale) {
    return {area.x * scale, area.y * scale, area.width * scale, area.height * scale};
}

}  // namespace weft::detail
