// The glade's art, all drawn in code. Places are given as they appear on screen.
#pragma once

#include <weft/depth_art.h>

#include <array>

namespace weft::demo {

inline constexpr PixelSize gladeSize{320, 180};
/// How far the water lies below the grass.
inline constexpr int bankHeight = 3;
inline constexpr int swayFrames = 3;
inline constexpr int tuftKinds = 4;

/// Below 1 in the pond, and 1 on its shore.
double fromPond(Point at);
/// A point of the path, which goes round once as `turns` goes from 0 to 1.
Point onPath(double turns);
/// 1 on the path, and falling to 0 beside it.
double wear(Point at);

/// Both cover the whole view, from their origin at its top left.
DepthArt drawGround();
DepthArt drawPond();

DepthArt drawOak(int radius, int seed);
DepthArt drawPine(int height, int seed);
DepthArt drawBush(int radius, int seed);
/// `swayFrames` frames for each of `tuftKinds` tufts.
DepthArt drawTufts(int height, bool cattails);
DepthArt drawArch();
DepthArt drawColumn(int height, bool broken);
DepthArt drawBoulder(PixelSize size, int seed);
DepthArt drawGlass(int radius);
DepthArt drawMist(PixelSize size, int seed);

/// Four frames, walking to the right.
DepthArt drawWalker();
DepthArt drawLantern();
DepthArt drawStar();
DepthArt drawFirefly();
/// Three frames each.
DepthArt drawFlowers();
DepthArt drawMushrooms();
DepthArt drawLilies();

}  // namespace weft::demo
