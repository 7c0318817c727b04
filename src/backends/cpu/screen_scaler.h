// Stretches a finished picture to a screen's size, one axis at a time.
#pragma once

#include <weft/image.h>

#include "core/arena.h"
#include "core/thread_pool.h"
#include "seam/textures.h"

namespace weft::detail::cpu {

/// For each screen pixel along one axis: the two texels it reads, and how much of the second, out of 256.
struct Taps {
    std::span<std::int32_t> first, second, weight;
};

class ScreenScaler {
public:
    /// `image` over black, stretched to `area`. The result lasts until the next call.
    ImageView scale(ImageView image, PixelSize screen, IntRect area, seam::Scaling scaling, ThreadPool& pool);

private:
    Image screen_;
    /// Outside this, `screen_` is black.
    IntRect lit_;
    Arena arena_;
};

}  // namespace weft::detail::cpu
