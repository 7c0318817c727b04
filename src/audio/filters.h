// The resampler's low-pass filters: Kaiser-windowed sincs, tabled at phases between one sample and the next. A sound
// that is read faster than it is written out needs a lower cut-off, and so a wider filter, or it would alias.
// The usual resampling libraries keep state for each stream, or build their filter again for each ratio. Here all
// voices share one set of tables, so a pitch can glide on the audio thread with no allocation.
#pragma once

#include <hwy/aligned_allocator.h>

#include <vector>

namespace weft::detail {

struct ResamplingFilter {
    /// It serves steps of up to this many input frames for each output frame.
    double stretch = 1;
    /// A multiple of 8. The first is `taps / 2 - 1` frames before the whole part of the position.
    int taps = 0;
    int phaseBits = 0;
    /// For each phase, its weights and then how much each changes by the next phase.
    hwy::AlignedVector<float> rows;
};

class ResamplingFilters {
public:
    static constexpr int narrowestTaps = 32;
    /// Past this step, sounds alias.
    static constexpr int widestStretch = 16;
    static constexpr int widestTaps = narrowestTaps * widestStretch;

    ResamplingFilters();
    const ResamplingFilter& forStep(double step) const;

private:
    std::vector<ResamplingFilter> filters_;
};

}  // namespace weft::detail
