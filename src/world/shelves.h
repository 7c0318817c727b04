#pragma once

#include <weft/geometry.h>

#include <optional>
#include <span>

namespace weft::detail {

/// Moves rectangles of any sizes onto shelves from `top` down, in a block that is nearly square. Returns the size of a
/// texture that holds them, or nothing if none can.
std::optional<PixelSize> shelve(std::span<IntRect*> areas, int top = 0);

}  // namespace weft::detail
