// Files that hold only pixels: PNG, JPEG, BMP and GIF. Every game links these readers, so Aseprite's is not among them.
#pragma once

#include <weft/image.h>

#include <filesystem>
#include <optional>
#include <string_view>

namespace weft::detail {

enum class RasterFormat : std::uint8_t { Png, Jpeg, Bmp, Gif };

/// By the first 18 bytes.
std::optional<RasterFormat> rasterFormatOf(std::span<const std::uint8_t> bytes);

/// A GIF gives its first frame. Each throws FileError.
LoadedImage decodeRaster(std::span<const std::uint8_t> bytes, std::string_view name = "image data");
LoadedImage loadRaster(const std::filesystem::path& path);
LoadedImage decodeJpeg(std::span<const std::uint8_t> bytes, std::string_view name);
LoadedImage decodeBmp(std::span<const std::uint8_t> bytes, std::string_view name);

}  // namespace weft::detail
