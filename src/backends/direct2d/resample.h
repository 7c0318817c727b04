// The two things that are done to a texture on the CPU before Direct2D draws it.
#pragma once

#include <weft/image.h>

#include "seam/passes.h"

namespace weft::detail::direct2d {

/// What is done to a texel before it is blended.
struct Ink {
    Rgba8 tint = colors::white;
    bool straightAlpha = false;

    Rgba8 applied(Rgba8 texel) const { return modulate(straightAlpha ? premultiplied(texel) : texel, tint); }
    friend bool operator==(Ink, Ink) = default;
};

Image inked(ImageView texels, Ink ink);

/// What a warped quad shows on `pixels` of the target; transparent where it covers none. This is for what a brush
/// cannot do: perspective, mixing two mip levels, and filtering before the ink.
Image resampled(const seam::Quad& quad, const seam::QuadBatch& batch, std::span<const Image> levels, IntRect pixels);

}  // namespace weft::detail::direct2d
