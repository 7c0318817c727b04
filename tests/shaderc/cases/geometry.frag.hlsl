// @weft:raw
#include "case.hlsli"

float4 shade() {
    float3 a = float3(u, v, 0.5);
    return float4(length(a) / 2, distance(a.xy, a.yx), normalize(a).z, dot(cross(a, float3(0.2, 0.4, 0.1)), float3(1, 2, 1)) / 2 + 0.5);
}
