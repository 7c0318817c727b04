// The readers of bitmap fonts, and what they share.
#pragma once

#include <weft/error.h>

#include "core/text.h"
#include "formats/font/bitmap_font.h"

namespace weft::detail {

/// Reads a text file by lines and words. Whatever is wrong is a FileError that names the file and the line.
class WordReader {
public:
    WordReader(std::span<const std::uint8_t> bytes, std::string name);

    /// Moves to the next line that is not blank. False at the end of the file.
    bool nextLine();
    /// What is left of the line, without spaces at either end.
    std::string_view rest() const { return line_; }
    void skip(std::size_t count);
    /// Takes the next word; empty if the line has no more.
    std::string_view word();

    /// The file and the line, to start a message.
    std::string where() const { return text(name_, ':', lineNumber_); }
    [[noreturn]] void refuse(const auto&... cause) const { fail<FileError>(where(), ": ", cause...); }

private:
    std::string name_;
    std::string_view unread_, line_;
    std::size_t lineNumber_ = 0;
};

/// Offsets and advances are within this, as they are in binary files.
inline constexpr int farthestInFont = 32767;

/// The number in `digits`, rounded, if it is from `least` to `most`.
std::optional<int> fontNumber(std::string_view digits, int least, int most);
/// Why `fontNumber` gave nothing.
std::string badFontNumber(std::string_view name, std::string_view digits, int least, int most);

/// Counts a font's pixels against `limits::imagePixels`.
class FontPixelBudget {
public:
    /// Throws FileError, starting with `name`.
    void take(PixelSize size, std::string_view name);

private:
    std::int64_t taken_ = 0;
};

/// For a font whose characters are numbered by a `charset` that is not Unicode: drops all but ASCII, with a warning.
void keepOnlyAscii(BitmapFont& font, std::string_view name, std::string_view charset);

enum class BmFontSpelling : std::uint8_t { Text, Xml, Binary };

/// Adds the paths of its pages to `read`.
BitmapFont readBmFont(BmFontSpelling spelling, std::span<const std::uint8_t> bytes, const std::filesystem::path& path,
                      const FileSource& files, std::vector<std::filesystem::path>& read);
BitmapFont readBdf(std::span<const std::uint8_t> bytes, const std::string& name);

}  // namespace weft::detail
