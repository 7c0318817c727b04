// Draws the glyphs for a texture of cell means.
// @weft:raw
#include "ascii.hlsli"
#include "records.hlsli"

float4 main(float4 position : SV_Position, nointerpolation uint record : TEXCOORD0) : SV_Target0 {
    WeftAsciiGlyphsRecord glyphs = weftReadAsciiGlyphsRecord(record);
    uint2 at = uint2(glyphs.tables) + uint2(position.xy);
    uint2 eighths = uint2(WeftData[at.x], WeftData[at.y]);
    float3 mean = round(WeftInput0.Load(int3(eighths >> 3, 0)).rgb * 255);
    return asciiShade(uint3(mean), eighths & 7, glyphs.colored != 0);
}
