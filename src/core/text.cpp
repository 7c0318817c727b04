#include "core/text.h"

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>

namespace weft::detail {

void appendText(std::string& to, std::string_view part) { to += part; }

void appendText(std::string& to, double number) {
    std::array<char, 32> digits{};
    const auto written =
        std::to_chars(digits.data(), digits.data() + digits.size(), number, std::chars_format::general, 7);
    to.append(digits.data(), written.ptr);
}

void appendText(std::string& to, PixelSize size) { to += text(size.width, 'x', size.height); }

void appendText(std::string& to, IntRect area) { to += text(area.size(), " at (", area.x, ", ", area.y, ')'); }

std::string joinText(std::initializer_list<TextPart> parts) {
    std::string joined;
    for (const TextPart& part : parts) part.append(joined, part.value);
    return joined;
}

bool sameIgnoringCase(std::string_view a, std::string_view b) {
    const auto lower = [](char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; };
    return std::ranges::equal(a, b, {}, lower, lower);
}

std::string printable(std::string_view untrusted) {
    std::string safe;
    int continuations = 0;
    for (std::size_t i = 0; i < untrusted.size(); ++i) {
        const auto byte = static_cast<unsigned char>(untrusted[i]);
        // UTF-8 writes U+0080 to U+009F as C2 80 to C2 9F.
        const bool c1 = byte == 0xc2 && i + 1 < untrusted.size() && (untrusted[i + 1] & 0xe0) == 0x80;
        // Outside a UTF-8 sequence, a terminal may take the bare byte for the same control.
        const bool bare = (byte & 0xe0) == 0x80 && continuations <= 0;
        continuations = (byte & 0xc0) == 0x80 ? continuations - 1 : c1 ? 0 : std::countl_one(byte) - 1;
        safe += byte < 0x20 || byte == 0x7f || c1 || bare ? '?' : untrusted[i];
        if (c1) ++i;
    }
    return safe;
}

}  // namespace weft::detail
