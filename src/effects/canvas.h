// A picture that effects change in place. A pass cannot read what it writes, so there is a second texture. A step that
// covers the whole picture just swaps the two; a smaller one first copies over what it reads, if that has changed.
#pragma once

#include "effects/step_runner.h"

namespace weft::detail {

class Canvas {
public:
    /// Without a `spare` of the same size, a scratch texture is taken when one is needed.
    Canvas(StepRunner& runner, const Grid& grid, seam::TextureId picture, seam::TextureId spare = {});
    /// Recycles the spare; the picture stays taken.
    ~Canvas() { passes_.recycle(spare_); }
    Canvas(const Canvas&) = delete;
    Canvas& operator=(const Canvas&) = delete;

    const Grid& grid() const { return grid_; }
    seam::TextureId picture() const { return picture_; }
    /// The picture, to draw anywhere on.
    seam::TextureId edit();
    /// Another texture that equals the picture as it is now within `area`, in texture pixels.
    seam::TextureId snapshot(IntRect area);

    /// Applies steps in order to the one site that the picture shows.
    void apply(std::span<const Step> steps);
    /// Applies a chain of steps to each of many sites within `used`. The n-th steps of all chains share their passes.
    /// If there is a `firstSource`, each chain's first step reads that.
    void applyChains(std::span<const std::span<const Step>> chains, IntRect used, seam::TextureId firstSource = {});

private:
    seam::TextureId spare();

    StepRunner& runner_;
    PassList& passes_;
    Grid grid_;
    seam::TextureId picture_, spare_;
    IntRect whole_;
    /// Where the spare may differ from the picture.
    IntRect stale_;
};

}  // namespace weft::detail
