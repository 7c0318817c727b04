#pragma once

#include <weft/atlas.h>
#include <weft/image.h>

#include <string_view>

namespace weft::detail {

/// Whether a side is longer than a texture's can be.
bool isLong(PixelSize size);

/// Lays the slots of a long sheet out again, on the same grid, in rows as long as a texture allows. Each keeps its
/// number, and the last row may have some to spare. `layout.size` may differ from the picture's, which is then cut or
/// padded. Throws FileError if they do not fit.
LoadedImage foldSheet(const LoadedImage& picture, const AtlasManifest& layout, std::string_view name);

/// Folds `picture` if it is long and has slots of `grid`.
void foldIfLong(LoadedImage& picture, const AtlasGrid& grid, std::string_view name);

}  // namespace weft::detail
