// Bloom and Glow. `emission` is also the stock brightpass of a game's emission stages.
// @weft:emission

WeftHaloParameters parameters() {
    uint at = weftParameters;
    return weftReadHaloParameters(at);
}

float4 emission(float2 uv) {
    WeftHaloParameters halo = parameters();
    float4 color = sampleSource(uv);
    // The margin keeps a grey that equals the threshold from passing it by rounding.
    bool emits = halo.threshold == 0 || weftLuminance(color.rgb) > halo.threshold * color.a + 1e-6;
    return emits ? (halo.silhouette != 0 ? color.aaaa : color) : 0;
}

float4 main(float2 uv : TEXCOORD0) : SV_Target0 {
    float3 light = sampleEmission(uv).rgb * parameters().tint;
    // The least alpha that keeps the sum a premultiplied colour, so that a halo survives over nothing.
    return sampleSource(uv) + float4(light, max(light.r, max(light.g, light.b)));
}
