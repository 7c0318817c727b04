#include <weft/geometry.h>

namespace weft {

IntRect integerScaleToFitRect(PixelSize drawable, PixelSize viewport) noexcept {
    if (drawable.empty() || viewport.empty()) return {};
    const int scale = std::max(1, std::min(drawable.width / viewport.width, drawable.height / viewport.height));
    const PixelSize size{viewport.width * scale, viewport.height * scale};
    return {(drawable.width - size.width) / 2, (drawable.height - size.height) / 2, size.width, size.height};
}

int fitWindowScale(PixelSize viewport, PixelSize usable, int wanted) noexcept {
    if (viewport.empty() || usable.empty()) return std::max(1, wanted);
    return std::max(1, std::min({wanted, usable.width / viewport.width, usable.height / viewport.height}));
}

}  // namespace weft
