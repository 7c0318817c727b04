// Spans as a list of letters, each with its place on a page and its moment on the typewriter's clock. The moments do
// not depend on the layout, and the places do not depend on the clock.
#pragma once

#include <weft/styled_text.h>

#include "batch/text_layout.h"

namespace weft::detail {

class Passage {
public:
    /// A glyph or an icon.
    struct Letter {
        char32_t character = 0;
        std::optional<Rgba8> color{};
        float wave = 0, shake = 0;
        /// How many characters come before it. An accent counts with the letter that it sits on.
        int place = 0;
        /// In seconds.
        double typedAt = 0;
        /// A glyph's place on its baseline, or an icon's top left, on its page.
        Point pen{};
    };
    struct Page {
        /// Its letters.
        std::size_t first = 0, end = 0;
        Vec2 size{};
    };

    /// Throws std::invalid_argument for anything wrong in a span.
    Passage(GlyphCache& font, const std::vector<StyledText::Span>& spans, double charactersPerSecond);

    void layOut(GlyphCache& font, const TextOptions& options, int linesPerPage);

    /// At least one, once it has been laid out.
    const std::vector<Page>& pages() const { return pages_; }
    std::span<const Letter> lettersOf(const Page& page) const {
        return std::span{letters_}.subspan(page.first, page.end - page.first);
    }
    /// When its typing ends.
    double endOf(const Page& page) const {
        return page.end < letters_.size() ? letters_[page.end - 1].typedAt : length_;
    }
    /// Null for a glyph.
    const StyledText::Icon* iconOf(char32_t character) const {
        return character >= firstInlineBox ? &icons_[character - firstInlineBox] : nullptr;
    }

private:
    /// Returns the character that stands for it.
    char32_t addIcon(GlyphCache& font, StyledText::Icon icon);
    /// Places the letters from `next` on that the line holds, and moves `next` past them. Returns the line's height.
    int placeLine(GlyphCache& font, const TextLine& line, Point corner, std::size_t& next);

    /// All the spans, as valid UTF-8 with an inline box for each icon.
    std::string text_;
    std::vector<StyledText::Icon> icons_;
    std::vector<float> iconWidths_;
    std::vector<Letter> letters_;
    std::vector<Page> pages_;
    /// In seconds, with any pause at the end.
    double length_ = 0;
};

}  // namespace weft::detail
