// Slides the art left by a share of its width, and swaps red with blue.
cbuffer Params : register(b1, space3) {
    float slide;
};

float4 main(float2 uv : TEXCOORD0) : SV_Target0 { return sampleSource(uv + float2(slide, 0)).bgra; }
