// Writes Aseprite files field by field, as the format's documentation lays them out.
#pragma once

#include <weft/aseprite.h>

namespace weft::test {

using Bytes = std::vector<std::uint8_t>;

Bytes zlibPacked(std::span<const std::uint8_t> bytes);
Bytes bytesOf(const std::vector<Rgba8>& pixels);

struct LayerFields {
    std::string name = "layer";
    /// 1 is visible, 8 background and 64 reference.
    int flags = 1;
    AsepriteLayerKind kind = AsepriteLayerKind::Image;
    int level = 0;
    AsepriteBlendMode blend = AsepriteBlendMode::Normal;
    int opacity = 255;
    int tileset = 0;
};

struct CelFields {
    int layer = 0;
    IntPoint at{};
    PixelSize size{1, 1};
    int opacity = 255;
    int zIndex = 0;
};

/// Chunks go into the latest frame. It starts with one frame.
class AsepriteBuilder {
public:
    static constexpr std::uint32_t flipX = 0x80000000, flipY = 0x40000000, flipDiagonal = 0x20000000;

    explicit AsepriteBuilder(PixelSize canvas, AsepriteColorMode colorMode = AsepriteColorMode::Rgba,
                             int milliseconds = 100);

    AsepriteBuilder& frame(int milliseconds = 100);
    AsepriteBuilder& layer(const LayerFields& layer = {});
    AsepriteBuilder& cel(const CelFields& cel, const Bytes& pixels);
    AsepriteBuilder& rawCel(const CelFields& cel, const Bytes& pixels);
    /// An RGBA cel of one colour.
    AsepriteBuilder& fill(const CelFields& cel, Rgba8 color);
    AsepriteBuilder& linkedCel(const CelFields& cel, int frame);
    AsepriteBuilder& tilemapCel(const CelFields& cel, const std::vector<std::uint32_t>& tiles);
    /// With no pixels, its tiles are in another file.
    AsepriteBuilder& tileset(int id, PixelSize tile, int count, const Bytes& pixels);
    AsepriteBuilder& palette(const std::vector<Rgba8>& colors, int first = 0);
    AsepriteBuilder& tags(const std::vector<AnimationTag>& tags);
    /// The first key says whether it has a centre and a pivot.
    AsepriteBuilder& slice(const Slice& slice);
    AsepriteBuilder& note(std::string_view words);
    AsepriteBuilder& chunk(int type, const Bytes& body);

    Bytes bytes() const;

    /// 1 is that layers have opacity, and 2 that groups are composed.
    int flags = 1;
    int transparentIndex = 0;

private:
    struct Frame {
        int milliseconds = 0;
        int chunkCount = 0;
        Bytes chunks{};
    };

    PixelSize canvas_;
    AsepriteColorMode colorMode_;
    std::vector<Frame> frames_;
};

}  // namespace weft::test
