#pragma once

#include <weft/animated_palette.h>
#include <weft/frame.h>

namespace weft::demo {

/// An endless archipelago seen from above: a wrapping map of indexed tiles, whose surf moves by palette cycling.
class Islands {
public:
    static constexpr int tileSize = 16;
    static constexpr int columns = 64;
    /// The map repeats after this many pixels.
    static constexpr int span = tileSize * columns;

    explicit Islands(Renderer& renderer);

    TileContent content(FrameDrawState& frame, int tick);
    /// Whether a tree could stand here.
    static bool isGrass(Point place);

private:
    AnimatedPalette palette_;
    int tick_ = 0;
    ArtOwner art_;
    std::vector<TileCell> cells_;
};

/// A hot-air balloon with its basket, in one of three colourways.
Image drawBalloon(int colourway);

}  // namespace weft::demo
