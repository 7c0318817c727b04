// What layout needs to know of a character, from Unicode 15.0.
#pragma once

#include <cstdint>

namespace weft::detail {

/// The classes of Unicode's line breaking algorithm, UAX #14, once its rule LB1 has resolved them. `WideOP` is an East
/// Asian `OP`, and `In` is `IN`, which Windows has as a macro.
enum class LineBreakClass : std::uint8_t {
    // clang-format off
    AL, B2, BA, BB, BK, CB, CL, CM, CP, CR, EB, EM, EX, GL, H2, H3, HL, HY, ID, In,
    IS, JL, JT, JV, LF, NS, NU, OP, WideOP, PO, PR, QU, RI, SP, SY, WJ, ZW, ZWJ,
    // clang-format on
};

LineBreakClass lineBreakClassOf(char32_t character);

inline constexpr char32_t joiner = 0x200d;

constexpr bool endsLine(char32_t c) { return (c >= '\n' && c <= '\r') || c == 0x85 || c == 0x2028 || c == 0x2029; }
constexpr bool isControl(char32_t c) { return c < ' ' || (c >= 0x7f && c < 0xa0); }
/// Controls, soft hyphens, joiners, direction marks, variation selectors, tags and the byte-order mark.
bool isInvisible(char32_t c);
/// A tab, or a space of any width that a line can end at.
bool isBreakingSpace(char32_t c);
/// Whether it is part of the character before it, as an accent is.
bool extendsCharacter(char32_t c);

}  // namespace weft::detail
