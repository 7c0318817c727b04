// @weft:raw
#include "case.hlsli"

float4 shade() {
    float2x3 m = float2x3(u, 0.2, 0.3, 0.1, v, 0.4);
    float2 column = mul(m, float3(0.5, 0.25, 0.125));
    float3 row = mul(float2(0.5, 0.25), m);
    float2x2 square = mul(m, transpose(m)) * 0.5;
    return float4(column.y, row.z + row.x, square[0][1] + square._m11, determinant(float3x3(m[0], m[1], 1, 0, 1)) / 2 + 0.3);
}
