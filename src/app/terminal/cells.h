// A picture as character cells, and the shortest output that turns one screen of them into the next.
#pragma once

#include <weft/image.h>

#include <string>

namespace weft::detail::terminal {

enum class CellStyle : std::uint8_t { HalfBlocks, ColorAscii, PlainAscii };

/// A cell is two pixels, one above the other. A larger picture is averaged down to that grid.
class CellScreen {
public:
    explicit CellScreen(CellStyle style) : style_{style} {}

    /// In columns and rows. The next `draw` repaints every cell.
    void reset(PixelSize cells);
    /// The bytes that make the terminal show `picture`; empty if it does already. Valid until the next call.
    std::string_view draw(ImageView picture);

private:
    struct Cell {
        Rgba8 foreground = colors::transparent;
        Rgba8 background = colors::transparent;
        /// ASCII, or `upperHalf`; 0 until painted.
        char glyph = 0;
        friend bool operator==(const Cell&, const Cell&) = default;
    };
    static constexpr char upperHalf = 1;

    Cell cellAt(ImageView picture, int column, int row) const;
    void paint(const Cell& cell, IntPoint at);
    void setColor(std::string_view introducer, Rgba8 color, Rgba8& current);
    void appendNumber(int number, char after);

    CellStyle style_;
    PixelSize size_;
    std::vector<Cell> shown_;
    /// The terminal's cursor and colours, as far as they are known.
    IntPoint cursor_;
    Cell pen_;
    std::string output_;
};

}  // namespace weft::detail::terminal
