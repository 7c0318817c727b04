// Breaks text into lines and places its characters, with no allocation.
#pragma once

#include <weft/font.h>

#include "batch/glyph_cache.h"
#include "core/utf8.h"

namespace weft::detail {

/// Throws std::invalid_argument for options that are not finite or not known.
void checkTextOptions(const TextOptions& options);

/// The widths of things that stand among letters, such as icons. The character `firstInlineBox + i` stands for the
/// i-th.
using InlineBoxes = std::span<const float>;
/// The last plane of private use.
inline constexpr char32_t firstInlineBox = 0x100000;

/// Walks along one line.
class Pen {
public:
    explicit Pen(GlyphCache& font, InlineBoxes boxes = {}) : font_{font}, boxes_{boxes} {}

    /// Moves past `character`, and returns where it is drawn; nothing if it is blank.
    std::optional<float> take(char32_t character);
    float x() const { return x_; }

private:
    GlyphCache& font_;
    InlineBoxes boxes_;
    float x_ = 0;
    char32_t previous_ = 0;
};

struct TextLine {
    /// Without its line end, or the spaces at which it was wrapped.
    std::string_view text;
    float width;
};

class LineBreaker {
public:
    /// A `wrapWidth` of 0 breaks only at line ends.
    LineBreaker(GlyphCache& font, std::string_view utf8, float wrapWidth, InlineBoxes boxes = {})
        : font_{font}, boxes_{boxes}, rest_{utf8}, wrapWidth_{wrapWidth}, done_{utf8.empty()} {}

    std::optional<TextLine> next();

private:
    GlyphCache& font_;
    InlineBoxes boxes_;
    std::string_view rest_;
    float wrapWidth_;
    bool done_;
};

/// A whole number, so that aligning never blurs text that was on the pixel grid.
inline double indentOf(const TextLine& line, const TextOptions& options) {
    return std::floor((options.wrapWidth - line.width) * static_cast<int>(options.align) / 2);
}

/// Calls `visit(character, pen)` for each character that shows. `pen` is on the baseline, in the font's pixels.
void layOutText(GlyphCache& font, std::string_view utf8, const TextOptions& options, auto visit) {
    LineBreaker breaker{font, utf8, options.wrapWidth};
    double baseline = font.metrics().ascent;
    while (const std::optional<TextLine> line = breaker.next()) {
        const double indent = indentOf(*line, options);
        Pen pen{font};
        for (std::string_view rest = line->text; !rest.empty();) {
            const char32_t character = takeCharacter(rest);
            if (const std::optional<float> x = pen.take(character)) visit(character, Point{indent + *x, baseline});
        }
        baseline += font.metrics().lineHeight + double{options.lineSpacing};
    }
}

}  // namespace weft::detail
