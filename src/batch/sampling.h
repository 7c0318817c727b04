// What a sampler state means for one sprite.
#pragma once

#include <weft/batch_states.h>
#include <weft/transform.h>

#include "seam/passes.h"

namespace weft::detail {

seam::Filter magnifyingFilter(TextureFilter filter);

/// Whether `chooseSampling` may choose differently under different transforms.
bool dependsOnScale(const SamplerState& sampler, std::uint32_t levels);

/// Sets the warp's filter, address modes and mip levels for its extent under `toTarget`. Bit n of `levels` says that
/// level n may be sampled.
void chooseSampling(seam::Warp& warp, const SamplerState& sampler, const Transform& toTarget, std::uint32_t levels);

}  // namespace weft::detail
