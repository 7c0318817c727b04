// @weft:additive
cbuffer Params : register(b1, space3) {
    float3 lampColor;
};

float4 main(float2 uv : TEXCOORD0) : SV_Target0 { return sampleSource(uv) + float4(lampColor * uv.x, 0); }
