// Multiplies the scene (input 0) by the light grid (input 1), but for what glows (input 2).
// src/lighting/light_kernels.cpp does the same arithmetic on the CPU.
// @weft:raw
#include "projection.hlsli"

float4 main(float4 position : SV_Position, nointerpolation uint record : TEXCOORD0) : SV_Target0 {
    WeftRelightRecord relight = weftReadRelightRecord(record);
    float2 centre = (floor(position.xy * relight.perBlock) + 0.5) * relight.block;
    float4 cell = WeftInput1.Load(projectedTexel(record, centre));
    float3 light = cell.rgb * (cell.a * (255.0 / WEFT_LIGHT_UNIT));

    float4 scene = WeftInput0.Load(int3(position.xy, 0));
    float3 lit = scene.rgb * light;
    if (relight.glows != 0) {
        float3 glow = WeftInput2.Load(int3(position.xy, 0)).rgb;
        lit = max(scene.rgb - glow, 0) * light + glow;
    }
    return float4(scene.rgb + (min(lit, scene.a) - scene.rgb) * relight.strength, scene.a);
}
