#pragma once

#include <string>
#include <string_view>

namespace weft::detail {

/// Removes and returns the first character of `utf8`, which must not be empty. What is not valid gives U+FFFD.
char32_t takeCharacter(std::string_view& utf8);
/// A number that is no character is added as U+FFFD.
void appendCharacter(std::string& utf8, char32_t character);

}  // namespace weft::detail
