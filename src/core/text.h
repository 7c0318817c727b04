// Messages. `text` stands in for std::format, which costs over a second in each file that uses it.
#pragma once

#include <weft/geometry.h>

#include <concepts>
#include <string>
#include <string_view>

namespace weft::detail {

void appendText(std::string& to, std::string_view part);
void appendText(std::string& to, double number);
/// As 320x180.
void appendText(std::string& to, PixelSize size);
/// As 16x8 at (1, 2).
void appendText(std::string& to, IntRect area);
void appendText(std::string& to, std::integral auto number) {
    if constexpr (std::same_as<decltype(number), char>) {
        to += number;
    } else {
        to += std::to_string(number);
    }
}

/// Joins strings, numbers, sizes and rectangles, whatever the locale.
std::string text(const auto&... parts) {
    std::string joined;
    (appendText(joined, parts), ...);
    return joined;
}

/// Throws an `Exception` whose message is `text(parts...)`.
template <class Exception>
[[noreturn]] void fail(const auto&... parts) {
    throw Exception{text(parts...)};
}

/// `untrusted` with its control characters (C0, DEL and C1) replaced by '?', so that it cannot drive a terminal.
std::string printable(std::string_view untrusted);

/// Compares ASCII letters without their case, whatever the locale.
bool sameIgnoringCase(std::string_view a, std::string_view b);

/// Hands one line to the log handler.
void warn(std::string_view message);

}  // namespace weft::detail
