// @weft:gpu-only
// A plain tile layer, straight from its art.

StructuredBuffer<uint> Heap : register(t0, space2);
StructuredBuffer<uint> Cells : register(t1, space2);
StructuredBuffer<uint4> Sources : register(t2, space2);
#include "art.hlsli"
#include "plain_tiles.hlsli"
#include "tile_sources.hlsli"

float4 main(float4 position : SV_Position, nointerpolation uint record : TEXCOORD0) : SV_Target0 {
    uint2 at = mapPixelAt(position.xy);
    uint cell = cellAt(at, record);
    if (cell == 0) discard;
    Source source = sourceOfCell(map.firstSource, cell);
    uint address = addressOf(source, int2(at & uint2(map.tileMasks)));

    uint word;
    [branch] if (map.allIndex8 != 0) {
        word = artAt(source, address, AsIndex8);
    } else {
        word = artAt(source, address, source.storage);
    }
    float4 texel = unpacked(word);
    [branch] if (map.tint != 0xffffffff) texel = modulated(texel, unpacked(map.tint));
    return texel * map.gain;
}
