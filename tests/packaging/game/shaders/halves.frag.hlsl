cbuffer Params : register(b1, space3) {
    float2 center;
    float3 factors;
};

float4 main(float2 uv : TEXCOORD0) : SV_Target0 {
    float4 color = sampleSource(uv);
    if (uv.x > center.x) color.rgb *= factors;
    return color;
}
