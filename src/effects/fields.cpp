#include "effects/fields.h"

namespace weft {
namespace {

/// The texels that hold `area`.
IntRect texelsOf(IntRect area, PixelSize cell) {
    const auto down = [](int v, int by) { return v / by - (v % by < 0 ? 1 : 0); };
    return IntRect::fromEdges(down(area.x, cell.width), down(area.y, cell.height), -down(-area.right(), cell.width),
                              -down(-area.bottom(), cell.height));
}

}  // namespace

Blur::Blur(float radius) {
    // With a deviation of fewer texels than this, the bilinear enlargement would show its creases.
    constexpr double leastDeviation = 1.5;
    const double deviation = (radius + 0.5) / 3;
    cell_ = std::max(1, static_cast<int>(deviation / leastDeviation));
    // Reducing and enlarging both blur, and the kernel makes up only the rest.
    const double area = cell_ * cell_;
    variance_ = (deviation * deviation - (cell_ > 1 ? (area - 1) / 12 + area / 6 : 0)) / area;
    taps_ = static_cast<int>(std::ceil(3 * std::sqrt(variance_) - 0.5 - 1e-9));
    spill_ = static_cast<int>(std::ceil(radius)) + (cell_ > 1 ? cell_ : 0);
}

std::array<float, Blur::mostTaps + 1> Blur::weights() const {
    std::array<float, mostTaps + 1> weights{};
    float sum = -1;
    for (int i = 0; i <= taps_; ++i) {
        weights[i] = std::exp(static_cast<float>(-0.5 * i * i / variance_));
        sum += 2 * weights[i];
    }
    for (float& weight : weights) weight /= sum;
    return weights;
}

Field::Field(const Step& step, bool wholePixels)
    : blur{step.emission.radius},
      cell{step.emission.cell.empty() ? PixelSize{blur.cell(), blur.cell()} : step.emission.cell} {
    // A game's shader may look about; a built-in one reads only its own place, between texels if need be.
    const IntRect wanted =
        step.mask.area.grown(step.reach > blur.reach() && step.emission.cell.empty() ? blur.spill() : 0);
    read = texelsOf(wanted, cell).grown(cell.area() > 1 || !wholePixels ? 1 : 0);
    extracted = read.grown(blur.taps());
    const IntRect lit = extracted.intersected(texelsOf(step.site.readable, cell));
    if (step.edge == Edge::Blank && blur.taps() > 0 && !lit.empty()) extracted = lit;
}

}  // namespace weft
