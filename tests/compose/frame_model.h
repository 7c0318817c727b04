// What a frame should look like, worked out pixel by pixel from its documented rules. It knows nothing of passes.
#pragma once

#include <weft/renderer.h>

#include <map>

namespace weft::test {

class FrameModel {
public:
    struct Art {
        PixelSize size{};
        AtlasGrid grid{};
        /// One of the two is empty.
        std::vector<std::uint32_t> indices{};
        std::vector<Rgba8> colors{};
        std::vector<std::uint32_t> holes{};
    };

    std::map<AtlasId, Art> atlases;
    std::map<PaletteId, std::vector<Rgba8>> palettes;

    /// Premultiplied. Effects are left out.
    Image draw(const FrameDrawState& frame, PixelSize viewport, int scale, EvaluationGrid grid);
    /// The blends on each pixel of the last picture.
    const std::vector<int>& blendCounts() const { return blends_; }

private:
    Rgba8 texel(AtlasId atlas, PaletteId palette, IntRect source, bool flipX, bool flipY, QuarterTurn turn,
                IntPoint shown) const;
    Rgba8 tileTexel(const TileContent& tiles, std::int64_t x, std::int64_t y) const;
    Rgba8 imageTexel(const ImageContent& image, std::int64_t x, std::int64_t y) const;
    /// The point of the viewport at which transforms are evaluated for a pixel.
    Point probe(IntPoint pixel) const;
    bool outsideLayer(const DrawLayer& layer, IntPoint pixel) const;
    void drawPlane(const DrawLayer& layer);
    void drawSprite(const DrawLayer& layer, const Sprite& sprite);
    void plot(IntPoint pixel, Rgba8 color, Rgba8 tint, float alpha, BlendMode blend);

    Image picture_;
    std::vector<int> blends_;
    int scale_ = 1, block_ = 1;
};

}  // namespace weft::test
