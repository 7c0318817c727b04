#include "device/long_sheet.h"

#include <weft/error.h>
#include <weft/limits.h>

#include "core/text.h"
#include "formats/raster/pixels.h"

namespace weft::detail {

bool isLong(PixelSize size) { return std::max(size.width, size.height) > limits::textureSize; }

LoadedImage foldSheet(const LoadedImage& picture, const AtlasManifest& layout, std::string_view name) {
    const AtlasGrid& grid = layout.grid;
    const std::int64_t count = std::int64_t{layout.columns()} * layout.rows();
    const AtlasManifest largest{.size = {limits::textureSize, limits::textureSize}, .grid = grid};
    if (count > largest.slotCount()) {
        fail<FileError>(name, ": ", count, " tiles of ", grid.slot, " are past the texture size limit of ",
                        limits::textureSize);
    }
    const int slots = static_cast<int>(count);
    const PixelSize size{largest[std::min(slots, largest.columns()) - 1].right(), largest[slots - 1].bottom()};
    const IntRect whole = IntRect::of(picture.image.size());
    LoadedImage folded = blankLike(picture, size);
    for (int slot = 0; slot < slots; ++slot) {
        const IntRect part = layout[slot].intersected(whole);
        // No index is sure to be transparent.
        if (part != layout[slot]) folded.indices = {};
        if (!part.empty()) paste(picture, part, folded, largest[slot].position());
    }
    return folded;
}

void foldIfLong(LoadedImage& picture, const AtlasGrid& grid, std::string_view name) {
    const auto inRange = [](int length) { return length >= 0 && length <= limits::textureSize; };
    if (grid.slot.empty() || isLong(grid.slot) || !inRange(grid.margin) || !inRange(grid.spacing)) return;
    const AtlasManifest layout{.size = picture.image.size(), .grid = grid};
    if (isLong(layout.size) && layout.slotCount() > 0) picture = foldSheet(picture, layout, name);
}

}  // namespace weft::detail
