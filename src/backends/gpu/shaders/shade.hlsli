// What the fragment shaders of a draw pass share: fetching a texel, and making a pixel of it.

Texture2D<float4> Picture : register(t0, space2);
// A copy of the target, for the blends that the fixed-function unit cannot do.
Texture2D<float4> Backdrop : register(t1, space2);
StructuredBuffer<uint> Heap : register(t2, space2);
#include "art.hlsli"

cbuffer Uniforms : register(b0, space3) {
#ifdef TILES
    TileShading map;
#define shading map.common
#else
    Shading shading;
#endif
};

float4 fetch(Source source, int2 shown, int level) {
    uint address = addressOf(source, shown);
    if (source.storage == AsTexture) return levelsOf(Picture.Load(int3(address & 0xffff, address >> 16, level)));
    return unpacked(artAt(source, address, source.storage));
}

float4 blended(float4 s, float4 d) {
    float3 overlap = shading.blend.x * s.a * d.rgb + shading.blend.y * d.a * s.rgb + shading.blend.z * s.rgb * d.rgb;
    return (1 - d.a) * s + (1 - s.a) * d + float4(overlap, s.a * d.a);
}

float4 pixelOf(float4 texel, uint tint, float2 position) {
    if (shading.straightAlpha != 0) texel = modulated(texel, float4(texel.aaa, 255));
    if (tint != 0xffffffff) texel = modulated(texel, unpacked(tint));
    float4 color = texel * shading.gain;
    if (shading.readsTarget != 0) color = blended(color, Backdrop.Load(int3(position, 0)));
    return color;
}
