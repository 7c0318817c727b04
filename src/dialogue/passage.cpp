#include "dialogue/passage.h"

#include "device/art_store.h"
#include "effects/kinds.h"

namespace weft::detail {
namespace {

constexpr char32_t unknownCharacter = 0xfffd;
constexpr int mostIcons = 0x10000;

void checkSpan(const StyledText::Span& span) {
    checkRange("a span's wave", span.wave, 0, 1000);
    checkRange("a span's shake", span.shake, 0, 1000);
    checkRange("a span's speed", span.speed, 0.001, 1000);
    checkRange("a span's pause", span.pause, 0, 3600);
}

}  // namespace

Passage::Passage(GlyphCache& font, const std::vector<StyledText::Span>& spans, double charactersPerSecond) {
    const bool typed = charactersPerSecond > 0;
    int count = 0;
    for (const StyledText::Span& span : spans) {
        checkSpan(span);
        if (typed) length_ += span.pause;
        const auto add = [&](char32_t character) {
            appendCharacter(text_, character);
            Pen pen{font, iconWidths_};
            const bool shows = pen.take(character).has_value();
            if (pen.x() > 0) {
                ++count;
                if (typed) length_ += 1 / (charactersPerSecond * span.speed);
            }
            if (!shows) return;
            letters_.push_back({character, span.color, static_cast<float>(span.wave), static_cast<float>(span.shake),
                                count - 1, length_});
        };
        if (span.icon) add(addIcon(font, *span.icon));
        for (std::string_view rest = span.text; !rest.empty();) {
            const char32_t character = takeCharacter(rest);
            // Or a player's text could call up icons.
            add(character < firstInlineBox ? character : unknownCharacter);
        }
    }
}

char32_t Passage::addIcon(GlyphCache& font, StyledText::Icon icon) {
    checkRange("the number of icons in a text", static_cast<double>(icons_.size() + 1), 0, mostIcons);
    const PixelSize size = font.liveCore()->art().patch(icon.atlas, icon.palette, icon.source).size();
    icon.source = IntRect::of(size).moved(icon.source.position());
    icons_.push_back(icon);
    // With the gap that a glyph has built in.
    iconWidths_.push_back(static_cast<float>(size.width + 1));
    return firstInlineBox + static_cast<char32_t>(icons_.size() - 1);
}

int Passage::placeLine(GlyphCache& font, const TextLine& line, Point corner, std::size_t& next) {
    const std::size_t first = next;
    const Typeface::Metrics& metrics = font.metrics();
    int height = metrics.lineHeight;
    Pen pen{font, iconWidths_};
    for (std::string_view rest = line.text; !rest.empty();) {
        const char32_t character = takeCharacter(rest);
        if (const std::optional<float> x = pen.take(character)) letters_[next++].pen.x = corner.x + *x;
        if (const StyledText::Icon* icon = iconOf(character)) height = std::max(height, icon->source.height);
    }
    for (Letter& letter : std::span{letters_}.subspan(first, next - first)) {
        const StyledText::Icon* icon = iconOf(letter.character);
        const int down =
            icon != nullptr ? (height - icon->source.height) / 2 : (height - metrics.lineHeight) / 2 + metrics.ascent;
        letter.pen.y = corner.y + down;
    }
    return height;
}

void Passage::layOut(GlyphCache& font, const TextOptions& options, int linesPerPage) {
    pages_.clear();
    Page page;
    int lines = 0;
    LineBreaker breaker{font, text_, options.wrapWidth, iconWidths_};
    while (const std::optional<TextLine> line = breaker.next()) {
        if (lines > 0 && lines == linesPerPage) {
            // A page of blank lines, as a file's last line end can make, is left out.
            if (page.end > page.first) pages_.push_back(page);
            page = {page.end, page.end};
            lines = 0;
        }
        const float top = lines++ > 0 ? page.size.y + options.lineSpacing : 0;
        const int height = placeLine(font, *line, {indentOf(*line, options), top}, page.end);
        page.size = {std::max(page.size.x, line->width), top + static_cast<float>(height)};
    }
    if (page.end > page.first || pages_.empty()) pages_.push_back(page);
}

}  // namespace weft::detail
