#pragma once

#include <weft/geometry.h>

#include <filesystem>

namespace weft::detail {

struct PngOutline {
    PixelSize size{};
    /// 0 unless it is indexed.
    int colors = 0;
};

/// Checks that the file is whole, but decodes no pixel, and holds only a little of it at a time. Throws FileError.
PngOutline readPngOutline(const std::filesystem::path& path);

}  // namespace weft::detail
