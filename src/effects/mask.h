// A region's shape, made ready for shaders/common/mask.hlsli.
#pragma once

#include "core/arena.h"
#include "effects/curve_masks.h"
#include "effects/records.h"

namespace weft::detail {

struct Mask {
    /// The site pixels that it may cover.
    IntRect area{};
    /// Empty if it covers all of `area`.
    Words words{};
    seam::TextureId baked{};
};

struct MaskRequest {
    /// Applied after the shape's own transform.
    Transform toSite{};
    IntRect within{};
    /// Cover the other side of the shape.
    bool outside = false;
    float feather = 0;
    /// It will be evaluated only at the centres of whole site pixels.
    bool wholePixels = true;
};

class MaskMaker {
public:
    /// With no `baked`, a shape that names a mask is drawn from its curve.
    MaskMaker(Arena& arena, const CurveMasks* baked) : arena_{arena}, baked_{baked} {}

    /// `shape` has been checked. Throws std::invalid_argument for a stale curve mask.
    Mask make(const ShapePoints& shape, const MaskRequest& request);

private:
    /// Each appends the mask's body, with `anchor` as (0, 0), and returns the outline's bounds.
    Rect writeEdges(const ShapePoints& shape, Point anchor);
    Rect writeBaked(const CurveMask& mask);

    Arena& arena_;
    const CurveMasks* baked_;
    WordList body_;
};

}  // namespace weft::detail
