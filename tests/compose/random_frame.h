#pragma once

#include <random>

#include "frame_model.h"

namespace weft::test {

/// Seeded frames that use every field of tile, sprite and image layers, over art of every kind.
class RandomFrames {
public:
    enum class Kind : std::uint8_t { CutOut, Blended, Transformed };

    /// Uploads the art, and tells `model` of it.
    RandomFrames(Renderer& renderer, Kind kind, unsigned seed);
    /// Layer keys recur, so that what the renderer kept of one frame meets the next.
    FrameDrawState next();

    FrameModel model;

private:
    int between(int low, int high) { return low + static_cast<int>(random_() % unsigned(high - low + 1)); }
    double real(double low, double high) { return low + (high - low) * between(0, 1 << 20) / (1 << 20); }
    bool oneIn(int n) { return between(1, n) == 1; }
    template <class Enum>
    Enum upTo(Enum last) {
        return static_cast<Enum>(between(0, static_cast<int>(last)));
    }
    auto oneOf(const auto& items) { return items[between(0, static_cast<int>(items.size()) - 1)]; }

    Rgba8 color();
    void addAtlas(Renderer& renderer, int bytesInIndex);
    Transform transform();
    std::vector<float> lineScroll();
    TileContent tiles();
    SpriteContent sprites(Point scroll);
    ImageContent image();
    void tint(auto& layerOrSprite);

    Kind kind_;
    std::mt19937 random_;
    PixelSize tileSize_;
    std::vector<AtlasManifest> atlases_;
    std::vector<PaletteId> palettes_;
    Image pixels_;
};

}  // namespace weft::test
