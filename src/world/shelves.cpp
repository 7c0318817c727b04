#include "world/shelves.h"

#include <weft/limits.h>

#include <algorithm>
#include <cmath>

namespace weft::detail {
namespace {

std::optional<PixelSize> shelveWithin(int width, std::span<IntRect*> tallestFirst, int top) {
    PixelSize used{0, top};
    IntPoint next{0, top};
    for (IntRect* area : tallestFirst) {
        if (area->width > width - next.x) next = {0, used.height};
        if (area->width > width || area->height > limits::textureSize - next.y) return std::nullopt;
        *area = IntRect::of(area->size()).moved(next);
        next.x += area->width;
        used = {std::max(used.width, next.x), std::max(used.height, area->bottom())};
    }
    return used;
}

}  // namespace

std::optional<PixelSize> shelve(std::span<IntRect*> areas, int top) {
    std::ranges::stable_sort(areas, std::ranges::greater{}, &IntRect::height);
    double pixels = 0, widest = 0;
    for (const IntRect* area : areas) {
        pixels += 1.0 * area->width * area->height;
        widest = std::max<double>(widest, area->width);
    }
    const double side = std::min<double>(std::max(widest, std::ceil(std::sqrt(pixels))), limits::textureSize);
    const std::optional<PixelSize> square = shelveWithin(static_cast<int>(side), areas, top);
    return square ? square : shelveWithin(limits::textureSize, areas, top);
}

}  // namespace weft::detail
