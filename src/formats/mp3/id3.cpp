#include "formats/mp3/id3.h"

#include <algorithm>

#include "formats/sound/decoder.h"

namespace weft::detail {
namespace {

/// Of the tag, and of each of its frames.
constexpr std::size_t id3HeaderBytes = 10;

/// Four bytes, the highest first, with `bits` used in each.
std::size_t id3Number(std::span<const std::uint8_t> bytes, int bits) {
    std::size_t number = 0;
    for (const std::uint8_t byte : bytes.first(4)) number = number << bits | byte;
    return number;
}

/// A TXXX frame: an encoding, a name and a value. Only ASCII matters here.
std::string id3UserText(std::span<const std::uint8_t> frame) {
    const std::size_t unit = frame[0] == 1 || frame[0] == 2 ? 2 : 1;
    std::string tag;
    for (std::size_t i = 1; i + unit <= frame.size(); i += unit) {
        const int letter = frame[i] | frame[i + unit - 1];
        const bool byteOrderMark = letter == 0xFF;
        if (letter == 0 && tag.find('=') != tag.npos) break;
        if (!byteOrderMark) tag += letter == 0 ? '=' : static_cast<char>(letter);
    }
    return tag;
}

}  // namespace

std::size_t id3Size(std::span<const std::uint8_t> bytes) {
    if (bytes.size() < id3HeaderBytes || !startsWith(bytes, "ID3")) return 0;
    const bool footer = (bytes[5] & 0x10) != 0;
    return std::min(bytes.size(), id3Number(bytes.subspan(6), 7) + id3HeaderBytes * (footer ? 2 : 1));
}

void readId3Texts(std::span<const std::uint8_t> bytes, std::vector<std::string>& tags) {
    const std::size_t size = id3Size(bytes);
    if (size < 2 * id3HeaderBytes || bytes[3] < 3) return;
    const int bits = bytes[3] == 3 ? 8 : 7;
    auto rest = bytes.first(size).subspan(id3HeaderBytes);
    const bool extendedHeader = (bytes[5] & 0x40) != 0;
    if (extendedHeader) rest = rest.subspan(std::min(rest.size(), id3Number(rest, bits) + (bits == 8 ? 4 : 0)));
    while (rest.size() > id3HeaderBytes) {
        const std::size_t length = id3Number(rest.subspan(4), bits);
        if (length > rest.size() - id3HeaderBytes) return;
        if (startsWith(rest, "TXXX") && length > 0 && length < 200) {
            tags.push_back(id3UserText(rest.subspan(id3HeaderBytes, length)));
        }
        rest = rest.subspan(id3HeaderBytes + length);
    }
}

}  // namespace weft::detail
