// Where a side of an isometric cell is odd, every other row falls on half a pixel. Tiled finds the first cell that it
// has to draw, and steps on from there by halves that it has rounded down. So which way each row goes depends on where
// drawing began. In an exported picture, that is the top left of the layer's box, less the room that its tiles need.
#include "formats/tiled/tiled.h"

namespace weft::detail::tiled {
namespace {

/// How far to the right of their cells, and below them, the layer's tiles may reach when turned.
Point overhang(const MapLayer& layer, const MapData& map) {
    Point offset;
    int side = 0;
    layer.cells.forEach(layer.cells.bounds(), [&](IntPoint, MapCell cell) {
        const MapTileset& tileset = *map.tilesetOf(cell);
        offset = {std::max<double>(offset.x, tileset.offset.x), std::max<double>(offset.y, tileset.offset.y)};
        if (!tileset.fitsGrid) side = std::max({side, tileset.tileSize.width, tileset.tileSize.height});
    });
    return {std::max(0.0, offset.x + side - layer.grid.tileSize.width), offset.y};
}

}  // namespace

void roundAsExported(MapLayer& layer, const MapData& map) {
    MapGrid& grid = layer.grid;
    const PixelSize size = grid.tileSize;
    if (grid.orientation != MapOrientation::Isometric || ((size.width | size.height) & 1) == 0) return;
    const Point half{size.width / 2, size.height / 2};
    const Point begin = grid.worldBox(layer.cells.bounds()).position() - overhang(layer, map);

    IntPoint cell = grid.cellAt(begin);
    // The top left of the cell's box, as Tiled keeps it.
    Point corner = grid.objectToWorld({}) - Point{half.x, 0} +
                   Point{(1.0 * cell.x - cell.y) * size.width, (1.0 * cell.x + cell.y) * size.height} / 2;
    const bool inUpperHalf = corner.y + size.height - begin.y > half.y;
    const bool inLeftHalf = begin.x - corner.x < half.x;
    if (inUpperHalf) {
        cell -= inLeftHalf ? IntPoint{1, 0} : IntPoint{0, 1};
        corner -= Point{inLeftHalf ? half.x : -half.x, half.y};
    }
    const bool nextIsLeft = inUpperHalf != inLeftHalf;
    for (int row = 0; row < 2; ++row) {
        const Point shift = Point{std::trunc(corner.x), std::ceil(corner.y)} - grid.cellBox(cell).position();
        // It is more only for a layer that is too far out to be loaded.
        if (shift.length() < 3) grid.rounding[(cell.x + cell.y) & 1] = IntPoint{shift};
        cell += nextIsLeft ? IntPoint{0, 1} : IntPoint{1, 0};
        corner += Point{nextIsLeft ? -half.x : half.x, size.height / 2.0};
    }
}

}  // namespace weft::detail::tiled
