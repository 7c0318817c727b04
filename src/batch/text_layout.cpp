#include "batch/text_layout.h"

#include <utility>

#include "batch/placing.h"
#include "core/utf8.h"
#include "device/checks.h"
#include "formats/font/characters.h"
#include "formats/font/line_breaks.h"

namespace weft::detail {
namespace {

constexpr char32_t softHyphen = 0xad;
constexpr int spacesInTab = 4;
constexpr int widestTextOutline = 8;

bool leavesInk(char32_t c) { return !isBreakingSpace(c) && !isInvisible(c); }

}  // namespace

void checkTextOptions(const TextOptions& options) {
    checkKnown(options.align, TextAlign::Right, "TextAlign");
    checkFinite("the text's position", options.position.x, options.position.y);
    checkFinite("the text's origin", options.origin.x, options.origin.y);
    checkFinite("the text's scale", options.scale);
    checkFinite("the text's rotation", options.rotation);
    checkFinite("the text's depth", options.depth);
    checkFinite("the text's line spacing", options.lineSpacing);
    checkFinite("the text's wrap width", options.wrapWidth);
    if (options.wrapWidth < 0) fail<std::invalid_argument>("a wrap width cannot be ", options.wrapWidth);
    if (options.outlineWidth < 1 || options.outlineWidth > widestTextOutline) {
        fail<std::invalid_argument>("a text outline is from 1 to ", widestTextOutline, " wide, not ",
                                    options.outlineWidth);
    }
}

std::shared_ptr<Typesetter> builtInTypesetter(const std::weak_ptr<DeviceCore>& core) {
    return typesetterOf(core, pixelTypeface());
}

std::span<const TextLine> Typesetter::set(std::string_view utf8, float wrapWidth, InlineBoxes boxes) {
    utf8_ = utf8;
    wrapWidth_ = wrapWidth;
    boxes_ = boxes;
    text_.clear();
    offsets_.clear();
    glyphs_.clear();
    lines_.clear();
    if (utf8.empty()) return {};
    for (std::string_view rest = utf8; !rest.empty();) {
        offsets_.push_back(utf8.size() - rest.size());
        text_.push_back(takeCharacter(rest));
    }
    offsets_.push_back(utf8.size());

    for (std::size_t start = 0, end = 0; end < text_.size(); start = end + 1) {
        if (start > 0 && text_[end] == '\r' && text_[start] == '\n') ++start;
        for (end = start; end < text_.size() && !endsLine(text_[end]);) ++end;
        setParagraph(start, end);
    }
    return lines_;
}

void Typesetter::setParagraph(std::size_t start, std::size_t end) {
    const float width = shapeLine(start, end);
    if (wrapWidth_ == 0 || width <= wrapWidth_) return keepLine(start, end, width);
    survey(start, end, width);
    while (start < end) start = setLine(start, end);
}

float Typesetter::shapeLine(std::size_t start, std::size_t end, bool withTabs) {
    const std::size_t kept = keptGlyphs();
    glyphs_.resize(kept);
    const auto isBox = [&](char32_t c) { return c - firstInlineBox < boxes_.size(); };
    double x = 0;
    for (std::size_t at = start; at < end; ++at) {
        const std::size_t first = at;
        while (at < end && text_[at] != '\t' && !isBox(text_[at])) ++at;
        x = faces_.shape(std::u32string_view{text_}.substr(0, at), first, x, glyphs_);
        if (at == end) break;
        if (isBox(text_[at])) {
            const std::uint32_t box = text_[at] - firstInlineBox;
            glyphs_.push_back({box, static_cast<std::uint32_t>(at), {x, 0}, inlineBoxFace});
            x += boxes_[box];
        } else if (withTabs) {
            const std::size_t count = glyphs_.size();
            const double stop = std::max(1.0, spacesInTab * faces_.shape(U" ", 0, 0, glyphs_));
            glyphs_.resize(count);
            x = (std::floor(x / stop) + 1) * stop;
        }
    }
    return static_cast<float>(x);
}

void Typesetter::keepLine(std::size_t start, std::size_t end, float width) {
    const std::size_t first = keptGlyphs();
    const auto isSpace = [&](const ShapedGlyph& glyph) { return isBreakingSpace(text_[glyph.character]); };
    glyphs_.erase(std::remove_if(glyphs_.begin() + static_cast<std::ptrdiff_t>(first), glyphs_.end(), isSpace),
                  glyphs_.end());
    lines_.push_back({utf8_.substr(offsets_[start], offsets_[end] - offsets_[start]), width, first, glyphs_.size()});
}

void Typesetter::survey(std::size_t start, std::size_t end, float width) {
    const std::u32string_view paragraph = std::u32string_view{text_}.substr(start, end - start);
    // A tab's width depends on where its line starts, so it counts for nothing here.
    if (paragraph.find('\t') != paragraph.npos) width = shapeLine(start, end, false);
    gaps_.resize(text_.size() + 1);
    for (std::size_t at = start; at <= end; ++at) gaps_[at] = {.x = width};
    for (const ShapedGlyph& glyph : std::span{glyphs_}.subspan(keptGlyphs())) {
        const char32_t character = text_[glyph.character];
        if (extendsCharacter(character) || (glyph.character > start && text_[glyph.character - 1] == joiner)) continue;
        Gap& gap = gaps_[glyph.character];
        gap = {.x = std::min(gap.x, glyph.pen.x), .cuts = leavesInk(character)};
    }
    for (std::size_t at = end; at > start; --at) gaps_[at - 1].x = std::min(gaps_[at - 1].x, gaps_[at].x);

    LineBreakFinder finder{paragraph};
    bool allowed = false;
    for (std::size_t i = 0; i < paragraph.size(); ++i) {
        // A hyphen that starts a word is a sign or a bullet, and stays with it.
        const bool afterSign = i > 0 && paragraph[i - 1] == '-' && (i == 1 || isBreakingSpace(paragraph[i - 2]));
        allowed |= finder.mayBreakBeforeNext() && !afterSign;
        if (leavesInk(paragraph[i])) gaps_[start + i].breaks = std::exchange(allowed, false);
    }
}

std::size_t Typesetter::setLine(std::size_t start, std::size_t end) {
    std::size_t firstInk = start;
    while (firstInk < end && !leavesInk(text_[firstInk])) ++firstInk;
    // Kerning and ligatures change where a line ends, so the survey is trusted only to within half a line's height.
    const double reach = gaps_[start].x + wrapWidth_ + faces_.metrics().lineHeight / 2.0;
    const std::size_t least = std::min(firstInk + 1, end);
    std::size_t most = least;
    while (most < end && (!leavesInk(text_[most]) || gaps_[most + 1].x <= reach)) ++most;

    // A word that is wider than the line by itself is cut where it runs out.
    for (const auto permits : {&Gap::breaks, &Gap::cuts}) {
        double tooFar = std::numeric_limits<double>::infinity();
        for (std::size_t next = most; next > firstInk; --next) {
            if ((next < end && !(gaps_[next].*permits)) || gaps_[next].x >= tooFar) continue;
            if (tryLine(start, next, end, wrapWidth_)) return next;
            tooFar = gaps_[next].x;
        }
    }
    std::size_t next = least;
    while (next < end && !gaps_[next].cuts) ++next;
    tryLine(start, next, end, std::numeric_limits<float>::infinity());
    return next;
}

bool Typesetter::tryLine(std::size_t start, std::size_t next, std::size_t end, float room) {
    std::size_t last = next;
    while (last > start && isBreakingSpace(text_[last - 1])) --last;
    const bool hyphenated = next < end && text_[next - 1] == softHyphen && faces_.has('-');
    if (hyphenated) text_[next - 1] = '-';
    float width = shapeLine(start, last);
    if (hyphenated) text_[next - 1] = softHyphen;
    if (width > room) return false;
    // A paragraph keeps the spaces at its end, though they never make it wrap.
    if (next == end && last < end) width = shapeLine(start, end);
    keepLine(start, next == end ? end : last, width);
    return true;
}

}  // namespace weft::detail
