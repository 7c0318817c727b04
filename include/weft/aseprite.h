// Aseprite files (.ase, .aseprite) as plain data. To draw one in a game, see sprite_sheet.h.
// Library: weft::formats
#pragma once

#include <weft/image.h>
#include <weft/timeline.h>

#include <filesystem>
#include <string_view>

namespace weft {

/// Each value is the number of bytes in a pixel: an index; grey and alpha; or RGBA.
enum class AsepriteColorMode : std::uint8_t { Indexed = 1, Grayscale = 2, Rgba = 4 };

/// In the file's own order.
enum class AsepriteBlendMode : std::uint8_t {
    Normal,
    Multiply,
    Screen,
    Overlay,
    Darken,
    Lighten,
    ColorDodge,
    ColorBurn,
    HardLight,
    SoftLight,
    Difference,
    Exclusion,
    Hue,
    Saturation,
    Color,
    Luminosity,
    Addition,
    Subtract,
    Divide,
};

enum class AsepriteLayerKind : std::uint8_t { Image, Group, Tilemap };

struct AsepriteLayer {
    std::string name{};
    AsepriteLayerKind kind = AsepriteLayerKind::Image;
    /// The earlier layer that is its group, or -1.
    int parent = -1;
    /// A hidden group hides all that is in it.
    bool visible = true;
    /// In a background, the transparent index is an ordinary colour.
    bool background = false;
    /// A picture to trace over. It is never drawn.
    bool reference = false;
    AsepriteBlendMode blend = AsepriteBlendMode::Normal;
    std::uint8_t opacity = 255;
    /// For a tilemap, its place in `AsepriteFile::tilesets`.
    int tileset = -1;
    /// The text of its user data.
    std::string note{};
};

/// One cell of a tilemap. The diagonal flip, which swaps x and y, applies first.
struct AsepriteTile {
    std::uint32_t index = 0;
    bool flipX = false;
    bool flipY = false;
    bool flipDiagonal = false;
};

/// What a cel shows: pixels in the file's colour mode or, on a tilemap layer, tiles. Top row first.
struct AsepriteImage {
    /// In pixels, or in tiles.
    PixelSize size{};
    std::vector<std::uint8_t> pixels{};
    std::vector<AsepriteTile> tiles{};
};

struct AsepriteTileset {
    std::string name{};
    PixelSize tileSize{};
    int tileCount = 0;
    /// Tile 0 stands for no tile.
    bool zeroIsEmpty = true;
    /// The tiles one under another, in the file's colour mode.
    std::vector<std::uint8_t> pixels{};
};

/// One layer's part of one frame.
struct AsepriteCel {
    int layer = 0;
    /// Its place in `AsepriteFile::images`. Linked cels share one.
    int image = 0;
    IntPoint position{};
    std::uint8_t opacity = 255;
    /// Draws it this many layers nearer the front.
    int zIndex = 0;
    /// The text of its user data.
    std::string note{};
};

struct AsepriteFrame {
    int milliseconds = 100;
    /// Its place in `AsepriteFile::palettes`.
    int palette = 0;
    std::vector<AsepriteCel> cels{};
};

struct AsepriteFile {
    PixelSize size{};
    AsepriteColorMode colorMode = AsepriteColorMode::Rgba;
    std::uint8_t transparentIndex = 0;
    /// Each group is drawn apart, then blended with its own mode and opacity. Otherwise groups have neither.
    bool composeGroups = false;
    /// A pixel's width over its height.
    double pixelAspect = 1;
    /// The first cell of the editor's grid; empty if it has none.
    IntRect grid{};
    /// Back to front; a group comes before its members.
    std::vector<AsepriteLayer> layers{};
    /// At least one.
    std::vector<AsepriteFrame> frames{};
    std::vector<AsepriteImage> images{};
    std::vector<AsepriteTileset> tilesets{};
    /// Straight alpha; the first 256 colours of each.
    std::vector<std::vector<Rgba8>> palettes{};
    std::vector<AnimationTag> tags{};
    std::vector<Slice> slices{};
};

/// Throws FileError, also for a layer whose tiles are kept only in another file.
AsepriteFile loadAseprite(const std::filesystem::path& path);
/// The same from memory; `name` stands for the path in messages.
AsepriteFile decodeAseprite(std::span<const std::uint8_t> bytes, std::string_view name = "Aseprite data");
/// Whether `bytes` start as an Aseprite file does.
bool isAseprite(std::span<const std::uint8_t> bytes);

/// Draws the visible layers of one frame, as Aseprite does. An indexed file keeps its indices unless blending made a
/// colour of its own. Throws std::invalid_argument if there is no such frame or the parts of `file` disagree.
LoadedImage flatten(const AsepriteFile& file, int frame = 0);

/// A PNG, a JPEG, a BMP, or the first frame of a GIF or an Aseprite file, told apart by content. Throws FileError.
LoadedImage decodeImage(std::span<const std::uint8_t> bytes, std::string_view name = "image data");
LoadedImage loadImage(const std::filesystem::path& path);

}  // namespace weft
