#include "core/utf8.h"

#include <bit>

namespace weft::detail {
namespace {

constexpr char32_t replacement = 0xfffd;

char32_t validated(char32_t character) {
    return character > 0x10ffff || (character >= 0xd800 && character <= 0xdfff) ? replacement : character;
}

}  // namespace

char32_t takeCharacter(std::string_view& utf8) {
    const auto lead = static_cast<unsigned char>(utf8.front());
    utf8.remove_prefix(1);
    const int length = std::countl_one(lead);
    if (length == 0) return lead;
    if (length == 1 || length > 4) return replacement;
    char32_t character = lead & (0x7f >> length);
    for (int i = 1; i < length; ++i) {
        if (utf8.empty() || (utf8.front() & 0xc0) != 0x80) return replacement;
        character = character << 6 | (utf8.front() & 0x3f);
        utf8.remove_prefix(1);
    }
    constexpr char32_t leastOfLength[] = {0, 0, 0x80, 0x800, 0x10000};
    return character < leastOfLength[length] ? replacement : validated(character);
}

void appendCharacter(std::string& utf8, char32_t character) {
    character = validated(character);
    const int trailing = (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
    constexpr char32_t leads[]{0, 0xc0, 0xe0, 0xf0};
    utf8 += static_cast<char>(leads[trailing] | character >> 6 * trailing);
    for (int i = trailing - 1; i >= 0; --i) utf8 += static_cast<char>(0x80 | (character >> 6 * i & 0x3f));
}

}  // namespace weft::detail
