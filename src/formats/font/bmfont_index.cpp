// Each spelling of a BMFont is turned into tags with named fields, which one function then understands and checks.
#include <algorithm>

#include "core/files.h"
#include "formats/common/byte_reader.h"
#include "formats/document/document.h"
#include "formats/font/bmfont.h"

namespace weft::detail {
namespace {

struct BmFontTag {
    std::string_view operator[](std::string_view field) const {
        const auto found =
            std::ranges::find_if(fields, [&](const auto& f) { return sameIgnoringCase(f.first, field); });
        return found != fields.end() ? std::string_view{found->second} : "";
    }

    int number(std::string_view field, int least, int most, std::optional<int> fallback = {}) const {
        const std::string_view digits = (*this)[field];
        const std::optional<int> value = digits.empty() ? fallback : fontNumber(digits, least, most);
        if (!value) fail<FileError>(where(), ": ", badFontNumber(field, digits, least, most));
        return *value;
    }
    int length(std::string_view field, std::optional<int> fallback = {}) const {
        return number(field, -farthestInFont, farthestInFont, fallback);
    }
    /// Nothing for a number that is no character.
    std::optional<char32_t> character(std::string_view field) const {
        // The glyph for what the font lacks is -1, which some tools write unsigned.
        const int id = (*this)[field] == "4294967295" ? -1 : number(field, -1, std::numeric_limits<int>::max());
        if (id >= static_cast<int>(BitmapFont::missing)) return std::nullopt;
        return id < 0 ? BitmapFont::missing : static_cast<char32_t>(id);
    }

    void add(std::string_view field, std::string value) {
        // No tag has half as many that mean anything.
        if (fields.size() < 64) fields.emplace_back(field, std::move(value));
    }

    std::string_view name;
    std::function<std::string()> where;
    std::vector<std::pair<std::string_view, std::string>> fields{};
};

/// Windows' character sets that are not a part of Unicode's numbering.
constexpr std::pair<int, std::string_view> windowsCharsets[]{
    {128, "SHIFTJIS"}, {129, "HANGUL"},  {130, "JOHAB"},      {134, "GB2312"},     {136, "CHINESEBIG5"},
    {161, "GREEK"},    {162, "TURKISH"}, {163, "VIETNAMESE"}, {177, "HEBREW"},     {178, "ARABIC"},
    {186, "BALTIC"},   {204, "RUSSIAN"}, {222, "THAI"},       {238, "EASTEUROPE"}, {255, "OEM"}};

/// The counts that a file gives are passed over, since several tools write wrong ones.
void understand(const BmFontTag& tag, BmFontIndex& index) {
    if (tag.name == "char") {
        const std::optional<char32_t> id = tag.character("id");
        const BmFontIndex::Character character{{tag.length("x"), tag.length("y"), tag.number("width", 0, largestGlyph),
                                                tag.number("height", 0, largestGlyph)},
                                               {tag.length("xoffset", 0), tag.length("yoffset", 0)},
                                               tag.length("xadvance"),
                                               tag.number("page", 0, limits::fontPages - 1, 0),
                                               tag.length("chnl", 0)};
        if (id) index.characters[*id] = character;
    } else if (tag.name == "kerning") {
        const std::optional<char32_t> first = tag.character("first"), second = tag.character("second");
        if (first && second) index.font.kerning[BitmapFont::pair(*first, *second)] = tag.length("amount");
        if (std::ssize(index.font.kerning) > limits::fontKerningPairs) {
            fail<FileError>(tag.where(), ": past the limit of ", limits::fontKerningPairs, " kerning pairs");
        }
    } else if (tag.name == "page") {
        if (tag["file"].empty()) fail<FileError>(tag.where(), ": the page names no file");
        index.pages[tag.number("id", 0, limits::fontPages - 1, 0)] = tag["file"];
    } else if (tag.name == "common") {
        index.font.lineHeight = tag.number("lineHeight", 1, largestGlyph);
        index.font.ascent = tag.length("base", index.font.lineHeight);
        index.sharedChannel = tag["alphaChnl"] == "2";
    } else if (tag.name == "info") {
        index.outlined = parseDecimal(tag["outline"]).value_or(0) > 0;
        // In a binary file it is the second flag, which BMFont counts from the top bit and other tools from the bottom.
        if (tag["unicode"] == "1" || (tag.number("flags", 0, 255, 0) & 0x42) != 0) return;
        for (const auto& [number, name] : windowsCharsets) {
            if (tag["charset"] == name || tag["charset"] == text(number)) index.charset = name;
        }
    }
}

/// Quotes have no escapes, so a value ends at a quote that ends a word: `letter="""` is one quote.
std::string_view takeFieldValue(WordReader& in) {
    const std::string_view rest = in.rest();
    if (!rest.starts_with('"')) return in.word();
    std::size_t end = 1;
    while (end < rest.size() &&
           !(rest[end] == '"' && (end + 1 == rest.size() || rest[end + 1] == ' ' || rest[end + 1] == '\t')))
        ++end;
    in.skip(end + 1);
    return rest.substr(1, end - 1);
}

void readTextIndex(WordReader in, BmFontIndex& index) {
    while (in.nextLine()) {
        BmFontTag tag{in.word(), [&] { return in.where(); }};
        while (!in.rest().empty()) {
            const std::string_view field = in.rest().substr(0, in.rest().find_first_of("= \t"));
            in.skip(field.size());
            if (!in.rest().starts_with('=')) continue;
            in.skip(1);
            tag.add(field, std::string{takeFieldValue(in)});
        }
        understand(tag, index);
    }
}

void readXmlIndex(Node element, BmFontIndex& index) {
    BmFontTag tag{element.name(), [&] { return element.place(); }};
    for (const Node child : element) {
        if (child.kind() == NodeKind::Object) {
            readXmlIndex(child, index);
        } else {
            tag.add(child.name(), child.string());
        }
    }
    understand(tag, index);
}

/// Its width in bytes is negative if it is signed. One with no name is not needed.
struct BinaryField {
    std::string_view name;
    int width;
};

void readBinaryTag(ByteReader& in, std::string_view name, std::initializer_list<BinaryField> layout,
                   BmFontIndex& index) {
    BmFontTag tag{name, [start = in] { return start.where(); }};
    for (const auto& [field, width] : layout) {
        if (field.empty()) {
            in.skip(width);
        } else {
            tag.add(field, width < 0 ? text(in.i16()) : text(in.number(width)));
        }
    }
    understand(tag, index);
}

void readPageNames(ByteReader in, BmFontIndex& index) {
    for (int id = 0; in.left() > 0; ++id) {
        std::string file;
        while (const std::uint8_t byte = in.u8()) file += static_cast<char>(byte);
        if (!file.empty()) understand({"page", [&] { return in.where(); }, {{"id", text(id)}, {"file", file}}}, index);
    }
}

void readBinaryIndex(ByteReader in, BmFontIndex& index) {
    enum Block : std::uint8_t { Info = 1, Common, Pages, Characters, Kerning };
    in.skip(3);
    if (const int version = in.u8(); version != 3)
        in.refuse("it is version ", version, " of BMFont; only 3 is supported");
    while (in.left() > 0) {
        const int kind = in.u8();
        ByteReader block = in.part(in.u32());
        if (kind == Info)
            readBinaryTag(block, "info", {{"", 2}, {"flags", 1}, {"charset", 1}, {"", 9}, {"outline", 1}}, index);
        if (kind == Common)
            readBinaryTag(block, "common", {{"lineHeight", 2}, {"base", -2}, {"", 7}, {"alphaChnl", 1}}, index);
        if (kind == Pages) readPageNames(block, index);
        while (kind == Characters && block.left() > 0) {
            readBinaryTag(block, "char",
                          {{"id", 4},
                           {"x", 2},
                           {"y", 2},
                           {"width", 2},
                           {"height", 2},
                           {"xoffset", -2},
                           {"yoffset", -2},
                           {"xadvance", -2},
                           {"page", 1},
                           {"chnl", 1}},
                          index);
        }
        while (kind == Kerning && block.left() > 0) {
            readBinaryTag(block, "kerning", {{"first", 4}, {"second", 4}, {"amount", -2}}, index);
        }
    }
}

}  // namespace

BmFontIndex readBmFontIndex(BmFontSpelling spelling, std::span<const std::uint8_t> bytes,
                            const std::filesystem::path& path) {
    const std::string name = pathText(path);
    BmFontIndex index;
    switch (spelling) {
    case BmFontSpelling::Text: readTextIndex({bytes, name}, index); break;
    case BmFontSpelling::Xml: readXmlIndex(Document{bytes, path}.root(), index); break;
    case BmFontSpelling::Binary: readBinaryIndex({bytes, name}, index); break;
    }
    if (index.font.lineHeight == 0) fail<FileError>(name, ": it is not a whole BMFont: \"common\" is missing");
    return index;
}

}  // namespace weft::detail
