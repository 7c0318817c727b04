// Messages. `text` stands in for std::format, which costs over a second in each file that uses it.
#pragma once

#include <weft/geometry.h>

#include <concepts>
#include <initializer_list>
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

/// Points at one part of a message. Parts are joined out of line, so that each of the many messages costs little code.
struct TextPart {
    explicit TextPart(const char* part)
        : value{part}, append{[](std::string& to, const void* from) { to += static_cast<const char*>(from); }} {}
    template <class Part>
    explicit TextPart(const Part& part)
        : value{&part},
          append{[](std::string& to, const void* from) { appendText(to, *static_cast<const Part*>(from)); }} {}

    const void* value;
    void (*append)(std::string& to, const void* from);
};

std::string joinText(std::initializer_list<TextPart> parts);

/// Joins strings, numbers, sizes and rectangles, whatever the locale.
std::string text(const auto&... parts) { return joinText({TextPart{parts}...}); }

template <class Exception>
[[noreturn]] void failWith(std::initializer_list<TextPart> parts) {
    throw Exception{joinText(parts)};
}

/// Throws an `Exception` whose message is `text(parts...)`.
template <class Exception>
[[noreturn]] void fail(const auto&... parts) {
    failWith<Exception>({TextPart{parts}...});
}

/// `untrusted` with its control characters (C0, DEL and C1) replaced by '?', so that it cannot drive a terminal.
std::string printable(std::string_view untrusted);

/// Compares ASCII letters without their case, whatever the locale.
bool sameIgnoringCase(std::string_view a, std::string_view b);

/// Hands one line to the log handler.
void warn(std::string_view message);

}  // namespace weft::detail
