// Bloom and Glow. `emission` is also the stock brightpass of a game's emission stages.
// @weft:emission
cbuffer Params : register(b1, space3) {
    float threshold;
    // Emit white in place of the pixel's own colour.
    bool silhouette;
    float3 tint;
};

float4 emission(float2 uv) {
    float4 color = sampleSource(uv);
    // The margin keeps a grey that equals the threshold from passing it by rounding.
    bool emits = threshold == 0 || weftLuminance(color.rgb) > threshold * color.a + 1e-6;
    return emits ? (silhouette ? color.aaaa : color) : 0;
}

float4 main(float2 uv : TEXCOORD0) : SV_Target0 {
    float3 light = sampleEmission(uv).rgb * tint;
    // The least alpha that keeps the sum a premultiplied colour, so that a halo survives over nothing.
    return sampleSource(uv) + float4(light, max(light.r, max(light.g, light.b)));
}
