// Where a quad lands and which texels it shows, in the terms that a bitmap brush takes. No Windows type appears here.
#pragma once

#include <weft/transform.h>

#include "seam/passes.h"

namespace weft::detail::direct2d {

inline constexpr Transform swapAxes{{0, 1, 0, 1, 0, 0, 0, 0, 1}};

constexpr Rect widened(IntRect area) { return Rect::of(area.size()).moved(area.position()); }

struct Sampling {
    seam::Filter filter = seam::Filter::Nearest;
    seam::Address addressX = seam::Address::Clamp;
    seam::Address addressY = seam::Address::Clamp;
};

/// A rectangle from (0, 0) to `extent`, with a place in the target and a place among the texels.
struct Placement {
    Transform toTarget{};
    PixelSize extent{};
    /// The pixels that may change, inside the clip. Unless the rectangle is `turned`, it covers exactly these.
    IntRect pixels{};
    /// Its edges do not run along the axes.
    bool turned = false;

    /// The part of the texture's level that is read, at whose edges `sampling` addresses.
    IntRect texels{};
    /// From the rectangle to positions in `texels`.
    Transform toTexels{};
    Sampling sampling{};

    /// All of a bitmap of `size`, stretched over `area`.
    static Placement stretched(PixelSize size, IntRect area, seam::Filter filter = seam::Filter::Nearest);
    /// The rectangle, among its texels.
    Rect reach() const;
};

/// `quad` of `batch`, reading mip level `level`.
Placement placementOf(const seam::Quad& quad, const seam::QuadBatch& batch, int level);

/// Whether the texels that it reads all lie in `texels`, so that it may as well read them from the whole texture.
bool staysInside(const Placement& placement);

}  // namespace weft::detail::direct2d
