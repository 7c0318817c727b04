// Spans as a list of letters, each with its place on a page and its moment on the typewriter's clock. The moments do
// not depend on the layout, and the places do not depend on the clock.
#pragma once

#include <weft/styled_text.h>

#include "batch/text_layout.h"

namespace weft::detail {

class Passage {
public:
    /// How a character looks, and when it comes.
    struct Look {
        std::optional<Rgba8> color{};
        float wave = 0, shake = 0;
        /// How many characters come before it. An accent counts with the letter that it sits on.
        int place = 0;
        /// In seconds.
        double typedAt = 0;
    };
    /// A glyph or an icon, with the look of the first character that it stands for.
    struct Letter : Look {
        ShapedGlyph glyph{};
        /// A glyph's place on its baseline, or an icon's top left, on its page.
        Point pen{};
    };
    struct Page {
        /// Its letters.
        std::size_t first = 0, end = 0;
        Vec2 size{};
    };

    /// Throws std::invalid_argument for anything wrong in a span.
    Passage(const FaceStack& font, const std::vector<StyledText::Span>& spans, double charactersPerSecond);

    void layOut(Typesetter& setter, const TextOptions& options, int linesPerPage);

    /// At least one, once it has been laid out.
    const std::vector<Page>& pages() const { return pages_; }
    std::span<const Letter> lettersOf(const Page& page) const {
        return std::span{letters_}.subspan(page.first, page.end - page.first);
    }
    /// Which character it starts with, in every layout.
    std::uint32_t startOf(const Page& page) const { return page.first > 0 ? letters_[page.first].glyph.character : 0; }
    /// When its typing ends.
    double endOf(const Page& page) const {
        return page.end < letters_.size() ? letters_[page.end - 1].typedAt : length_;
    }
    /// Null for a glyph.
    const StyledText::Icon* iconOf(const ShapedGlyph& glyph) const {
        return glyph.face == inlineBoxFace ? &icons_[glyph.id] : nullptr;
    }

private:
    /// Returns the character that stands for it.
    char32_t addIcon(const FaceStack& font, StyledText::Icon icon);
    /// Adds the line's letters, and returns its height.
    int placeLine(const Typesetter& setter, const TextLine& line, Point corner);

    /// All the spans, as valid UTF-8 with an inline box for each icon.
    std::string text_;
    /// One for each of its characters.
    std::vector<Look> looks_;
    std::vector<StyledText::Icon> icons_;
    std::vector<float> iconWidths_;
    std::vector<Letter> letters_;
    std::vector<Page> pages_;
    /// In seconds, with any pause at the end.
    double length_ = 0;
};

}  // namespace weft::detail
