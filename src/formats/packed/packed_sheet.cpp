#include "formats/packed/packed_sheet.h"

#include <weft/aseprite.h>
#include <weft/error.h>
#include <weft/limits.h>

#include "core/files.h"
#include "formats/common/page_file.h"
#include "formats/document/document.h"
#include "formats/packed/readers.h"
#include "formats/raster/pixels.h"
#include "formats/raster/raster.h"

namespace weft::detail {
namespace {

std::string_view asText(std::span<const std::uint8_t> bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

/// Aseprite leaves the name out when it exports the data alone, so the page is the picture of the sheet's own name.
std::vector<std::uint8_t> findNamesake(PackedPage& page, const std::filesystem::path& sheet, const FileSource& files) {
    std::string firstCause;
    for (const char* extension : {".png", ".gif", ".bmp", ".jpg", ".jpeg"}) {
        page.reference = pathText(sheet.stem()) + extension;
        page.path = files.resolve(sheet, page.reference);
        try {
            return files.read(page.path);
        } catch (const FileError& error) {
            if (firstCause.empty()) firstCause = error.what();
        }
    }
    throw FileError{firstCause};
}

void readPages(PackedSheet& sheet, const std::filesystem::path& path, const FileSource& files) {
    std::int64_t pixels = 0;
    for (PackedPage& page : sheet.pages) {
        LoadedImage& picture = page.picture;
        try {
            const std::vector<std::uint8_t> bytes = page.reference.empty()
                                                        ? findNamesake(page, path, files)
                                                        : readPageFile(path, page.reference, files, page.path);
            picture = decodeImage(bytes, pathText(page.path));
        } catch (const FileError& error) {
            fail<FileError>(error.what(), " (a page of ", pathText(path), ')');
        }
        pixels += picture.image.size().area();
        if (pixels > limits::imagePixels) {
            fail<FileError>(pathText(path), ": its pages together pass the image size limit of ", limits::imagePixels,
                            " pixels");
        }
        if (page.premultiplied) {
            unpremultiply(picture.image);
            unpremultiply({picture.palette.data(), static_cast<int>(picture.palette.size()), 1});
        }
        if (picture.palette != sheet.pages[0].picture.palette) picture.indices = {};
    }
}

IntRect areaOnPage(const PackedFrame& frame) {
    const auto [width, height] = frame.art.size();
    return IntRect::of(frame.turns % 2 == 0 ? PixelSize{width, height} : PixelSize{height, width}).moved(frame.corner);
}

void checkFrame(const PackedSheet& sheet, const PackedFrame& frame, const std::filesystem::path& path) {
    const auto refuse = [&](const auto&... cause) {
        fail<FileError>(pathText(path), ": frame ", inQuotes(frame.name), cause...);
    };
    if (std::max(frame.size.width, frame.size.height) > limits::textureSize) {
        refuse(" is ", frame.size, ", past the texture size limit of ", limits::textureSize);
    }
    const PackedPage& page = sheet.pages[frame.page];
    const PixelSize size = page.picture.image.size();
    if (!frame.art.empty() && !IntRect::of(size).contains(areaOnPage(frame))) {
        refuse(" is ", areaOnPage(frame), ", which is not inside ", pathText(page.path.filename()), " of ", size);
    }
}

/// Where a pixel of the art lies on its page.
IntPoint onPage(const PackedFrame& frame, IntPoint at) {
    PixelSize size = frame.art.size();
    for (int turn = 0; turn < frame.turns; ++turn) {
        at = {size.height - 1 - at.y, at.x};
        std::swap(size.width, size.height);
    }
    return frame.corner + at;
}

}  // namespace

void checkCount(std::size_t count, int limit, std::string_view what, const std::filesystem::path& path) {
    if (count > static_cast<std::size_t>(limit)) {
        fail<FileError>(pathText(path), ": past the limit of ", limit, ' ', what, " in a sheet");
    }
}

void addNinePatch(PackedSheet& sheet, IntRect center) {
    const int index = static_cast<int>(sheet.frames.size()) - 1;
    const PackedFrame& frame = sheet.frames.back();
    sheet.slices.push_back({frame.name, {{index, IntRect::of(frame.size), center}, {index + 1}}});
}

AnimationTag tagOf(std::string name, std::vector<int> frames) {
    const auto [first, last] = std::ranges::minmax(frames);
    const bool run = std::ranges::adjacent_find(frames, [](int a, int b) { return b != a + 1; }) == frames.end();
    return {
        .name = std::move(name), .first = first, .last = last, .order = run ? std::vector<int>{} : std::move(frames)};
}

std::optional<PackedFormat> packedFormatOf(std::span<const std::uint8_t> bytes, const std::filesystem::path& path) {
    if (rasterFormatOf(bytes) || isAseprite(bytes)) return std::nullopt;
    const std::size_t first = asText(bytes).find_first_not_of(" \t\r\n\xEF\xBB\xBF");
    if (first != std::string_view::npos && bytes[first] == '{') return PackedFormat::Json;
    if (first != std::string_view::npos && bytes[first] == '<') return std::nullopt;
    if (looksLikeGdxAtlas(bytes) || sameIgnoringCase(pathText(path.extension()), ".atlas")) return PackedFormat::Atlas;
    return std::nullopt;
}

bool isPackedSheet(std::span<const std::uint8_t> bytes, const std::filesystem::path& path) {
    const std::optional<PackedFormat> format = packedFormatOf(bytes, path);
    if (format != PackedFormat::Json) return format.has_value();
    // This spares most maps from being parsed twice.
    if (asText(bytes).find("\"frames\"") == std::string_view::npos) return false;
    const Document document{bytes, path};
    return document.root()["frames"] || document.root()["textures"];
}

PackedSheet readPackedSheet(std::span<const std::uint8_t> bytes, const std::filesystem::path& path,
                            const FileSource& files) {
    const bool json = packedFormatOf(bytes, path) == PackedFormat::Json;
    PackedSheet sheet = json ? readSheetJson(bytes, path) : readGdxAtlas(bytes, path);
    if (sheet.frames.empty()) fail<FileError>(pathText(path), ": the sheet has no frames");
    readPages(sheet, path, files);
    for (PackedFrame& frame : sheet.frames) {
        // A packer may trim a blank frame to nothing.
        frame.size = {std::max(frame.size.width, 1), std::max(frame.size.height, 1)};
        checkFrame(sheet, frame, path);
    }
    return sheet;
}

LoadedImage unpackFrame(const PackedSheet& sheet, int index, std::optional<std::uint8_t> blank) {
    const PackedFrame& frame = sheet.frames[index];
    const LoadedImage& page = sheet.pages[frame.page].picture;
    const IntRect shown = frame.art.intersected(IntRect::of(frame.size));
    LoadedImage whole = blankLike(page, frame.size, blank.value_or(0));
    if (!blank && shown.size() != frame.size) whole.indices = {};
    for (int y = shown.y; y < shown.bottom(); ++y) {
        for (int x = shown.x; x < shown.right(); ++x) {
            const IntPoint from = onPage(frame, IntPoint{x, y} - frame.art.position());
            whole.image.at(x, y) = page.image.at(from.x, from.y);
            if (whole.indexed()) {
                whole.indices[y * frame.size.width + x] = page.indices[from.y * page.image.width() + from.x];
            }
        }
    }
    return whole;
}

}  // namespace weft::detail
