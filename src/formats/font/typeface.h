// A font at one size, as plain data: how far each character advances, and its picture.
#pragma once

#include <weft/geometry.h>

#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

namespace weft::detail {

struct GlyphBitmap {
    /// From the pen, which is on the baseline, to the top left.
    IntPoint offset{};
    PixelSize size{};
    /// Row-major, from 0 to 255.
    std::vector<std::uint8_t> coverage{};
};

/// Lengths are in pixels at the size that it was opened at. A character that it lacks is a box.
class Typeface {
public:
    struct Metrics {
        int ascent = 0;
        int lineHeight = 0;
        /// The em, if the glyphs can be rasterised at other sizes; 0 for a crisp font.
        float scalableSize = 0;
    };

    virtual ~Typeface() = default;

    virtual Metrics metrics() const = 0;
    virtual bool has(char32_t character) const = 0;
    virtual float advance(char32_t character) = 0;
    virtual float kerning(char32_t /*left*/, char32_t /*right*/) { return 0; }
    /// `density` is bitmap pixels to a pixel, and is 1 for a crisp font.
    virtual GlyphBitmap rasterize(char32_t character, float density) = 0;
};

std::unique_ptr<Typeface> pixelTypeface();
/// Through FreeType. Throws FileError, whose message starts with `name`.
std::unique_ptr<Typeface> openTypeface(std::vector<std::uint8_t> bytes, std::string_view name, float size,
                                       bool antialias);

}  // namespace weft::detail
