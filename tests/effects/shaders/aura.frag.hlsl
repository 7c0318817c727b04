// @weft:emission
float4 emission(float2 uv) {
    float3 c = sampleSource(uv).rgb;
    return saturate(c.b - max(c.r, c.g));
}

float4 main(float2 uv : TEXCOORD0) : SV_Target0 { return sampleSource(uv) + sampleEmission(uv); }
