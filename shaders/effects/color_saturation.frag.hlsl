cbuffer Params : register(b1, space3) {
    float saturation;
};

float4 main(float2 uv : TEXCOORD0) : SV_Target0 {
    float4 color = sampleSource(uv);
    return float4(lerp(weftLuminance(color.rgb).xxx, color.rgb, saturation), color.a);
}
