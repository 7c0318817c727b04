#include "formats/raster/raster.h"

#include <weft/error.h>
#include <weft/png.h>

#include "core/files.h"
#include "core/text.h"
#include "formats/gif/read.h"

namespace weft::detail {

std::optional<RasterFormat> rasterFormatOf(std::span<const std::uint8_t> bytes) {
    const std::string_view start{reinterpret_cast<const char*>(bytes.data()), bytes.size()};
    if (start.starts_with("\x89PNG")) return RasterFormat::Png;
    if (start.starts_with("\xFF\xD8\xFF")) return RasterFormat::Jpeg;
    if (start.starts_with("GIF87a") || start.starts_with("GIF89a")) return RasterFormat::Gif;
    // Two letters may start any file, so the length of the header has to be likely too.
    if (start.starts_with("BM") && (bytes.size() < 18 || (bytes[14] >= 12 && bytes[15] == 0))) return RasterFormat::Bmp;
    return std::nullopt;
}

LoadedImage decodeRaster(std::span<const std::uint8_t> bytes, std::string_view name) {
    const std::optional<RasterFormat> format = rasterFormatOf(bytes);
    if (!format) fail<FileError>(name, bytes.empty() ? ": the file is empty" : ": not a PNG, JPEG, BMP or GIF file");
    switch (*format) {
    case RasterFormat::Jpeg: return decodeJpeg(bytes, name);
    case RasterFormat::Bmp: return decodeBmp(bytes, name);
    case RasterFormat::Gif: return decodeGif(bytes, name);
    default: return decodePng(bytes, name);
    }
}

LoadedImage loadRaster(const std::filesystem::path& path) { return decodeRaster(readFile(path), pathText(path)); }

}  // namespace weft::detail
