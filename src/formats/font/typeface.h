// A font at one size, as plain data: the glyphs that a run of text becomes, and their pictures.
#pragma once

#include <weft/color.h>
#include <weft/file_source.h>
#include <weft/geometry.h>
#include <weft/limits.h>

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

namespace weft::detail {

/// Pixels along a side of a glyph.
inline constexpr int largestGlyph = limits::textureSize / 4;

struct GlyphBitmap {
    /// From the pen, which is on the baseline, to the top left.
    IntPoint offset{};
    PixelSize size{};
    /// Row-major, from 0 to 255.
    std::vector<std::uint8_t> coverage{};
    /// The same pixels with straight alpha; empty if they are all white.
    std::vector<Rgba8> colors{};
};

struct ShapedGlyph {
    /// The typeface's own number for it, below 2^24.
    std::uint32_t id = 0;
    /// The index of the first character that it stands for. It never falls from one glyph to the next.
    std::uint32_t character = 0;
    Point pen{};
    /// Which of a font's typefaces it is from.
    int face = 0;
};

/// Lengths are in pixels at the size that it was opened at. A character that it lacks is a box.
class Typeface {
public:
    struct Metrics {
        int ascent = 0;
        int lineHeight = 0;
        /// The em, if the glyphs can be rasterised at other sizes; 0 for a crisp font.
        float scalableSize = 0;
        /// Whether any glyph has colours of its own.
        bool colored = false;
    };

    virtual ~Typeface() = default;

    virtual Metrics metrics() const = 0;
    /// Whether it can show a character together with the marks that follow it in `letter`.
    virtual bool covers(std::u32string_view letter) const = 0;
    /// Appends the glyphs of `text`, left to right from (0, 0), and returns their width.
    virtual double shape(std::u32string_view text, std::vector<ShapedGlyph>& glyphs) = 0;
    /// `density` is bitmap pixels to a pixel, and is 1 for a crisp font. Throws FileError for a damaged glyph.
    virtual GlyphBitmap rasterize(std::uint32_t id, float density) = 0;
};

struct OpenedTypeface {
    std::unique_ptr<Typeface> typeface{};
    /// All that it was read from.
    std::vector<std::filesystem::path> files{};
};

std::unique_ptr<Typeface> pixelTypeface();
/// Through FreeType and HarfBuzz. Throws FileError, whose message starts with `name`.
std::unique_ptr<Typeface> openOutlineTypeface(std::vector<std::uint8_t> bytes, std::string_view name, float size,
                                              bool antialias);

/// Whether it starts as a BMFont or a BDF file does.
bool isBitmapFont(std::span<const std::uint8_t> bytes);
/// `bytes` are those of `path`, and `files` gives the pages that they name. Throws FileError.
OpenedTypeface openBitmapTypeface(std::span<const std::uint8_t> bytes, const std::filesystem::path& path,
                                  const FileSource& files);

}  // namespace weft::detail
