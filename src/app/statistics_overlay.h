#pragma once

#include <weft/render_stats.h>
#include <weft/sprite_batch.h>

#include <array>

namespace weft::detail {

/// Figures for the last two seconds or so, and a bar for each frame's length.
class StatisticsOverlay {
public:
    void addFrame(double seconds, const RenderStats::PhaseTimings& timings);
    /// At the top left of a batch that has begun, in units of `scale` pixels.
    void draw(SpriteBatch& batch, const GraphicsDevice& device, int scale) const;

private:
    struct Sample {
        double milliseconds = 0;
        RenderStats::PhaseTimings timings{};
    };

    /// A ring, with its oldest at `added_` once it is full.
    std::array<Sample, 120> samples_{};
    std::size_t added_ = 0;
};

}  // namespace weft::detail
