// A font of ready-made pictures, one for each character: what the built-in font, BMFont and BDF all become.
#pragma once

#include <unordered_map>

#include "formats/font/typeface.h"

namespace weft::detail {

struct BitmapFont {
    struct Glyph {
        int advance = 0;
        GlyphBitmap picture{};
    };

    /// The key of the glyph for what the font lacks. Without one, that is U+FFFD or else a box.
    static constexpr char32_t missing = 0x110000;
    static constexpr std::uint64_t pair(char32_t left, char32_t right) { return std::uint64_t{left} << 32 | right; }

    int ascent = 0;
    int lineHeight = 0;
    std::unordered_map<char32_t, Glyph> glyphs{};
    /// By `pair`.
    std::unordered_map<std::uint64_t, int> kerning{};
};

std::unique_ptr<Typeface> bitmapTypeface(BitmapFont font);

}  // namespace weft::detail
