// Library: weft::render
#pragma once

#include <cstdint>

namespace weft {

/// Work done and work skipped since a renderer was made. Subtract two snapshots to measure a stretch.
struct RenderStats {
    /// CPU time of the last `renderFrame`, in milliseconds.
    struct PhaseTimings {
        /// Asking the screen for its size and getting the frame's target.
        double acquireMs = 0;
        /// Matching layers and sprites with the last tick.
        double interpMs = 0;
        /// Planning and drawing; 0 if the frame was unchanged.
        double composeMs = 0;
        /// Overlays, scaling to the window, and waiting for it.
        double presentMs = 0;
        bool presented = false;
        bool composeSkipped = false;
    };

    /// Tile layers whose cells were sent, and those whose cells were unchanged.
    std::uint64_t tilemapUploads = 0, tilemapSkips = 0;
    /// Sprite layers whose records were sent, and those whose records were unchanged.
    std::uint64_t spriteUploads = 0, spriteSkips = 0;
    /// Frames drawn, and frames for which the last picture served.
    std::uint64_t composePasses = 0, composeSkips = 0;
    /// Calls of `renderFrame` that reached a screen, and those that had none.
    std::uint64_t presentPasses = 0, presentSkips = 0;
    /// Shader passes that effects ran, and the pixels that those covered.
    std::uint64_t effectPasses = 0, effectPixels = 0;
    PhaseTimings lastFrame{};
};

}  // namespace weft
