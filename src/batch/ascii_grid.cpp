// Pictures as glyphs, on the host.
#include <weft/ascii.h>
#include <weft/limits.h>

#include "core/text.h"

namespace weft {

using namespace detail;

namespace {

/// A run of pixels along one axis.
struct Run {
    int start;
    int length;
};

AsciiGrid gridOf(ImageView image, PixelSize size, auto columnRun, auto rowRun) {
    AsciiGrid grid{size.width, size.height};
    grid.cells.reserve(size.area());
    for (int row = 0; row < grid.rows; ++row) {
        const Run down = rowRun(row);
        for (int column = 0; column < grid.columns; ++column) {
            const Run across = columnRun(column);
            grid.cells.push_back(asciiCellOf(image.cropped({across.start, down.start, across.length, down.length})));
        }
    }
    return grid;
}

}  // namespace

AsciiCell asciiCellOf(ImageView pixels) {
    if (pixels.size().empty()) return {};
    std::int64_t red = 0, green = 0, blue = 0;
    for (int y = 0; y < pixels.height; ++y) {
        for (const Rgba8 pixel : pixels.row(y)) {
            red += pixel.r;
            green += pixel.g;
            blue += pixel.b;
        }
    }
    const auto mean = [&](std::int64_t sum) { return static_cast<std::uint8_t>(sum / pixels.size().area()); };
    const Rgba8 color{mean(red), mean(green), mean(blue)};
    // In thousandths, so that the shader's integers give the very same glyph.
    const int luminance = 299 * color.r + 587 * color.g + 114 * color.b;
    return {color, static_cast<std::uint8_t>((9 * luminance + 127500) / 255000)};
}

AsciiGrid quantizeAscii(ImageView image, PixelSize cellSize) {
    if (cellSize.empty()) fail<std::invalid_argument>("an ASCII cell cannot be ", cellSize);
    if (image.size().empty()) return {};
    const auto runs = [](int length, int cell) {
        return [=](int index) { return Run{index * cell, std::min(cell, length - index * cell)}; };
    };
    const PixelSize size{(image.width - 1) / cellSize.width + 1, (image.height - 1) / cellSize.height + 1};
    return gridOf(image, size, runs(image.width, cellSize.width), runs(image.height, cellSize.height));
}

AsciiGrid fitAscii(ImageView image, PixelSize gridSize) {
    if (image.size().empty() || gridSize.empty() || gridSize.area() > limits::imagePixels) {
        fail<std::invalid_argument>("cannot fit an ASCII grid of ", gridSize, " to a picture of ", image.size());
    }
    const auto runs = [](std::int64_t length, int count) {
        return [=](int index) {
            const auto start = static_cast<int>(index * length / count);
            return Run{start, std::max(1, static_cast<int>((index + 1) * length / count) - start)};
        };
    };
    return gridOf(image, gridSize, runs(image.width, gridSize.width), runs(image.height, gridSize.height));
}

}  // namespace weft
