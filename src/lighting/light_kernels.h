// Lighting runs over the whole of every frame, so its two shaders also have CPU kernels that are written by hand. Each
// gives the same bytes as the translated shader, leaves the rarer cases to it, and is tested against it.
#pragma once

#include <weft/shader.h>

namespace weft::detail {

namespace shaders {
extern const ShaderVariants lightGrid, relight;
}

/// Those shaders with their kernels in place.
const ShaderVariants& tunedLightGrid();
const ShaderVariants& tunedRelight();

}  // namespace weft::detail
