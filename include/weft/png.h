// PNG files, with straight alpha. Gamma and colour profiles are ignored: pixel art is shown as stored.
#pragma once

#include <weft/image.h>

#include <filesystem>
#include <span>
#include <string_view>

namespace weft {

/// Reads any colour type and depth; an indexed file keeps its indices. Throws FileError.
LoadedImage loadPng(const std::filesystem::path& path);
/// The same from memory; `name` stands for the path in messages.
LoadedImage decodePng(std::span<const std::uint8_t> bytes, std::string_view name = "PNG data");

/// Writes 8-bit RGBA. An old file is replaced only once the new one is whole. Throws FileError.
void savePng(const std::filesystem::path& path, ImageView image);
std::vector<std::uint8_t> encodePng(ImageView image);

}  // namespace weft
