// The field holds one texel for each glyph, and is not blurred.
// @weft:emission
#include "ascii.hlsli"

cbuffer Params : register(b1, space3) {
    int2 asciiCell;
    bool asciiMode;
};

// The mean of the cell whose first pixel is at `uv`.
float4 emission(float2 uv) {
    int2 first = int2(floor(uv * weft.size));
    int2 pixels = clamp(weft.size - first, 1, asciiCell);
    float3 sum = 0;
    for (int y = 0; y < min(asciiCell.y, weft.size.y); ++y) {
        for (int x = 0; x < min(asciiCell.x, weft.size.x); ++x) {
            float3 bytes = round(weftSourcePixel(first + int2(x, y)).rgb * 255);
            if (x < pixels.x && y < pixels.y) sum += bytes;
        }
    }
    return float4(asciiMean(uint3(sum), pixels.x * pixels.y), 0);
}

// Exact, and far cheaper on the CPU than an integer division.
float2 quotient(float2 whole, float2 by) {
    float2 guess = floor((whole + 0.5) / by);
    return guess * by > whole ? guess - 1 : guess;
}

// Glyph i starts at floor(i * width / columns), so that the grid fits the site.
float4 main(float2 uv : TEXCOORD0) : SV_Target0 {
    float2 glyphs = (weft.size + asciiCell - 1) / asciiCell;
    float2 cell = floor(uv * weftGrid);
    float2 glyph = quotient((cell + 1) * glyphs - 1, weftGrid);
    float2 first = quotient(glyph * weftGrid, glyphs);
    float2 spot = quotient((2 * (cell - first) + 1) * 4, quotient((glyph + 1) * weftGrid, glyphs) - first);
    return asciiShade(uint3(weftFieldTexel(int2(glyph)).rgb), uint2(spot), asciiMode);
}
