// @weft:gpu-only
// A plain tile layer, straight from its art.

StructuredBuffer<uint> Heap : register(t0, space2);
StructuredBuffer<uint> Cells : register(t1, space2);
StructuredBuffer<uint4> Sources : register(t2, space2);
#include "art.hlsli"
#include "plain_tiles.hlsli"

float4 main(float4 position : SV_Position, nointerpolation uint record : TEXCOORD0) : SV_Target0 {
    uint2 at = mapPixelAt(position.xy);
    uint cell = cellAt(at, record);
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
