// What the shapes that are made of whole units share.
#pragma once

#include "batch/placing.h"
#include "batch/sprite_queue.h"

namespace weft::detail {

inline QuadStyle inkFor(const ShapeOptions& options) {
    checkFinite("the shape's depth", options.depth);
    if (options.strokeWidth < 0) fail<std::invalid_argument>("a stroke width cannot be ", options.strokeWidth);
    return {premultiplied(options.color), options.depth};
}

/// The whole units of `bounds` that may show. Only these are walked, so a huge shape costs no more than the target.
inline Rect visiblePart(const SpriteQueue& queue, const Rect& bounds) {
    const std::optional<Transform> toUnits = queue.toTarget().inverse();
    if (!toUnits) return {};
    const IntRect& clip = queue.surface().clip;
    const Rect seen = toUnits->bounds(Rect::of(clip.size()).moved(clip.position()), bounds);
    return Rect::fromEdges(std::floor(seen.x), std::floor(seen.y), std::ceil(seen.right()), std::ceil(seen.bottom()));
}

/// Calls `visit(start, length)` for each unit of a run; for several at once if they are too many to be told apart.
void forEachUnit(double first, double count, auto visit) {
    constexpr double mostSteps = 1 << 15;
    if (!(count > 0 && std::isfinite(count))) return;
    const double stride = std::ceil(count / mostSteps);
    for (int step = 0; step * stride < count; ++step) {
        visit(first + step * stride, std::min(stride, count - step * stride));
    }
}

}  // namespace weft::detail
