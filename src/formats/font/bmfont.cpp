// Cuts a BMFont's glyphs out of its pages, of which one is in memory at a time.
#include "formats/font/bmfont.h"

#include <weft/aseprite.h>

#include <algorithm>

#include "core/files.h"
#include "formats/common/page_file.h"

namespace weft::detail {
namespace {

enum PageChannel : std::uint8_t { BlueChannel = 1, GreenChannel = 2, RedChannel = 4, AlphaChannel = 8 };

/// An 8-bit page is white on black, and its alpha says nothing.
bool isGreyOnBlack(const Image& page) {
    const std::uint8_t alpha = page.pixels().front().a;
    return std::ranges::all_of(page.pixels(), [&](Rgba8 p) { return p.a == alpha && p.r == p.g && p.g == p.b; }) &&
           std::ranges::any_of(page.pixels(), [](Rgba8 p) { return p.r == 0; }) &&
           std::ranges::any_of(page.pixels(), [](Rgba8 p) { return p.r != 0; });
}

/// The colour of a glyph that is in `channel`.
Rgba8 unpacked(Rgba8 pixel, int channel, bool withOutline) {
    std::uint8_t level = 0;
    switch (channel) {
    case BlueChannel: level = pixel.b; break;
    case GreenChannel: level = pixel.g; break;
    case RedChannel: level = pixel.r; break;
    case AlphaChannel: level = pixel.a; break;
    default: return pixel;
    }
    if (!withOutline) return {255, 255, 255, level};
    // The lower half of the range fades the black outline in, and the upper half turns it white.
    const auto ramp = static_cast<std::uint8_t>(level < 128 ? 2 * level : 2 * level - 255);
    return level < 128 ? Rgba8{0, 0, 0, ramp} : Rgba8{ramp, ramp, ramp, 255};
}

GlyphBitmap cutOut(ImageView pixels, IntPoint offset, int channel, bool withOutline) {
    GlyphBitmap picture{offset, pixels.size()};
    picture.coverage.reserve(static_cast<std::size_t>(pixels.size().area()));
    picture.colors.reserve(picture.coverage.capacity());
    for (int y = 0; y < pixels.height; ++y) {
        for (const Rgba8 pixel : pixels.row(y)) {
            picture.colors.push_back(unpacked(pixel, channel, withOutline));
            picture.coverage.push_back(picture.colors.back().a);
        }
    }
    if (std::ranges::all_of(picture.colors, [](Rgba8 p) { return p.a == 0 || (p.r & p.g & p.b) == 255; })) {
        picture.colors = std::vector<Rgba8>{};
    }
    return picture;
}

Image loadFontPage(const std::filesystem::path& font, std::string_view reference, const FileSource& files,
                   std::filesystem::path& page) {
    try {
        const std::vector<std::uint8_t> bytes = readPageFile(font, reference, files, page);
        return decodeImage(bytes, pathText(page)).image;
    } catch (const FileError& error) {
        fail<FileError>(pathText(font), ": ", error.what());
    }
}

}  // namespace

BitmapFont readBmFont(BmFontSpelling spelling, std::span<const std::uint8_t> bytes, const std::filesystem::path& path,
                      const FileSource& files, std::vector<std::filesystem::path>& read) {
    const std::string name = pathText(path);
    BmFontIndex index = readBmFontIndex(spelling, bytes, path);
    BitmapFont& font = index.font;
    const auto refuse = [&](char32_t id, const auto&... cause) {
        fail<FileError>(name, ": char ", id == BitmapFont::missing ? -1 : static_cast<int>(id), ": ", cause...);
    };

    FontPixelBudget glyphPixels, pagePixels;
    std::map<int, std::vector<char32_t>> onPages;
    for (const auto& [id, character] : index.characters) {
        font.glyphs[id].advance = character.advance;
        if (character.area.size().empty()) continue;
        if (!index.pages.contains(character.page)) refuse(id, "the font has no page ", character.page);
        glyphPixels.take(character.area.size(), name);
        onPages[character.page].push_back(id);
    }
    for (const auto& [number, ids] : onPages) {
        const Image page = loadFontPage(path, index.pages[number], files, read.emplace_back());
        pagePixels.take(page.size(), name);
        const bool grey = !page.size().empty() && isGreyOnBlack(page);
        for (const char32_t id : ids) {
            const BmFontIndex::Character& character = index.characters[id];
            // Tools let a glyph's padding hang over the edge.
            const IntRect area = character.area.intersected(IntRect::of(page.size()));
            if (area.size().empty()) refuse(id, character.area, " is outside its page, which is ", page.size());
            const IntPoint offset =
                character.offset + (area.position() - character.area.position()) - IntPoint{0, font.ascent};
            font.glyphs[id].picture = cutOut(page.view().cropped(area), offset, grey ? RedChannel : character.channel,
                                             index.outlined && index.sharedChannel);
        }
    }
    if (!index.charset.empty()) keepOnlyAscii(font, name, index.charset);
    return std::move(font);
}

}  // namespace weft::detail
