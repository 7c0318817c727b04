// libGDX's atlas, which Spine writes too. A page's file name, and then each of its regions' names, has a line of its
// own, followed by lines of `key: value, value`. A blank line ends the page.
#include <weft/error.h>

#include <array>
#include <map>

#include "core/files.h"
#include "core/numbers.h"
#include "formats/document/document.h"
#include "formats/packed/readers.h"

namespace weft::detail {
namespace {

std::string_view withoutSpace(std::string_view words) {
    words.remove_prefix(std::min(words.find_first_not_of(" \t"), words.size()));
    return words.substr(0, words.find_last_not_of(" \t") + 1);
}

/// The file, a line at a time.
class AtlasLines {
public:
    AtlasLines(std::span<const std::uint8_t> bytes, std::string name)
        : rest_{reinterpret_cast<const char*>(bytes.data()), bytes.size()}, name_{std::move(name)} {
        if (rest_.starts_with("\xEF\xBB\xBF")) rest_.remove_prefix(3);
        advance();
    }

    void advance() {
        ended_ = rest_.empty();
        const std::size_t end = std::min(rest_.find_first_of("\r\n"), rest_.size());
        line_ = withoutSpace(rest_.substr(0, end));
        rest_.remove_prefix(end);
        rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : std::min<std::size_t>(rest_.size(), 1));
        ++number_;
    }

    bool ended() const { return ended_; }
    int number() const { return number_; }
    std::string_view line() const { return line_; }
    bool isField() const { return line_.find(':') != std::string_view::npos; }
    std::string_view key() const { return withoutSpace(line_.substr(0, line_.find(':'))); }
    std::string_view value() const { return withoutSpace(line_.substr(line_.find(':') + 1)); }

    template <std::size_t count>
    std::array<int, count> integers(int least = -limits::mapCoordinate) const {
        std::array<int, count> numbers{};
        std::string_view rest = value();
        for (int& number : numbers) {
            const std::size_t comma = std::min(rest.find(','), rest.size());
            const std::optional<double> read = parseFinite(withoutSpace(rest.substr(0, comma)));
            if (!read || *read < least || *read > limits::mapCoordinate) {
                refuse(number_, key(), " is ", inQuotes(value()), ", which is not ", count, " number",
                       count > 1 ? "s" : "", " from ", least, " to ", limits::mapCoordinate);
            }
            number = static_cast<int>(*read);
            rest.remove_prefix(std::min(comma + 1, rest.size()));
        }
        return numbers;
    }

    [[noreturn]] void refuse(int line, const auto&... cause) const {
        fail<FileError>(name_, ':', line, ": ", cause...);
    }

private:
    std::string_view rest_;
    std::string name_;
    std::string_view line_;
    int number_ = 0;
    bool ended_ = false;
};

struct AtlasRegion {
    int page = 0;
    /// Its place among those of its name, or -1.
    int index = -1;
    std::optional<std::array<int, 2>> corner{}, size{};
    /// Zero if nothing was trimmed.
    std::array<int, 2> wholeSize{};
    /// From the left, and from the bottom.
    std::array<int, 2> offset{};
    int turns = 0;
    /// A nine-patch's borders: left, right, top and bottom.
    std::optional<std::array<int, 4>> split{};
};

/// The file counts degrees anticlockwise.
int turnsIn(const AtlasLines& in) {
    if (sameIgnoringCase(in.value(), "false")) return 0;
    const int degrees = sameIgnoringCase(in.value(), "true") ? 90 : in.integers<1>()[0];
    if (degrees % 90 != 0) in.refuse(in.number(), "a region that is turned by ", degrees, " degrees is not supported");
    return -degrees / 90 & 3;
}

/// `bounds` and `offsets` are the newer spelling of the four pairs.
void readRegionField(const AtlasLines& in, AtlasRegion& region) {
    const std::string_view key = in.key();
    if (key == "xy" || key == "bounds") region.corner = in.integers<2>(0);
    if (key == "offset" || key == "offsets") region.offset = in.integers<2>();
    if (key == "size") region.size = in.integers<2>(0);
    if (key == "orig") region.wholeSize = in.integers<2>(0);
    if (key == "bounds" || key == "offsets") {
        const auto four = in.integers<4>();
        if (four[2] < 0 || four[3] < 0) in.refuse(in.number(), "a region cannot be ", PixelSize{four[2], four[3]});
        (key == "bounds" ? region.size.emplace() : region.wholeSize) = std::array{four[2], four[3]};
    }
    if (key == "rotate") region.turns = turnsIn(in);
    if (key == "index") region.index = in.integers<1>()[0];
    if (key == "split") region.split = in.integers<4>(-1);
}

AtlasRegion readRegion(AtlasLines& in, int page) {
    const std::string_view name = in.line();
    const int start = in.number();
    AtlasRegion region{page};
    for (in.advance(); in.isField(); in.advance()) readRegionField(in, region);
    if (!region.corner || !region.size) in.refuse(start, "region ", inQuotes(name), " has no bounds");
    return region;
}

void addRegion(PackedSheet& sheet, std::string_view name, const AtlasRegion& region) {
    const auto [width, height] = *region.size;
    const auto [wholeWidth, wholeHeight] = region.wholeSize != std::array{0, 0} ? region.wholeSize : *region.size;
    sheet.frames.push_back({.name = region.index < 0 ? text(name) : text(name, '_', region.index),
                            .size = {wholeWidth, wholeHeight},
                            .art = {region.offset[0], wholeHeight - height - region.offset[1], width, height},
                            .page = region.page,
                            .corner = {(*region.corner)[0], (*region.corner)[1]},
                            .turns = region.turns});
    if (!region.split) return;
    const auto [left, right, top, bottom] = *region.split;
    addNinePatch(sheet, IntRect::fromEdges(left, top, wholeWidth - right, wholeHeight - bottom));
}

}  // namespace

bool looksLikeGdxAtlas(std::span<const std::uint8_t> bytes) {
    for (AtlasLines in{bytes.first(std::min<std::size_t>(bytes.size(), 4096)), {}}; !in.ended(); in.advance()) {
        if (in.isField() && (in.key() == "bounds" || in.key() == "xy")) return true;
    }
    return false;
}

PackedSheet readGdxAtlas(std::span<const std::uint8_t> bytes, const std::filesystem::path& path) {
    if (std::ranges::find(bytes, 0) != bytes.end()) fail<FileError>(pathText(path), ": an atlas must be UTF-8 text");
    PackedSheet sheet{PackedFormat::Atlas};
    std::vector<std::string_view> names;
    std::map<std::string_view, std::vector<AtlasRegion>> regions;
    std::size_t count = 0;
    for (AtlasLines in{bytes, pathText(path)}; !in.ended();) {
        // Fields before the first page are about the whole file.
        if (in.line().empty() || (in.isField() && sheet.pages.empty())) {
            in.advance();
            continue;
        }
        if (in.isField()) in.refuse(in.number(), inQuotes(in.line()), " belongs to no page or region");
        sheet.pages.push_back({.reference = std::string{in.line()}});
        for (in.advance(); in.isField(); in.advance()) {
            if (in.key() == "pma") sheet.pages.back().premultiplied = sameIgnoringCase(in.value(), "true");
        }
        checkCount(sheet.pages.size(), limits::sheetPages, "pages", path);
        while (!in.line().empty()) {
            checkCount(++count, limits::sheetFrames, "frames", path);
            std::vector<AtlasRegion>& namesakes = regions[in.line()];
            if (namesakes.empty()) names.push_back(in.line());
            namesakes.push_back(readRegion(in, static_cast<int>(sheet.pages.size()) - 1));
        }
    }
    // Regions of one name are an animation, wherever the packer put them.
    for (const std::string_view name : names) {
        std::vector<AtlasRegion>& run = regions[name];
        std::ranges::stable_sort(run, {}, [](const AtlasRegion& each) { return static_cast<unsigned>(each.index); });
        const int first = static_cast<int>(sheet.frames.size());
        for (const AtlasRegion& region : run) addRegion(sheet, name, region);
        sheet.tags.push_back({std::string{name}, first, static_cast<int>(sheet.frames.size()) - 1});
    }
    return sheet;
}

}  // namespace weft::detail
