// @weft:raw
#include "case.hlsli"

#define STOPS 3
static const int spare = 1;

cbuffer Params : register(b1, space3) {
    float3 tint;  // Three words, with no padding after them.
    int count, unused[spare];
    bool flip;
    float2x2 turn;
    float2 stops[STOPS];
};

float4 shade() {
    float2 turned = mul(turn, float2(u, v));
    return float4(tint.b * count, flip ? turned.y : turned.x, stops[x % 3].y, asfloat(WeftData[1 + x % 3]));
}
