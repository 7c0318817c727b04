// Arithmetic that sprites, shapes and text share.
#pragma once

#include <weft/transform.h>

#include "core/text.h"

namespace weft::detail {

/// Throws std::invalid_argument, naming `what`, unless every number is finite.
void checkFinite(const char* what, auto... numbers) {
    if (!(std::isfinite(numbers) && ...)) fail<std::invalid_argument>(what, " is not finite");
}

/// Puts `origin` at `position`, scaled and then turned clockwise about it.
inline Transform placement(Point position, Point origin, Point scale, float radians) {
    double sine = 0;
    double cosine = 1;
    if (radians != 0) {
        sine = std::sin(double{radians});
        cosine = std::cos(double{radians});
    }
    // A float cannot hold a quarter turn exactly, and a sprite turned by one should still land texel for pixel.
    if (std::abs(sine * cosine) < 1e-6) {
        sine = static_cast<int>(sine * 1.5);
        cosine = static_cast<int>(cosine * 1.5);
    }
    const Point across = Point{cosine, sine} * scale.x;
    const Point down = Point{-sine, cosine} * scale.y;
    const Point corner = position - across * origin.x - down * origin.y;
    return {{across.x, down.x, corner.x, across.y, down.y, corner.y, 0, 0, 1}};
}

}  // namespace weft::detail
