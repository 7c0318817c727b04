// A voice plays along a timeline: its recording with the loop written out again and again, and silence on both sides.
// The resampler reads that, so a loop's seam is filtered like any other place.
#pragma once

#include <limits>

#include "formats/sound/sound_reader.h"

namespace weft::detail {

inline constexpr std::int64_t endless = std::numeric_limits<std::int64_t>::max() / 2;

/// Frames of a timeline that lie together in memory. Silence has null planes.
struct SampleRun {
    std::array<const float*, 2> planes{};
    std::int64_t count = endless;
};

struct SoundTimeline {
    SoundLayout layout;
    bool loops = false;

    /// Where the silence after it starts.
    std::int64_t end() const { return loops ? endless : layout.frames; }
    /// The recording's frame at `index`, which is from 0 up to `end`.
    std::int64_t frameAt(std::int64_t index) const {
        if (!loops || index < layout.loopEnd) return index;
        return layout.loopStart + (index - layout.loopStart) % (layout.loopEnd - layout.loopStart);
    }
    /// How many frames play in order from the recording's `frame` on.
    std::int64_t framesFrom(std::int64_t frame) const { return (loops ? layout.loopEnd : layout.frames) - frame; }
};

}  // namespace weft::detail
