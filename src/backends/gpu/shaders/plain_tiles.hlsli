// The usual tile layer: art in tiles whose sides are powers of two, with no warp or line scroll. Each repeat of the map
// is a rectangle of its own, so nothing wraps here; its record is the index of the cell at the target's top left.
// The includer has declared `Cells`.

// As `PlainTileShading` in draw_list.h.
cbuffer PlainTileShading : register(b0, space3) {
    // Map pixels from the corner of that cell to the target's.
    float2 offset;
    float inverseScale;
    float gain;
    uint2 tileShifts;
    uint2 tileMasks;
    uint columns;
    uint lastCell;
    uint firstSource;
    uint tint;
    uint allIndex8;
    uint sheetRowShift;
    uint sheetColumnMask;
};

uint2 mapPixelAt(float2 position) { return uint2(position * inverseScale + offset); }

uint cellAt(uint2 mapPixel, uint record) {
    uint2 tile = mapPixel >> tileShifts;
    // A GPU also runs this for some pixels just outside the rectangle.
    return Cells[min(record + tile.y * columns + tile.x, lastCell)];
}
