// @weft:additive
#include "redden.hlsli"

cbuffer Params : register(b1, space3) {
    float strength;
};

float4 main(float2 uv : TEXCOORD0) : SV_Target0 { return redden(sampleSource(uv), strength); }
