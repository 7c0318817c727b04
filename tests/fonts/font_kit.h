// What the tests of fonts share.
#pragma once

#include <weft/log.h>
#include <weft/png.h>
#include <weft/styled_text.h>

#include "batch/suite.h"
#include "core/files.h"
#include "support/places.h"

namespace weft::test {

using FileBytes = std::vector<std::uint8_t>;
using TextLines = std::vector<std::string_view>;

inline const std::filesystem::path dejaVu = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf";

inline FileBytes bytesOf(std::string_view text) { return {text.begin(), text.end()}; }

inline std::string textIn(const std::filesystem::path& file) {
    const FileBytes bytes = detail::readFile(file);
    return {bytes.begin(), bytes.end()};
}

/// A file of tests/fonts/files.
inline std::string sampleFont(const char* name) { return textIn(sourceDir() / "tests/fonts/files" / name); }

/// `text` with each `from`, of which there must be one, changed to `to`.
inline std::string edited(std::string text, std::string_view from, std::string_view to) {
    EXPECT_NE(text.find(from), text.npos) << from;
    for (std::size_t at = 0; (at = text.find(from, at)) != text.npos; at += to.size())
        text.replace(at, from.size(), to);
    return text;
}

class FontTest : public BatchTest {
protected:
    static constexpr PixelSize paper{96, 48};

    ~FontTest() override { setLogHandler(oldHandler); }

    Image written(const Font& font, std::string_view utf8, const TextOptions& options = {}) {
        return render({}, [&] { batch.drawText(font, utf8, options); }, Image{paper});
    }
    Image shown(const StyledText& text) {
        return render({}, [&] { text.draw(batch); }, Image{paper});
    }
    /// Opens `content` as fonts/face.fnt, beside `pages`.
    Font opened(std::string_view content) {
        const auto read = [&](const std::filesystem::path& path) -> std::optional<FileBytes> {
            if (path == "fonts/face.fnt") return bytesOf(content);
            const auto page = pages.find(path.generic_string());
            return page != pages.end() ? std::optional{encodePng(page->second)} : std::nullopt;
        };
        return Font{device, "fonts/face.fnt", {}, read};
    }

    const Image colored = pattern({8, 8});
    const Image solid{{8, 8}, colors::white};
    std::map<std::string, Image> pages{{"fonts/page 0.png", colored}, {"fonts/page 1.png", solid}};
    std::vector<std::string> warnings;
    LogHandler oldHandler = setLogHandler([this](std::string_view line) { warnings.emplace_back(line); });
};

}  // namespace weft::test
