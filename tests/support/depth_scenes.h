#pragma once

#include <weft/depth.h>

#include <deque>

namespace weft::test {

struct DepthCrowd {
    PixelSize size{};
    int sprites = 0;
    int translucent = 0;
    int volumes = 0;
    int lights = 0;
    unsigned seed = 1;
};

/// A seeded landscape that uses every feature, with every pass on: terrain with ponds and raised blocks, things of each
/// kind of depth, sheets, volumes of each shape, a sun and lamps.
class RandomDepthScene {
public:
    explicit RandomDepthScene(const DepthCrowd& crowd);
    RandomDepthScene(const RandomDepthScene&) = delete;
    RandomDepthScene& operator=(const RandomDepthScene&) = delete;

    /// Moves the water, and swings everything but the terrain about where it started.
    void moveTo(int frame);

    DepthScene scene;

private:
    std::deque<DepthArt> art_;
    DepthScene start_;
};

}  // namespace weft::test
