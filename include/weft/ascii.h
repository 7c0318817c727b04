// Pictures as grids of glyphs: on a device, or as plain data for a terminal.
// Library: weft::render
#pragma once

#include <weft/effect_kinds.h>
#include <weft/image.h>

#include <memory>
#include <string_view>
#include <vector>

namespace weft {

class GraphicsDevice;
class Texture2D;

/// The ten glyphs, from the darkest to the brightest.
inline constexpr std::string_view asciiRamp = " .:-=+*#%@";

struct AsciiCell {
    /// The mean of its pixels, truncated; always opaque.
    Rgba8 color{};
    /// Its place in `asciiRamp`: floor(9 Y / 255 + 0.5), where Y = 0.299 R + 0.587 G + 0.114 B.
    std::uint8_t glyph = 0;

    constexpr char character() const { return asciiRamp[glyph]; }
    /// What lies behind the glyph in Color mode: a quarter of `color`.
    constexpr Rgba8 background() const {
        const auto quarter = [](std::uint8_t channel) { return static_cast<std::uint8_t>(channel / 4); };
        return {quarter(color.r), quarter(color.g), quarter(color.b)};
    }
    friend constexpr bool operator==(AsciiCell, AsciiCell) = default;
};

struct AsciiGrid {
    int columns = 0;
    int rows = 0;
    /// Row-major.
    std::vector<AsciiCell> cells{};

    /// Unchecked.
    const AsciiCell& at(int column, int row) const { return cells[static_cast<std::size_t>(row) * columns + column]; }
};

/// The cell that stands for all of `pixels`, whose alpha is ignored. Black if there are none.
AsciiCell asciiCellOf(ImageView pixels);
/// Cuts `image` into cells of `cellSize` pixels; those on the right and at the bottom may be partial. Throws
/// std::invalid_argument unless both sides of the cell are positive.
AsciiGrid quantizeAscii(ImageView image, PixelSize cellSize);
/// Fits exactly `gridSize` columns and rows to `image`, so cells differ in size by a pixel. Where there are more cells
/// than pixels, pixels repeat. Throws std::invalid_argument if the image or the grid is empty.
AsciiGrid fitAscii(ImageView image, PixelSize gridSize);

/// Draws a texture as glyphs, opaque, into the device's current target, viewport and scissor.
class AsciiPostProcessEffect {
public:
    /// The mode starts as the variable WEFT_ASCII_MODE says: "blackwhite" in any letter case, or else Color.
    explicit AsciiPostProcessEffect(GraphicsDevice& device);
    ~AsciiPostProcessEffect();
    AsciiPostProcessEffect(AsciiPostProcessEffect&&) noexcept;
    AsciiPostProcessEffect& operator=(AsciiPostProcessEffect&&) noexcept;

    /// Source pixels to a glyph; 8x8 at first. Throws std::invalid_argument unless both are positive.
    void setCellSize(int width, int height);
    PixelSize getCellSize() const;
    void getCellSize(int& width, int& height) const;
    void setQuantizeMode(AsciiQuantizeMode mode);
    AsciiQuantizeMode getQuantizeMode() const;

    /// Fills the viewport. Throws std::invalid_argument for a stale texture and std::logic_error for the bound one.
    void draw(const Texture2D& source);
    /// Fills `destination`, which is relative to the viewport.
    void draw(const Texture2D& source, IntRect destination);
    /// The columns and rows of the last `draw`; zero before the first.
    PixelSize getLastGridDimensions() const;
    void getLastGridDimensions(int& columns, int& rows) const;

private:
    struct State;
    State& state() const;

    std::unique_ptr<State> state_;
};

}  // namespace weft
