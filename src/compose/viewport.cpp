#include <weft/viewport.h>

namespace weft {

IntRect presentationRect(PixelSize drawable, PixelSize viewport, FitMode fit, double pixelAspect) noexcept {
    if (drawable.empty() || viewport.empty() || !(pixelAspect > 0) || !std::isfinite(pixelAspect)) return {};
    const double width = viewport.width * pixelAspect;
    double scale = std::min(drawable.width / width, 1.0 * drawable.height / viewport.height);
    if (fit == FitMode::Integer) scale = std::max(1.0, std::floor(scale + 1e-9));
    const auto pixels = [scale](double length) {
        return static_cast<int>(std::clamp(std::round(length * scale), 1.0, 1e9));
    };
    const PixelSize size{pixels(width), pixels(viewport.height)};
    return {(drawable.width - size.width) / 2, (drawable.height - size.height) / 2, size.width, size.height};
}

}  // namespace weft
