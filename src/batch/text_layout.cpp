#include "batch/text_layout.h"

#include <bit>
#include <utility>

#include "batch/placing.h"
#include "device/checks.h"

namespace weft::detail {
namespace {

constexpr char32_t zeroWidthSpace = 0x200b;
constexpr int spacesInTab = 4;
constexpr int widestTextOutline = 8;

bool isBreakingSpace(char32_t c) { return c == ' ' || c == '\t' || c == zeroWidthSpace; }

/// Controls, soft hyphens, joiners, variation selectors and the byte-order mark.
bool isInvisible(char32_t c) {
    return c < ' ' || (c >= 0x7f && c < 0xa0) || c == 0xad || (c >= zeroWidthSpace && c <= 0x200f) ||
           (c >= 0xfe00 && c <= 0xfe0f) || c == 0xfeff;
}

/// Kana and Han, which are written with no spaces.
bool breaksBefore(char32_t c) { return c >= 0x3041 && c <= 0x9fff; }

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

std::optional<float> Pen::take(char32_t character) {
    if (character == '\t') {
        const float stop = std::max(1.0F, spacesInTab * font_.advance(' '));
        x_ = (std::floor(x_ / stop) + 1) * stop;
        previous_ = 0;
    }
    if (isInvisible(character)) return std::nullopt;
    if (const char32_t box = character - firstInlineBox; box < boxes_.size()) {
        previous_ = 0;
        return std::exchange(x_, x_ + boxes_[box]);
    }
    const float start = x_ + (previous_ != 0 ? font_.kerning(previous_, character) : 0);
    x_ = start + font_.advance(character);
    previous_ = character;
    return character == ' ' ? std::nullopt : std::optional{start};
}

std::optional<TextLine> LineBreaker::next() {
    if (done_) return std::nullopt;
    const std::string_view all = rest_;
    const auto before = [&](std::string_view rest) { return all.substr(0, all.size() - rest.size()); };
    Pen pen{font_, boxes_};
    // Up to the last character that shows; and up to the last place where the line could break.
    TextLine inked{{}, 0};
    std::optional<TextLine> broken;
    std::string_view afterBreak;
    char32_t previous = 0;

    for (std::string_view rest = all; !rest.empty();) {
        const std::string_view here = rest;
        const char32_t character = takeCharacter(rest);
        if (character == '\n' || character == '\r') {
            rest_ = here.starts_with("\r\n") ? here.substr(2) : rest;
            return TextLine{before(here), pen.x()};
        }
        if (pen.take(character)) {
            const bool wordStarts = isBreakingSpace(previous) || previous == '-' || breaksBefore(character);
            if (wordStarts && !inked.text.empty()) {
                broken = inked;
                afterBreak = here;
            }
            if (wrapWidth_ > 0 && pen.x() > wrapWidth_ && !inked.text.empty()) {
                // A word that is wider than the line by itself is cut where it runs out.
                rest_ = broken ? afterBreak : here;
                return broken.value_or(inked);
            }
            inked = {before(rest), pen.x()};
        }
        // A sign is not a hyphen: "-5" stays whole.
        previous = character == '-' && (previous == 0 || isBreakingSpace(previous)) ? U'+' : character;
    }
    done_ = true;
    return TextLine{all, pen.x()};
}

}  // namespace weft::detail
