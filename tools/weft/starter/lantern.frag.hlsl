// Darkens the picture away from a point. The game sets these parameters by name.
cbuffer Params : register(b1, space3) {
    float2 lantern;
    float2 reach;
};

float4 main(float2 uv : TEXCOORD0) : SV_Target0 {
    float4 color = sampleSource(uv);
    float light = 1 - smoothstep(0.2, 1, length((uv - lantern) / reach));
    return float4(color.rgb * lerp(float3(0.2, 0.22, 0.4), float3(1.3, 1.15, 0.9), ceil(light * 5) / 5), color.a);
}
