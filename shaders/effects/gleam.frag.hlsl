cbuffer Params : register(b1, space3) {
    float sweep;
    float width;
    float gain;
    float slant;
};

float4 main(float2 uv : TEXCOORD0) : SV_Target0 {
    float4 color = sampleSource(uv);
    float band = smoothstep(0, 1, 1 - abs(uv.x - sweep - slant * (0.5 - uv.y)) * (1 / width));
    // Light stops at white, which for a translucent pixel is its alpha.
    return float4(min(color.rgb + gain * band * weftLuminance(color.rgb), max(color.rgb, color.a)), color.a);
}
