// What a transition draws. Edges and effects keep to the viewport's grid of pixels, which is carried on over the bars.
#pragma once

#include <weft/sprite_batch.h>
#include <weft/transitions.h>

#include "effects/step_runner.h"

namespace weft::detail {

/// How the viewport's pixels, here called cells, lie on the target that is being drawn to.
struct ViewGrid {
    PixelSize viewport{};
    /// Where the viewport is, in the target's pixels.
    IntRect picture{};

    Point cellSize() const { return {1.0 * picture.width / viewport.width, 1.0 * picture.height / viewport.height}; }
    /// The viewport's cells, and all others that a target of `size` touches.
    IntRect cellsOn(PixelSize size) const;
    /// Neighbouring cells' pixels meet with no gap or overlap.
    Rect pixelsOf(IntRect cells) const;
};

/// Draws the cover of `options` over `covered` (0 to 1) of `cells`.
void drawCover(SpriteBatch& batch, const TransitionOptions& options, double covered, bool opening, const ViewGrid& grid,
               IntRect cells);

/// Runs one effect over the whole of a target, in place.
class TargetEffect {
public:
    explicit TargetEffect(DeviceCore& core) : passes_{core}, maker_{core, passes_.arena(), nullptr}, runner_{passes_} {}

    /// Throws std::invalid_argument for anything wrong in `effect`.
    void apply(const Effect& effect, seam::TextureId target, const ViewGrid& grid, EvaluationGrid evaluation);

private:
    PassList passes_;
    StepMaker maker_;
    StepRunner runner_;
    std::vector<Step> steps_;
};

}  // namespace weft::detail
