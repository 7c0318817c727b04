#include "audio/filters.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace weft::detail {
namespace {

/// The modified Bessel function I0, which libc++ lacks.
double besselI0(double x) {
    double sum = 1, term = 1;
    for (int k = 1; term > 1e-9 * sum; ++k) sum += term *= x * x / (4 * k * k);
    return sum;
}

/// The weights for a position `phase` past a frame. They add up to 1, so that a steady level stays steady.
std::vector<double> weightsAt(double phase, const ResamplingFilter& filter) {
    // Trades the width of the transition for 80 dB in the stop band.
    constexpr double beta = 8;
    const int half = filter.taps / 2;
    std::vector<double> weights(filter.taps);
    double sum = 0;
    for (int tap = 0; tap < filter.taps; ++tap) {
        const double offset = tap - (half - 1) - phase, edge = offset / half;
        const double angle = std::numbers::pi * offset / filter.stretch;
        const double sinc = angle == 0 ? 1 : std::sin(angle) / angle;
        sum += weights[tap] = sinc * (besselI0(beta * std::sqrt(std::max(0., 1 - edge * edge))) - 1);
    }
    for (double& weight : weights) weight /= sum;
    return weights;
}

ResamplingFilter makeFilter(double stretch) {
    // A wider filter is smoother, so it needs fewer phases, and each table takes 32 to 64 kB.
    ResamplingFilter filter{stretch,
                            8 * static_cast<int>(std::ceil(ResamplingFilters::narrowestTaps * stretch / 8)),
                            7 - std::ilogb(stretch),
                            {}};
    const int phases = 1 << filter.phaseBits;
    filter.rows.reserve(2 * phases * filter.taps);
    std::vector<double> weights = weightsAt(0, filter);
    for (int phase = 1; phase <= phases; ++phase) {
        std::vector<double> next = weightsAt(static_cast<double>(phase) / phases, filter);
        for (const double weight : weights) filter.rows.push_back(static_cast<float>(weight));
        for (int tap = 0; tap < filter.taps; ++tap) filter.rows.push_back(static_cast<float>(next[tap] - weights[tap]));
        weights = std::move(next);
    }
    return filter;
}

}  // namespace

ResamplingFilters::ResamplingFilters() {
    for (int octave = 1; octave < widestStretch; octave *= 2) {
        for (const double share : {1., 1.125, 1.25, 1.5, 1.75}) filters_.push_back(makeFilter(octave * share));
    }
    filters_.push_back(makeFilter(widestStretch));
}

const ResamplingFilter& ResamplingFilters::forStep(double step) const {
    return *std::ranges::lower_bound(filters_.begin(), filters_.end() - 1, step, {}, &ResamplingFilter::stretch);
}

}  // namespace weft::detail
