#pragma once

#include <weft/aseprite.h>

namespace weft::detail {

/// Hue, saturation, colour and luminosity, which do not work channel by channel.
constexpr bool mixesWholeColors(AsepriteBlendMode mode) {
    return mode >= AsepriteBlendMode::Hue && mode <= AsepriteBlendMode::Luminosity;
}

/// `source` over `backdrop`, both straight, with Aseprite's own rounding.
Rgba8 blendAsAseprite(Rgba8 backdrop, Rgba8 source, AsepriteBlendMode mode, std::uint8_t opacity);

}  // namespace weft::detail
