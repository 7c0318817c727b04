// Mirrors the picture, and lowers a yellow shutter over it.
cbuffer Params : register(b1, space3) {
    float lowered;
};

float4 main(float2 uv : TEXCOORD0) : SV_Target0 {
    return uv.y < lowered ? float4(1, 1, 0, 1) : sampleSource(float2(1 - uv.x, uv.y));
}
