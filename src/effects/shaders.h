// The shaders that the build makes from shaders/effects.
#pragma once

#include <weft/shader.h>

namespace weft::detail::shaders {

extern const ShaderVariants ascii, blur, colorSaturation, crt, fold, gleam, halo, lens, mosaic, outline,
    paletteQuantize, ripple, rowDisplacement, swirl;

}  // namespace weft::detail::shaders
