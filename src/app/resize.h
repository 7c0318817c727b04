#pragma once

#include <weft/image.h>

namespace weft::detail {

/// Fills `to` with the nearest pixels of `from`, stretched to its size.
inline void resizeNearest(ImageView from, ImageSpan to) {
    const auto nearest = [](std::int64_t at, std::int64_t fromSide, std::int64_t toSide) {
        return static_cast<int>((2 * at + 1) * fromSide / (2 * toSide));
    };
    for (int y = 0; y < to.height; ++y) {
        const std::span row = from.row(nearest(y, from.height, to.height));
        for (int x = 0; x < to.width; ++x) to.at(x, y) = row[nearest(x, from.width, to.width)];
    }
}

}  // namespace weft::detail
