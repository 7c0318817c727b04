// @retropp:emission
float4 main(float2 uv : TEXCOORD0) : SV_Target0 { return sampleSource(uv) + float4(sampleEmission(uv).rgb, 0); }
