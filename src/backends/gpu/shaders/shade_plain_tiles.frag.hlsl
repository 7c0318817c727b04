// @weft:gpu-only
// The usual tile layer: art in tiles whose sides are powers of two, with no warp or line scroll. Each repeat of the map
// is a rectangle of its own, so nothing wraps here; its record is the index of the cell at the target's top left.

StructuredBuffer<uint> Heap : register(t0, space2);
StructuredBuffer<uint> Cells : register(t1, space2);
StructuredBuffer<uint4> Sources : register(t2, space2);
#include "art.hlsli"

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
};

float4 main(float4 position : SV_Position, nointerpolation uint record : TEXCOORD0) : SV_Target0 {
    uint2 at = uint2(position.xy * inverseScale + offset);
    uint2 tile = at >> tileShifts;
    // A GPU also runs this for some pixels just outside the rectangle.
    uint cell = Cells[min(record + tile.y * columns + tile.x, lastCell)];
    if (cell == 0) discard;
    uint entry = firstSource + (cell - 1) * 2;
    Source source = {int4(Sources[entry]), Sources[entry + 1].xyz};
    uint address = addressOf(source, int2(at & tileMasks));

    uint word;
    [branch] if (allIndex8 != 0) {
        word = artAt(source, address, storedAsIndex8);
    } else {
        word = artAt(source, address, uint(source.walk.w));
    }
    float4 texel = unpacked(word);
    [branch] if (tint != 0xffffffff) texel = modulated(texel, unpacked(tint));
    return texel * gain;
}
