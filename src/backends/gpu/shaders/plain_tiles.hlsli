// The usual tile layer: art in tiles whose sides are powers of two, with no warp or line scroll. Each repeat of the map
// is a rectangle of its own, so nothing wraps here; its record is the index of the cell at the target's top left.
// The includer has declared `Cells`.
#include "records.hlsli"

cbuffer Uniforms : register(b0, space3) {
    PlainTileShading map;
};

uint2 mapPixelAt(float2 position) { return uint2(position * map.inverseScale + map.offset); }

uint cellAt(uint2 mapPixel, uint record) {
    uint2 tile = mapPixel >> uint2(map.tileShifts);
    // A GPU also runs this for some pixels just outside the rectangle.
    return Cells[min(record + tile.y * map.columns + tile.x, map.lastCell)];
}
