// Where a line may end: Unicode 15.0's UAX #14, with numbers kept whole as in its example 7.
#pragma once

#include <string_view>

#include "formats/font/characters.h"

namespace weft::detail {

class LineBreakFinder {
public:
    explicit LineBreakFinder(std::u32string_view text) : rest_{text} {}

    /// Moves past one character, of which there must be one left. No line breaks before the first.
    bool mayBreakBeforeNext();

private:
    enum class Number : std::uint8_t { Outside, Inside, Closed };

    bool mayBreakBefore(LineBreakClass next, bool afterJoiner) const;
    /// The rules for two characters that have no space between them.
    bool holdsTogether(LineBreakClass next) const;
    bool digitFollows() const;

    std::u32string_view rest_;
    bool started_ = false;
    bool afterJoiner_ = false;
    /// These three pass over marks.
    LineBreakClass last_ = LineBreakClass::BK, secondLast_ = last_, lastButSpaces_ = last_;
    Number number_ = Number::Outside;
    bool halfFlag_ = false;
};

}  // namespace weft::detail
