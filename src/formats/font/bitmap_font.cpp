#include "formats/font/bitmap_font.h"

#include <algorithm>

#include "formats/font/characters.h"

namespace weft::detail {
namespace {

BitmapFont::Glyph hollowBox(const BitmapFont& font) {
    const int height = std::max(3, font.lineHeight * 2 / 3), width = std::max(3, height * 2 / 3);
    GlyphBitmap box{{0, std::max(-height, -font.ascent)}, {width, height}};
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) box.coverage.push_back(x % (width - 1) == 0 || y % (height - 1) == 0 ? 255 : 0);
    }
    return {width + 1, std::move(box)};
}

class BitmapTypeface final : public Typeface {
public:
    explicit BitmapTypeface(BitmapFont font) : font_{std::move(font)} {
        if (!has(BitmapFont::missing)) {
            font_.glyphs.emplace(BitmapFont::missing, has(0xfffd) ? font_.glyphs[0xfffd] : hollowBox(font_));
        }
        font_.glyphs[blank] = {has(' ') ? font_.glyphs[' '].advance : (font_.lineHeight + 2) / 3};
    }

    Metrics metrics() const override {
        const auto colored = [](const auto& entry) { return !entry.second.picture.colors.empty(); };
        return {font_.ascent, font_.lineHeight, 0, std::ranges::any_of(font_.glyphs, colored)};
    }

    bool covers(std::u32string_view letter) const override {
        return letter.front() < BitmapFont::missing && has(letter.front()) &&
               std::ranges::all_of(letter.substr(1), [&](char32_t mark) { return isInvisible(mark) || has(mark); });
    }

    double shape(std::u32string_view text, std::vector<ShapedGlyph>& glyphs) override {
        double x = 0;
        char32_t previous = 0;
        for (std::uint32_t i = 0; i < text.size(); ++i) {
            const char32_t character = text[i];
            if (isInvisible(character)) continue;
            auto found = font_.glyphs.find(character);
            if (found == font_.glyphs.end()) {
                const bool space = isBreakingSpace(character) || character == 0xa0 || character == 0x202f;
                found = font_.glyphs.find(space ? blank : BitmapFont::missing);
            }
            const auto kerned = font_.kerning.find(BitmapFont::pair(previous, character));
            if (previous != 0 && kerned != font_.kerning.end()) x += kerned->second;
            glyphs.push_back({found->first, i, {x, 0}});
            x += found->second.advance;
            previous = character;
        }
        return x;
    }

    GlyphBitmap rasterize(std::uint32_t id, float /*density*/) override { return font_.glyphs.at(id).picture; }

private:
    /// The key of the glyph for any space that the font lacks.
    static constexpr char32_t blank = BitmapFont::missing + 1;

    bool has(char32_t character) const { return font_.glyphs.contains(character); }

    BitmapFont font_;
};

}  // namespace

std::unique_ptr<Typeface> bitmapTypeface(BitmapFont font) { return std::make_unique<BitmapTypeface>(std::move(font)); }

}  // namespace weft::detail
