#include "compose/tile_planner.h"

#include <weft/limits.h>

#include "compose/map_placement.h"
#include "core/text.h"
#include "seam/tile_math.h"

namespace weft::detail {
namespace {

void check(const TileContent& content) {
    const PixelSize tile = content.tileSize;
    if (tile.empty() || std::max(tile.width, tile.height) > limits::textureSize)
        fail<std::invalid_argument>("tiles cannot be ", tile);
    if (content.columns <= 0 || content.cells.size() % content.columns != 0) {
        fail<std::invalid_argument>(content.cells.size(), " cells do not make rows of ", content.columns, " columns");
    }
    if (std::ssize(content.cells) > limits::mapCells) {
        fail<std::invalid_argument>(content.cells.size(), " cells is past the limit of ", limits::mapCells);
    }
}

}  // namespace

void TilePlanner::plan(const TileContent& content, const LayerView& view, const Stage& stage) {
    if (content.cells.empty()) return;
    check(content);
    seam::TileMap map{.size = {content.columns, static_cast<int>(content.cells.size() / content.columns)},
                      .tileSize = content.tileSize,
                      .wrapX = seamWrap(content.wrap),
                      .wrapY = seamWrap(content.wrap),
                      .rowScroll = lineScroll(content.rowScroll, stage.viewport.height, stage.scale),
                      .columnScroll = lineScroll(content.columnScroll, stage.viewport.width, stage.scale)};
    const bool shows = placeMap(map, view, stage);

    // Even a layer that does not show must hear that its cells changed: the game may say so only once.
    CellPacker& packer = layers_.at(view.key, passes_.core());
    ++(packer.update(content, shows ? seam::cellsInView(map) : IntRect{}) ? stats_.tilemapUploads
                                                                          : stats_.tilemapSkips);
    map.cells = packer.cells();
    map.patches = packer.patches(content);
    if (shows && !map.patches.items.empty()) passes_.draw(stage.target, map);
}

std::span<const std::int32_t> TilePlanner::lineScroll(const Items<float>& offsets, int lines, int scale) {
    if (offsets.empty()) return {};
    const auto snapped = passes_.arena().allocate<std::int32_t>(lines);
    for (std::size_t line = 0; line < snapped.size(); ++line) {
        const float offset = line < offsets.size() ? offsets[line] : 0;
        if (!(std::abs(offset) * static_cast<float>(scale) <= 1 << 24)) {
            fail<std::invalid_argument>("the scroll of line ", line, " must be finite and within ", (1 << 24) / scale);
        }
        snapped[line] = static_cast<std::int32_t>(snap(offset, scale));
    }
    return snapped;
}

}  // namespace weft::detail
