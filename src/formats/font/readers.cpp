#include "formats/font/readers.h"

#include <algorithm>

#include "core/files.h"
#include "formats/document/document.h"

namespace weft::detail {
namespace {

constexpr std::string_view wordGaps = " \t";

std::string_view firstWordOf(std::span<const std::uint8_t> bytes) {
    WordReader reader{bytes.first(std::min<std::size_t>(bytes.size(), 4096)), {}};
    return reader.nextLine() ? reader.word() : "";
}

bool startsBdf(std::string_view word) { return word == "STARTFONT" || word == "COMMENT"; }

std::optional<BmFontSpelling> bmFontSpellingOf(std::string_view word) {
    if (word.starts_with("BMF")) return BmFontSpelling::Binary;
    // XML may be UTF-16, in either byte order.
    const bool wide = word.starts_with("\xff\xfe<") || word.starts_with(std::string_view{"\xfe\xff\0<", 4});
    if (wide || word.starts_with('<')) return BmFontSpelling::Xml;
    if (word == "info" || word == "common") return BmFontSpelling::Text;
    return std::nullopt;
}

}  // namespace

WordReader::WordReader(std::span<const std::uint8_t> bytes, std::string name)
    : name_{std::move(name)}, unread_{reinterpret_cast<const char*>(bytes.data()), bytes.size()} {
    if (unread_.starts_with("\xef\xbb\xbf")) unread_.remove_prefix(3);
}

bool WordReader::nextLine() {
    for (line_ = {}; line_.empty() && !unread_.empty(); ++lineNumber_) {
        line_ = unread_.substr(0, unread_.find_first_of("\r\n"));
        unread_.remove_prefix(line_.size());
        unread_.remove_prefix(unread_.starts_with("\r\n") ? 2 : !unread_.empty());
        line_ = line_.substr(0, line_.find_last_not_of(wordGaps) + 1);
        skip(0);
    }
    return !line_.empty();
}

void WordReader::skip(std::size_t count) {
    line_.remove_prefix(std::min(line_.find_first_not_of(wordGaps, count), line_.size()));
}

std::string_view WordReader::word() {
    const std::string_view taken = line_.substr(0, line_.find_first_of(wordGaps));
    skip(taken.size());
    return taken;
}

std::optional<int> fontNumber(std::string_view digits, int least, int most) {
    const std::optional<double> number = parseDecimal(digits);
    if (!number || *number < least || *number > most) return std::nullopt;
    return static_cast<int>(std::floor(*number + 0.5));
}

std::string badFontNumber(std::string_view name, std::string_view digits, int least, int most) {
    if (digits.empty()) return text(name, " is missing");
    return text(name, " is ", inQuotes(digits), ", not a number within the limits of ", least, " to ", most);
}

void FontPixelBudget::take(PixelSize size, std::string_view name) {
    taken_ += size.area();
    if (taken_ > limits::imagePixels) {
        fail<FileError>(name, ": the font is past the limit of ", limits::imagePixels, " pixels");
    }
}

void keepOnlyAscii(BitmapFont& font, std::string_view name, std::string_view charset) {
    const auto foreign = [](const auto& entry) { return entry.first >= 0x80 && entry.first != BitmapFont::missing; };
    if (std::erase_if(font.glyphs, foreign) == 0) return;
    const std::string cause = text(name, ": its character set is ", inQuotes(charset), "; save it as Unicode");
    if (font.glyphs.size() == font.glyphs.count(BitmapFont::missing)) throw FileError{cause};
    warn(cause + " to use more than its ASCII");
}

bool isBitmapFont(std::span<const std::uint8_t> bytes) {
    const std::string_view word = firstWordOf(bytes);
    return startsBdf(word) || bmFontSpellingOf(word);
}

OpenedTypeface openBitmapTypeface(std::span<const std::uint8_t> bytes, const std::filesystem::path& path,
                                  const FileSource& files) {
    const std::string name = pathText(path);
    if (!isBitmapFont(bytes)) fail<FileError>(name, ": it is not a BMFont or a BDF font in UTF-8");
    std::vector<std::filesystem::path> read{path};
    const std::optional<BmFontSpelling> spelling = bmFontSpellingOf(firstWordOf(bytes));
    BitmapFont font = spelling ? readBmFont(*spelling, bytes, path, files, read) : readBdf(bytes, name);
    if (font.glyphs.empty()) fail<FileError>(name, ": the font has no characters");
    return {bitmapTypeface(std::move(font)), std::move(read)};
}

}  // namespace weft::detail
