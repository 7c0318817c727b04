// @weft:emission
float4 emission(float2 uv) { return float4(sampleSource(uv).b / 2, 0, 0, 0); }

float4 main(float2 uv : TEXCOORD0) : SV_Target0 { return sampleSource(uv) + float4(sampleEmission(uv).rgb, 0); }
