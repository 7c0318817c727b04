#pragma once

#include "seam/kept_sprites.h"

namespace weft::detail::retained {

/// Snaps up to a page of sprites at `scale`, in double precision. `earlier` is NaN for one that is not eased.
void findMotions(std::span<const Point> earlier, std::span<const Point> now, double scale, IntPoint* pixels,
                 seam::SpriteMotion* motions);

}  // namespace weft::detail::retained
