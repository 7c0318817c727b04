#include <weft/ascii.h>
#include <weft/error.h>
#include <weft/graphics_device.h>

#include <cstdio>

#include "console.h"
#include "core/files.h"
#include "core/text.h"
#include "subject.h"

namespace weft::cli {

using namespace detail;

namespace {

constexpr int mostColumns = 4096;
constexpr std::int64_t mostCharacters = std::int64_t{1} << 23;
constexpr std::int64_t mostAsciiPixels = std::int64_t{1} << 34;
constexpr int blockSide = 1024;

enum class Mode : std::uint8_t { Color, BlackWhite, Blocks };

struct AsciiSettings {
    SubjectOptions subject;
    std::optional<int> columns;
    Mode mode = Mode::Color;
};

Mode parseMode(std::string_view name) {
    if (name == "color") return Mode::Color;
    if (name == "blackwhite") return Mode::BlackWhite;
    if (name == "blocks") return Mode::Blocks;
    fail<UsageError>('"', name, "\" is not color, blackwhite or blocks");
}

/// The subject over black, averaged down to `size`. It is drawn a block at a time, so a map of any size fits in memory.
Image shrunk(Renderer& renderer, Subject& subject, PixelSize size) {
    struct Sum {
        std::int64_t red, green, blue, pixels;
    };
    const IntRect view = subject.bounds();
    // Cell i starts at floor(i * length / cells).
    const auto cellOf = [](std::int64_t pixel, int length, int cells) { return ((pixel + 1) * cells - 1) / length; };
    std::vector<Sum> sums(size.area());
    std::vector<std::int64_t> columns(blockSide);
    Image block{{std::min(view.width, blockSide), std::min(view.height, blockSide)}};
    renderer.viewport({block.width(), block.height()});
    Camera camera{{.viewport = renderer.viewport()}};
    for (int top = 0; top < view.height; top += blockSide) {
        for (int left = 0; left < view.width; left += blockSide) {
            FrameDrawState frame;
            camera.moveTo(view.position() + IntPoint{left, top});
            subject.fill(frame, camera, 0);
            renderer.renderInto(frame, block);
            for (int x = 0; x < std::min(blockSide, view.width - left); ++x)
                columns[x] = cellOf(left + x, view.width, size.width);
            for (int y = 0; y < std::min(blockSide, view.height - top); ++y) {
                Sum* const row = &sums[cellOf(top + y, view.height, size.height) * size.width];
                for (int x = 0; x < std::min(blockSide, view.width - left); ++x) {
                    const Rgba8 pixel = block.at(x, y);
                    Sum& sum = row[columns[x]];
                    sum = {sum.red + pixel.r, sum.green + pixel.g, sum.blue + pixel.b, sum.pixels + 1};
                }
            }
        }
    }
    Image means{size};
    std::ranges::transform(sums, means.pixels().begin(), [](const Sum& sum) {
        const auto mean = [&](std::int64_t total) { return static_cast<std::uint8_t>(total / sum.pixels); };
        return Rgba8{mean(sum.red), mean(sum.green), mean(sum.blue)};
    });
    return means;
}

/// One line of text. It gives a colour code only where the colour changes.
class Line {
public:
    void add(std::string_view character) { bytes_ += character; }
    void add(std::string_view character, Rgba8 ink, Rgba8 paper) {
        setColor("38", ink, ink_);
        setColor("48", paper, paper_);
        add(character);
    }
    void print() {
        bytes_ += ink_ ? "\x1b[0m\n" : "\n";
        std::fputs(bytes_.c_str(), stdout);
    }

private:
    void setColor(std::string_view layer, Rgba8 color, std::optional<Rgba8>& current) {
        if (current != color) bytes_ += text("\x1b[", layer, ";2;", +color.r, ';', +color.g, ';', +color.b, 'm');
        current = color;
    }

    std::string bytes_;
    std::optional<Rgba8> ink_, paper_;
};

void print(const AsciiGrid& grid, Mode mode, bool colored) {
    constexpr std::string_view shades[] = {" ", "░", "▒", "▓", "█"};
    const bool halves = mode == Mode::Blocks && colored;
    for (int row = 0; row < grid.rows; row += halves ? 2 : 1) {
        Line line;
        for (int column = 0; column < grid.columns; ++column) {
            const AsciiCell& cell = grid.at(column, row);
            if (halves) {
                line.add("▀", cell.color, grid.at(column, row + 1).color);
            } else if (mode == Mode::Blocks) {
                line.add(shades[cell.glyph / 2]);
            } else if (colored) {
                line.add(asciiRamp.substr(cell.glyph, 1), cell.color, cell.background());
            } else {
                line.add(asciiRamp.substr(cell.glyph, 1));
            }
        }
        line.print();
    }
}

void ascii(const AsciiSettings& settings) {
    GraphicsDevice device{BackendKind::Cpu};
    Renderer renderer{device};
    const std::unique_ptr<Subject> subject = openSubject(renderer, settings.subject);
    const std::string name = pathText(settings.subject.file);
    const PixelSize size = subject->bounds().size();
    if (size.empty()) fail<FileError>(name, ": the picture has no pixels");
    if (size.area() > mostAsciiPixels)
        fail<FileError>(name, ": a picture of ", size, " is past the limit of ", mostAsciiPixels, " pixels");

    // A character is about twice as tall as it is wide.
    const int columns = settings.columns.value_or(std::min(terminalColumns().value_or(80), mostColumns));
    const std::int64_t lines =
        std::max<std::int64_t>(1, (std::int64_t{size.height} * columns + size.width) / size.width / 2);
    if (lines * columns > mostCharacters) {
        fail<FileError>(name, ": ", lines, " lines are past the limit of ", mostCharacters,
                        " characters; give fewer --columns");
    }
    const bool colored = wantsColor() && settings.mode != Mode::BlackWhite;
    const PixelSize grid{columns, static_cast<int>(settings.mode == Mode::Blocks && colored ? 2 * lines : lines)};
    const Image picture =
        shrunk(renderer, *subject, {std::min(grid.width, size.width), std::min(grid.height, size.height)});
    print(fitAscii(picture, grid), settings.mode, colored);
}

}  // namespace

Command asciiCommand() {
    const auto settings = std::make_shared<AsciiSettings>();
    std::vector<Option> options = subjectOptions(settings->subject);
    options.push_back(
        {.names = "--columns",
         .value = "N",
         .help = "Characters across; the terminal's width if left out, or 80 in a pipe",
         .take = [settings](const std::string& value) { settings->columns = parseInteger(value, 1, mostColumns); }});
    options.push_back({.names = "--mode",
                       .value = "color|blackwhite|blocks",
                       .help = "Coloured glyphs (the default), plain glyphs, or half blocks",
                       .take = [settings](const std::string& value) { settings->mode = parseMode(value); }});
    return {"ascii", "Print a map, a sprite or a picture as text", std::move(options),
            [settings] { ascii(*settings); }};
}

}  // namespace weft::cli
