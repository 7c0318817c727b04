// Adobe's Glyph Bitmap Distribution Format, 2.1 and 2.2, with the grey levels of 2.3.
#include <algorithm>
#include <bit>
#include <charconv>

#include "formats/document/document.h"
#include "formats/font/readers.h"

namespace weft::detail {
namespace {

class BdfReader {
public:
    BdfReader(std::span<const std::uint8_t> bytes, const std::string& name) : in_{bytes, name}, name_{name} {}

    BitmapFont read() {
        for (std::string_view key = nextKey(); key != "ENDFONT"; key = nextKey()) {
            if (key == "STARTCHAR") readGlyph();
            if (key == "FONTBOUNDINGBOX") fontBox_ = box();
            if (key == "DWIDTH") fontAdvance_ = length(key);
            if (key == "SIZE") readDepth();
            if (key == "FONT_ASCENT") ascent_ = length(key);
            if (key == "FONT_DESCENT") descent_ = length(key);
            if (key == "DEFAULT_CHAR") default_ = fontNumber(value(), 0, BitmapFont::missing - 1);
            if (key == "CHARSET_REGISTRY") registry_ = value();
            if (key == "CHARSET_ENCODING") encoding_ = value();
        }
        if (!fontBox_ && !(ascent_ && descent_)) in_.refuse("the font has no FONTBOUNDINGBOX");
        font_.ascent = ascent_ ? *ascent_ : -fontBox_->y;
        // Some editors write the descent as a negative number.
        font_.lineHeight = font_.ascent + (descent_ ? std::abs(*descent_) : fontBox_->bottom());
        if (font_.lineHeight < 1 || font_.lineHeight > largestGlyph) {
            fail<FileError>(name_, ": ", badFontNumber("the line height", text(font_.lineHeight), 1, largestGlyph));
        }
        if (default_) useAsMissing(static_cast<char32_t>(*default_));
        if (!isUnicode()) keepOnlyAscii(font_, name_, text(registry_, '-', encoding_));
        return std::move(font_);
    }

private:
    std::string_view nextKey() {
        if (!in_.nextLine()) in_.refuse("the file is truncated: it has no ENDFONT");
        return in_.word();
    }

    /// The next word, without any quotes.
    std::string_view value() {
        std::string_view word = in_.word();
        if (word.starts_with('"')) word.remove_prefix(1);
        if (word.ends_with('"')) word.remove_suffix(1);
        return word;
    }

    int number(std::string_view name, int least, int most) {
        const std::string_view digits = value();
        const std::optional<int> parsed = fontNumber(digits, least, most);
        if (!parsed) in_.refuse(badFontNumber(name, digits, least, most));
        return *parsed;
    }
    int length(std::string_view name) { return number(name, -farthestInFont, farthestInFont); }

    /// From the pen, with y down.
    IntRect box() {
        const int width = number("the width", 0, largestGlyph), height = number("the height", 0, largestGlyph);
        const int left = length("the x offset"), bottom = length("the y offset");
        return {left, -bottom - height, width, height};
    }

    void readDepth() {
        for (int skipped = 0; skipped < 3; ++skipped) in_.word();
        depth_ = in_.rest().empty() ? 1 : number("the bits in a pixel", 1, 8);
        if (!std::has_single_bit(static_cast<unsigned>(depth_)))
            in_.refuse("a pixel has 1, 2, 4 or 8 bits, not ", depth_);
    }

    void readGlyph() {
        std::optional<int> code, advance = fontAdvance_;
        std::optional<IntRect> area = fontBox_;
        GlyphBitmap picture;
        for (std::string_view key = nextKey(); key != "ENDCHAR"; key = nextKey()) {
            if (key == "STARTCHAR" || key == "ENDFONT") in_.refuse("ENDCHAR is missing");
            if (key == "ENCODING") code = number(key, -1, std::numeric_limits<int>::max());
            if (key == "DWIDTH") advance = length(key);
            if (key == "BBX") area = box();
            if (key != "BITMAP") continue;
            if (!area) in_.refuse("BBX is missing");
            picture = readRows(*area);
        }
        if (!code) in_.refuse("ENCODING is missing");
        // Such a glyph has only a name, so no text can ask for it.
        if (*code < 0 || *code >= static_cast<int>(BitmapFont::missing)) return;
        const int step = advance.value_or(picture.offset.x + picture.size.width);
        font_.glyphs[static_cast<char32_t>(*code)] = {step, std::move(picture)};
    }

    GlyphBitmap readRows(IntRect area) {
        if (area.size().empty()) return {};
        budget_.take(area.size(), name_);
        GlyphBitmap picture{area.position(), area.size()};
        picture.coverage.reserve(static_cast<std::size_t>(area.size().area()));
        const unsigned full = (1U << depth_) - 1;
        for (int y = 0; y < area.height; ++y) {
            const std::string_view row = nextKey();
            if (row == "ENDCHAR") in_.refuse("the bitmap has ", y, " rows, but its BBX says ", area.height);
            for (int bit = 0; bit < area.width * depth_; bit += depth_) {
                const unsigned level = byteOf(row, bit / 8) >> (8 - depth_ - bit % 8) & full;
                picture.coverage.push_back(static_cast<std::uint8_t>(level * 255 / full));
            }
        }
        return picture;
    }

    /// A short row goes on with zeros, as it does for X11 and FreeType.
    unsigned byteOf(std::string_view row, std::size_t index) const {
        char digits[]{'0', '0'};
        row.copy(digits, 2, std::min(2 * index, row.size()));
        unsigned byte = 0;
        if (std::from_chars(digits, digits + 2, byte, 16).ptr != digits + 2) {
            in_.refuse(inQuotes(row), " is not a row of hexadecimal digits");
        }
        return byte;
    }

    /// A blank one is passed over, since it would hide what the font lacks.
    void useAsMissing(char32_t character) {
        const auto found = font_.glyphs.find(character);
        if (found == font_.glyphs.end()) return;
        const BitmapFont::Glyph& glyph = found->second;
        if (std::ranges::any_of(glyph.picture.coverage, std::identity{}))
            font_.glyphs.emplace(BitmapFont::missing, glyph);
    }

    /// Editors write all sorts of names for Unicode, so only the sets that are known to differ from it are not.
    bool isUnicode() const {
        const auto startsWith = [&](std::string_view name) {
            return sameIgnoringCase(registry_.substr(0, name.size()), name);
        };
        if (startsWith("ISO8859")) return encoding_.empty() || encoding_ == "1";
        constexpr std::string_view others[]{"JIS", "KOI8", "KS", "GB", "BIG5", "CNS", "TIS", "IBM", "CP", "MICROSOFT"};
        return std::ranges::none_of(others, startsWith);
    }

    WordReader in_;
    std::string name_;
    BitmapFont font_;
    FontPixelBudget budget_;
    std::optional<IntRect> fontBox_;
    std::optional<int> fontAdvance_, ascent_, descent_, default_;
    std::string_view registry_, encoding_;
    int depth_ = 1;
};

}  // namespace

BitmapFont readBdf(std::span<const std::uint8_t> bytes, const std::string& name) {
    return BdfReader{bytes, name}.read();
}

}  // namespace weft::detail
