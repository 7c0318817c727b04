#include "backends/gpu/tile_sheets.h"

#include <weft/limits.h>

#include <bit>
#include <utility>

namespace weft::detail::gpu {

TileSheets::Sheet TileSheets::sheetFor(const seam::TileMap& map) {
    // The shader does no arithmetic on a texel, and eight bits cannot hold half of one.
    if (map.blend == BlendMode::Half || map.blend == BlendMode::HalfSubtract) return {};
    const auto last = std::ssize(map.patches.items);
    const int rowShift = static_cast<int>(std::bit_width(std::uint64_t(last)) + 1) / 2;
    const std::int64_t width = std::int64_t{map.tileSize.width} << rowShift;
    const std::int64_t height = map.tileSize.height * ((last >> rowShift) + 1);
    if (map.patches.buffer == seam::BufferId::None || std::max(width, height) > limits::textureSize ||
        width * height > map.clip.size().area()) {
        return {};
    }
    const PixelSize size{static_cast<int>(width), static_cast<int>(height)};
    const Contents contents{map.patches.version, textures_.artVersion(), size, map.tint};
    Kept& kept = kept_[map.patches.buffer];
    if (std::exchange(kept.contents, contents) != contents) {
        kept.drawn = false;
        return {};
    }
    if (kept.size != size) {
        kept.image = makeTexture(device_, size);
        kept.size = size;
    }
    return {kept.image.get(), size, rowShift, !std::exchange(kept.drawn, true)};
}

void TileSheets::forgetContents() {
    for (auto& [id, kept] : kept_) kept.drawn = false;
}

}  // namespace weft::detail::gpu
