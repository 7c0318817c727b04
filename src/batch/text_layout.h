// Breaks text into lines of shaped glyphs. A paragraph is shaped whole to learn roughly where its lines end, and then
// each line by itself, so that no ligature or kerning reaches over a break.
#pragma once

#include <weft/font.h>

#include "batch/face_stack.h"

namespace weft::detail {

/// Throws std::invalid_argument for options that are not finite or not known.
void checkTextOptions(const TextOptions& options);

/// The widths of things that stand among letters, such as icons. The character `firstInlineBox + i` stands for the
/// i-th, and becomes the glyph `i` of `inlineBoxFace`.
using InlineBoxes = std::span<const float>;
/// The last plane of private use.
inline constexpr char32_t firstInlineBox = 0x100000;
inline constexpr int inlineBoxFace = -1;

struct TextLine {
    /// Without its line end, or the spaces at which it was wrapped.
    std::string_view text;
    float width;
    std::size_t firstGlyph, endGlyph;
};

/// What a Font is. It keeps its lists from one text to the next, so it allocates nothing once it is warm.
class Typesetter {
public:
    explicit Typesetter(FaceStack faces) : faces_{std::move(faces)} {}

    const FaceStack& faces() const { return faces_; }

    /// The lines last until the next call. A `wrapWidth` of 0 breaks only at line ends.
    std::span<const TextLine> set(std::string_view utf8, float wrapWidth, InlineBoxes boxes = {});
    /// All but the spaces, placed from the left end of the line's baseline.
    std::span<const ShapedGlyph> glyphsOf(const TextLine& line) const {
        return std::span{glyphs_}.subspan(line.firstGlyph, line.endGlyph - line.firstGlyph);
    }

private:
    /// The place before a character.
    struct Gap {
        /// Roughly, were its paragraph one line.
        double x = 0;
        /// Whether a line may start here; and whether it can, in a word that is too long.
        bool breaks = false, cuts = false;
    };

    // These count in characters of `text_`.
    void setParagraph(std::size_t start, std::size_t end);
    /// Fills `gaps_` for the paragraph that was just shaped.
    void survey(std::size_t start, std::size_t end, float width);
    /// Keeps the longest line that fits, and returns where the next starts.
    std::size_t setLine(std::size_t start, std::size_t end);
    /// Keeps the line from `start` to `next` if it fits in `room`. Its paragraph stops at `end`.
    bool tryLine(std::size_t start, std::size_t next, std::size_t end, float room);
    /// Replaces the glyphs after the last kept line, and returns their width.
    float shapeLine(std::size_t start, std::size_t end, bool withTabs = true);
    void keepLine(std::size_t start, std::size_t end, float width);
    std::size_t keptGlyphs() const { return lines_.empty() ? 0 : lines_.back().endGlyph; }

    FaceStack faces_;
    std::string_view utf8_;
    float wrapWidth_ = 0;
    InlineBoxes boxes_;
    std::u32string text_;
    /// Where in `utf8_` each character starts, and then its size.
    std::vector<std::size_t> offsets_;
    std::vector<Gap> gaps_;
    std::vector<ShapedGlyph> glyphs_;
    std::vector<TextLine> lines_;
};

/// For one face, which `source` gives as GlyphCache takes it.
std::shared_ptr<Typesetter> typesetterOf(const std::weak_ptr<DeviceCore>& core, auto source) {
    return std::make_shared<Typesetter>(FaceStack{std::make_shared<GlyphCache>(core, std::move(source))});
}
std::shared_ptr<Typesetter> builtInTypesetter(const std::weak_ptr<DeviceCore>& core);

/// A whole number, so that aligning never blurs text that was on the pixel grid.
inline double indentOf(const TextLine& line, const TextOptions& options) {
    return std::floor((options.wrapWidth - line.width) * static_cast<int>(options.align) / 2);
}

}  // namespace weft::detail
