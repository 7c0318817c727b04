#include "formats/font/characters.h"

#include <algorithm>
#include <array>

#include "formats/font/line_break_table.inc"

namespace weft::detail {
namespace {

/// Each run's first character, above its class in the low byte.
using ClassRuns = std::array<std::uint32_t, std::size(line_break_table::classes)>;

ClassRuns unpackClassRuns() {
    ClassRuns runs{};
    const std::uint8_t* length = line_break_table::lengths;
    std::uint32_t start = 0;
    for (std::size_t i = 0; i < runs.size(); ++i) {
        runs[i] = start << 8 | static_cast<std::uint32_t>(line_break_table::classes[i]);
        for (int shift = 0, more = 1; more != 0; shift += 7, more = *length++ >> 7) start += (*length & 127U) << shift;
    }
    return runs;
}

}  // namespace

LineBreakClass lineBreakClassOf(char32_t character) {
    // Every 28th Hangul syllable has no final consonant, which would take 800 runs to say.
    if (character >= 0xac00 && character <= 0xd7a3 && (character - 0xac00) % 28 == 0) return LineBreakClass::H2;
    static const ClassRuns runs = unpackClassRuns();
    const std::uint32_t key = static_cast<std::uint32_t>(character) << 8 | 0xff;
    return static_cast<LineBreakClass>(*(std::ranges::upper_bound(runs, key) - 1) & 0xff);
}

bool isInvisible(char32_t c) {
    if (c < 0x34f) return isControl(c) || c == 0xad;
    return c == 0x34f || c == 0x61c || (c >= 0x180b && c <= 0x180f) || (c >= 0x200b && c <= 0x200f) ||
           (c >= 0x2028 && c <= 0x202e) || (c >= 0x2060 && c <= 0x206f) || (c >= 0xfe00 && c <= 0xfe0f) ||
           c == 0xfeff || (c >= 0xe0000 && c <= 0xe0fff);
}

bool isBreakingSpace(char32_t c) {
    return c == ' ' || c == '\t' || (c >= 0x2000 && c <= 0x200b && c != 0x2007) || c == 0x205f || c == 0x3000;
}

bool extendsCharacter(char32_t c) {
    if (c < 0x300) return false;
    using enum LineBreakClass;
    const LineBreakClass kind = lineBreakClassOf(c);
    return kind == CM || kind == ZWJ || kind == EM || kind == JV || kind == JT;
}

}  // namespace weft::detail
