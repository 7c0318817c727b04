// What the fragment shaders of a draw pass share: fetching a texel, and making a pixel of it.

Texture2D<float4> Picture : register(t0, space2);
// A copy of the target, for the blends that the fixed-function unit cannot do.
Texture2D<float4> Backdrop : register(t1, space2);
StructuredBuffer<uint> Heap : register(t2, space2);
#include "art.hlsli"

// As `Shading` in draw_list.h.
cbuffer Shading : register(b0, space3) {
    float inverseScale;
    // 1/255, or half of it for the modes that halve.
    float gain;
    uint straightAlpha;
    // 0, or the BlendMode to apply against the backdrop.
    uint backdropMode;
#ifdef TILES
    // As `TileShading`. A divisor's shift is its logarithm, or -1 if it is no power of two.
    int4 scrollAndWrap;
    int4 mapPixelsAndShifts;
    int4 tileSizeAndShifts;
    int scale;
    int scaleShift;
    uint columns;
    uint mapTint;
    uint firstCell;
    uint firstSource;
    int firstRowScroll;
    int firstColumnScroll;
    // The projection's rows; then the fraction, and the side of a block, which is 0 with no warp.
    float4 rowU;
    float4 rowV;
    float4 rowW;
    float2 footprint;
    uint stretch;
#endif
};

static const uint modeSubtract = 2, modeMultiply = 3, modeHalf = 5;

float4 fetch(Source source, int2 shown, int level) {
    uint address = addressOf(source, shown);
    uint storage = uint(source.walk.w);
    if (storage == storedAsTexture) return levelsOf(Picture.Load(int3(halves(address), level)));
    return unpacked(artAt(source, address, storage));
}

float4 blended(float4 s, float4 d) {
    float3 difference = s.a * d.rgb - d.a * s.rgb;
    float3 overlap = backdropMode == modeSubtract   ? difference
                     : backdropMode == modeMultiply ? s.rgb * d.rgb
                     : backdropMode == modeHalf     ? (s.a * d.rgb + d.a * s.rgb) / 2
                                                    : difference / 2;
    return (1 - d.a) * s + (1 - s.a) * d + float4(overlap, s.a * d.a);
}

float4 pixelOf(float4 texel, uint tint, float2 position) {
    if (straightAlpha != 0) texel = modulated(texel, float4(texel.aaa, 255));
    if (tint != 0xffffffff) texel = modulated(texel, unpacked(tint));
    float4 color = texel * gain;
    if (backdropMode != 0) color = blended(color, Backdrop.Load(int3(position, 0)));
    return color;
}
