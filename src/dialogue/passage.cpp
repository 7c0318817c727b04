#include "dialogue/passage.h"

#include "core/utf8.h"
#include "device/art_store.h"
#include "effects/kinds.h"
#include "formats/font/characters.h"

namespace weft::detail {
namespace {

constexpr char32_t unknownCharacter = 0xfffd;
constexpr char32_t nonJoiner = 0x200c;
constexpr int mostIcons = 0x10000;

void checkSpan(const StyledText::Span& span) {
    checkRange("a span's wave", span.wave, 0, 1000);
    checkRange("a span's shake", span.shake, 0, 1000);
    checkRange("a span's speed", span.speed, 0.001, 1000);
    checkRange("a span's pause", span.pause, 0, 3600);
}

bool isLatinLetter(char32_t c) { return c < 0x250 && lineBreakClassOf(c) == LineBreakClass::AL; }

}  // namespace

Passage::Passage(const FaceStack& font, const std::vector<StyledText::Span>& spans, double charactersPerSecond) {
    const bool typed = charactersPerSecond > 0;
    int count = 0;
    char32_t previous = 0;
    for (const StyledText::Span& span : spans) {
        checkSpan(span);
        if (typed) length_ += span.pause;
        const auto wave = static_cast<float>(span.wave), shake = static_cast<float>(span.shake);
        const auto add = [&](char32_t character) {
            appendCharacter(text_, character);
            if (character == '\t' || !(isInvisible(character) || extendsCharacter(character))) {
                ++count;
                if (typed) length_ += 1 / (charactersPerSecond * span.speed);
            }
            looks_.push_back({span.color, wave, shake, count - 1, length_});
            previous = character;
        };
        if (span.icon) add(addIcon(font, *span.icon));
        std::string_view rest = span.text;
        if (std::string_view ahead = rest;
            !ahead.empty() && isLatinLetter(previous) && isLatinLetter(takeCharacter(ahead))) {
            // One ligature cannot have two looks. This parts it, and keeps the kerning.
            const Look& last = looks_.back();
            if (last.color != span.color || last.wave != wave || last.shake != shake || span.pause > 0) add(nonJoiner);
        }
        while (!rest.empty()) {
            const char32_t character = takeCharacter(rest);
            // Or a player's text could call up icons.
            add(character < firstInlineBox ? character : unknownCharacter);
        }
    }
}

char32_t Passage::addIcon(const FaceStack& font, StyledText::Icon icon) {
    checkRange("the number of icons in a text", static_cast<double>(icons_.size() + 1), 0, mostIcons);
    const PixelSize size = font.liveCore()->art().patch(icon.atlas, icon.palette, icon.source).size();
    icon.source = IntRect::of(size).moved(icon.source.position());
    icons_.push_back(icon);
    // With the gap that a glyph has built in.
    iconWidths_.push_back(static_cast<float>(size.width + 1));
    return firstInlineBox + static_cast<char32_t>(icons_.size() - 1);
}

int Passage::placeLine(const Typesetter& setter, const TextLine& line, Point corner) {
    const Typeface::Metrics metrics = setter.faces().metrics();
    int height = metrics.lineHeight;
    for (const ShapedGlyph& glyph : setter.glyphsOf(line)) {
        if (const StyledText::Icon* icon = iconOf(glyph)) height = std::max(height, icon->source.height);
    }
    for (const ShapedGlyph& glyph : setter.glyphsOf(line)) {
        const StyledText::Icon* icon = iconOf(glyph);
        const int down =
            icon != nullptr ? (height - icon->source.height) / 2 : (height - metrics.lineHeight) / 2 + metrics.ascent;
        letters_.push_back({looks_[glyph.character], glyph, corner + glyph.pen + Point{0, down}});
    }
    return height;
}

void Passage::layOut(Typesetter& setter, const TextOptions& options, int linesPerPage) {
    pages_.clear();
    letters_.clear();
    Page page;
    int lines = 0;
    for (const TextLine& line : setter.set(text_, options.wrapWidth, iconWidths_)) {
        if (lines > 0 && lines == linesPerPage) {
            // A page of blank lines, as a file's last line end can make, is left out.
            if (page.end > page.first) pages_.push_back(page);
            page = {page.end, page.end};
            lines = 0;
        }
        const float top = lines++ > 0 ? page.size.y + options.lineSpacing : 0;
        const int height = placeLine(setter, line, {indentOf(line, options), top});
        page.end = letters_.size();
        page.size = {std::max(page.size.x, line.width), top + static_cast<float>(height)};
    }
    if (page.end > page.first || pages_.empty()) pages_.push_back(page);
}

}  // namespace weft::detail
