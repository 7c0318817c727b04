// @weft:gpu-only
// Stretches the picture to the screen, as seam::Scaling says. It filters by hand, to round as the CPU does.
#include "levels.hlsli"
#include "records.hlsli"

Texture2D<float4> Picture : register(t0, space2);

cbuffer Uniforms : register(b0, space3) {
    Presenting shown;
};

float4 fetch(int x, int y) { return levelsOf(Picture.Load(int3(clamp(int2(x, y), 0, shown.size - 1), 0))); }

float4 main(float4 position : SV_Position, nointerpolation uint record : TEXCOORD0) : SV_Target0 {
    // The pixel's centre is at numerator / denominator texels. Integers keep the columns of a scaled picture even.
    uint2 denominator = uint2(shown.area.zw) * 2;
    uint2 numerator = (uint2(int2(position.xy) - shown.area.xy) * 2 + 1) * uint2(shown.size);
    if (shown.sharpness.x == 0) {
        int2 nearest = int2(numerator / denominator);
        return float4(fetch(nearest.x, nearest.y).rgb / 255, 1);
    }
    numerator += uint2(shown.area.zw);
    int2 high = int2(numerator / denominator);
    float2 past = float2(numerator % denominator) / float2(denominator);
    float2 weight = floor(saturate((past - 0.5) * shown.sharpness + 0.5) * 256 + 0.5);
    float4 top = mixed(fetch(high.x - 1, high.y - 1), fetch(high.x, high.y - 1), weight.x);
    float4 bottom = mixed(fetch(high.x - 1, high.y), fetch(high.x, high.y), weight.x);
    return float4(mixed(top, bottom, weight.y).rgb / 255, 1);
}
