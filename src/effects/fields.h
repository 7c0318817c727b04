// The halo chain. A field is extracted from the source, at a resolution that falls as the radius grows, and blurred
// along each axis; so the work hardly depends on the radius.
#pragma once

#include "effects/step.h"

namespace weft::detail {

/// A Gaussian of standard deviation (radius + 0.5) / 3, as a box reduction, a short kernel and a bilinear enlargement.
class Blur {
public:
    static constexpr int mostTaps = 9;

    /// Many steps in a row have one radius, so the last answer is kept.
    static Blur of(float radius);

    /// Site pixels to a texel.
    int cell() const { return cell_; }
    /// Texels on each side of the middle one.
    int taps() const { return taps_; }
    /// How far light goes before it is too faint to show, and how far from a pixel the chain reads.
    int spill() const { return spill_; }
    int reach() const { return (taps_ + 2) * cell_; }
    /// From the middle outwards; `taps() + 1` of them count.
    const std::array<float, mostTaps + 1>& weights() const { return weights_; }

private:
    explicit Blur(float radius);

    float radius_;
    int cell_, taps_, spill_;
    std::array<float, mostTaps + 1> weights_{};
};

/// The texels of one step's field, counted from its site's (0, 0).
struct Field {
    Field(const Step& step, bool wholePixels);

    Blur blur;
    PixelSize cell;
    /// What the step reads, and what is extracted to make that.
    IntRect read, extracted;
    /// The texel of the texture at (0, 0).
    IntPoint origin{};

    IntRect held() const { return read.united(extracted); }
};

}  // namespace weft::detail
