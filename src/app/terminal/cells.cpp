#include "app/terminal/cells.h"

#include <weft/ascii.h>

#include <charconv>

namespace weft::detail::terminal {
namespace {

// A terminal that knows these shows the frame whole, with no tearing.
constexpr std::string_view beginFrame = "\x1b[?2026h";
constexpr std::string_view endFrame = "\x1b[?2026l";

/// The mean of the pixels under one element of `grid`.
AsciiCell meanAt(ImageView picture, PixelSize grid, int x, int y) {
    const int left = x * picture.width / grid.width;
    const int top = y * picture.height / grid.height;
    const int right = std::max(left + 1, (x + 1) * picture.width / grid.width);
    const int bottom = std::max(top + 1, (y + 1) * picture.height / grid.height);
    return asciiCellOf(picture.cropped(IntRect::fromEdges(left, top, right, bottom)));
}

}  // namespace

void CellScreen::reset(PixelSize cells) {
    size_ = cells;
    shown_.assign(cells.area(), Cell{});
    cursor_ = {-1, -1};
    pen_ = {};
}

std::string_view CellScreen::draw(ImageView picture) {
    output_ = beginFrame;
    for (int row = 0; row < size_.height; ++row) {
        for (int column = 0; column < size_.width; ++column) {
            const Cell cell = cellAt(picture, column, row);
            Cell& shown = shown_[row * size_.width + column];
            if (cell != shown) paint(shown = cell, {column, row});
        }
    }
    if (output_.size() == beginFrame.size()) return {};
    return output_ += endFrame;
}

CellScreen::Cell CellScreen::cellAt(ImageView picture, int column, int row) const {
    if (style_ == CellStyle::HalfBlocks) {
        const PixelSize grid{size_.width, size_.height * 2};
        const Rgba8 top = meanAt(picture, grid, column, row * 2).color;
        const Rgba8 bottom = meanAt(picture, grid, column, row * 2 + 1).color;
        return top == bottom ? Cell{.background = top, .glyph = ' '} : Cell{top, bottom, upperHalf};
    }
    const AsciiCell mean = meanAt(picture, size_, column, row);
    const char glyph = mean.character();
    if (style_ == CellStyle::PlainAscii) return {.glyph = glyph};
    return {glyph == ' ' ? colors::transparent : mean.color, mean.background(), glyph};
}

void CellScreen::paint(const Cell& cell, IntPoint at) {
    if (at.y == cursor_.y && at.x > cursor_.x) {
        output_ += "\x1b[";
        appendNumber(at.x - cursor_.x, 'C');
    } else if (at != cursor_) {
        output_ += "\x1b[";
        appendNumber(at.y + 1, ';');
        appendNumber(at.x + 1, 'H');
    }
    setColor("\x1b[38;2;", cell.foreground, pen_.foreground);
    setColor("\x1b[48;2;", cell.background, pen_.background);
    output_ += cell.glyph == upperHalf ? std::string_view{"\xe2\x96\x80"} : std::string_view{&cell.glyph, 1};
    cursor_ = at + IntPoint{1, 0};
}

void CellScreen::setColor(std::string_view introducer, Rgba8 color, Rgba8& current) {
    if (color.a == 0 || color == current) return;
    current = color;
    output_ += introducer;
    appendNumber(color.r, ';');
    appendNumber(color.g, ';');
    appendNumber(color.b, 'm');
}

void CellScreen::appendNumber(int number, char after) {
    char digits[12];
    output_.append(digits, std::to_chars(digits, std::end(digits), number).ptr);
    output_ += after;
}

}  // namespace weft::detail::terminal
