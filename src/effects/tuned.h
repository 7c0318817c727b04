// The halo chain runs over whole frames several times, so its three shaders also have CPU kernels that are written by
// hand, a row at a time. Each leaves the rarer cases to the translated shader, and is tested against it. The blur also
// smooths finished pictures for bilinear sampling.
#pragma once

#include <weft/shader.h>

namespace weft::detail {

inline ShaderVariants withKernel(ShaderVariants shader, CpuShader kernel) {
    shader.cpu = kernel;
    return shader;
}

/// `shader` with its hand-written kernel in place, or itself if it has none.
const ShaderVariants& tuned(const ShaderVariants& shader);
void tuned(ShaderVariants&&) = delete;

}  // namespace weft::detail
