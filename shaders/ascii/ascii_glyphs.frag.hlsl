// Draws the glyphs for a texture of cell means. The record is the mode, and where to find a word for target column 0
// and for target row 0. Each such word is a place in the grid, in eighths of a cell.
// @weft:raw
#include "ascii.hlsli"

float4 main(float4 position : SV_Position, nointerpolation uint record : TEXCOORD0) : SV_Target0 {
    uint2 at = uint2(WeftData[record + 1], WeftData[record + 2]) + uint2(position.xy);
    uint2 eighths = uint2(WeftData[at.x], WeftData[at.y]);
    float3 mean = round(WeftInput0.Load(int3(eighths >> 3, 0)).rgb * 255);
    return asciiShade(uint3(mean), eighths & 7, WeftData[record] != 0);
}
