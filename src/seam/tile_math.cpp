#include "seam/tile_math.h"

#include <weft/transform.h>

namespace weft::detail::seam {
namespace {

/// The unwrapped map pixels that a draw may show; nothing if a warp reaches the horizon or far past the map.
std::optional<IntRect> pixelsInView(const TileMap& map) {
    const auto extremes = [](std::span<const std::int32_t> lines) {
        return lines.empty() ? std::ranges::minmax_result<std::int32_t>{} : std::ranges::minmax(lines);
    };
    const auto [leastX, mostX] = extremes(map.rowScroll);
    const auto [leastY, mostY] = extremes(map.columnScroll);
    // A warp applies its scroll itself, in map pixels.
    const IntRect area = map.warp ? IntRect{0, 0, 1, 1} : map.clip.moved(map.scroll);
    const IntRect scrolled = IntRect::fromEdges(
        floorDiv(area.x + leastX, map.scale), floorDiv(area.y + leastY, map.scale),
        floorDiv(area.right() - 1 + mostX, map.scale) + 1, floorDiv(area.bottom() - 1 + mostY, map.scale) + 1);
    if (!map.warp) return scrolled;
    if (map.warp->stretch) return std::nullopt;

    Transform toMap;
    std::ranges::copy(map.warp->projection, toMap.m.begin());
    const IntRect clip = map.clip.grown(map.warp->block);
    IntRect seen;
    for (const IntPoint corner :
         {clip.position(), {clip.right(), clip.y}, {clip.x, clip.bottom()}, {clip.right(), clip.bottom()}}) {
        const Point at = toMap.apply(corner) + Point{map.warp->fraction};
        if (!(toMap.weight(corner) > 0 && at.length() < TileWarp::reach)) return std::nullopt;
        // The margin covers rounding, here and in a back end's single precision.
        const int margin = 3 + static_cast<int>(at.length() / 1024);
        seen = seen.united(scrolled.moved(IntPoint{at} + map.scroll).grown(margin));
    }
    return seen;
}

/// The first cell and the number of cells along one axis.
std::pair<int, int> cellsAlong(int firstPixel, int pixels, int tile, int cells, TileWrap wrap) {
    const int first = floorDiv(firstPixel, tile);
    const int last = floorDiv(firstPixel + pixels - 1, tile);
    if (wrap == TileWrap::Repeat) return {floorMod(first, cells), std::min(cells, last - first + 1)};
    const int inside = std::clamp(first, 0, cells - 1);
    return {inside, std::clamp(last, 0, cells - 1) - inside + 1};
}

}  // namespace

bool smears(const TileMap& map) {
    if (map.wrapX != TileWrap::Clamp && map.wrapY != TileWrap::Clamp) return false;
    if (map.warp) return true;
    const IntRect seen = *pixelsInView(map);
    return (map.wrapX == TileWrap::Clamp && (seen.x < 0 || seen.right() > map.size.width * map.tileSize.width)) ||
           (map.wrapY == TileWrap::Clamp && (seen.y < 0 || seen.bottom() > map.size.height * map.tileSize.height));
}

IntRect cellsInView(const TileMap& map) {
    const std::optional<IntRect> pixels = pixelsInView(map);
    if (!pixels) return IntRect::of(map.size);
    const IntRect seen = *pixels;
    const auto [x, width] = cellsAlong(seen.x, seen.width, map.tileSize.width, map.size.width, map.wrapX);
    const auto [y, height] = cellsAlong(seen.y, seen.height, map.tileSize.height, map.size.height, map.wrapY);
    return {x, y, width, height};
}

}  // namespace weft::detail::seam
