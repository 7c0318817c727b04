// What a BMFont file says, in any of its three spellings.
#pragma once

#include <map>

#include "formats/font/readers.h"

namespace weft::detail {

struct BmFontIndex {
    struct Character {
        /// On its page.
        IntRect area{};
        /// From the top left of its cell.
        IntPoint offset{};
        int advance = 0;
        int page = 0;
        /// 1 is blue, 2 green, 4 red and 8 alpha. Any other number is all of them.
        int channel = 0;
    };

    /// All but the glyphs.
    BitmapFont font{};
    std::map<int, std::string> pages{};
    std::map<char32_t, Character> characters{};
    /// Its name, if it is not Unicode.
    std::string charset{};
    bool outlined = false;
    /// Whether one channel holds both a glyph, in its upper half, and the outline.
    bool sharedChannel = false;
};

/// Throws FileError.
BmFontIndex readBmFontIndex(BmFontSpelling spelling, std::span<const std::uint8_t> bytes,
                            const std::filesystem::path& path);

}  // namespace weft::detail
