#pragma once

#include <array>
#include <cstdint>

#include "audio/filters.h"

namespace weft::detail {

/// The most frames that are mixed at a time.
inline constexpr int mixBlockFrames = 256;
/// The kernel rounds its frames up to a multiple of this, and its input and its bus must have room for that.
inline constexpr int mixGroupFrames = 8;

/// Some frames of one voice, to be resampled, scaled and added to a bus.
struct MixJob {
    /// From the first frame's first tap. For mono, the second is null.
    std::array<const float*, 2> input{};
    /// Null copies the input.
    const ResamplingFilter* filter = nullptr;
    /// In input frames, with 32 bits after the point.
    std::uint64_t position = 0, step = 0;
    int frames = 0;
    /// Left and right: at the first frame, and the change with each.
    std::array<float, 2> gain{}, slope{};
    std::array<float*, 2> bus{};
};

void addToBus(const MixJob& job);

}  // namespace weft::detail
