// A screen transition: diamonds grow over the picture, from the right to the left.
cbuffer Params : register(b1, space3) {
    float2 diamonds;  // how many, across and down
    float closed;     // from 0 to 1
};

float4 main(float2 uv : TEXCOORD0) : SV_Target0 {
    float2 fromMiddle = abs(frac(uv * diamonds) - 0.5);
    bool covered = fromMiddle.x + fromMiddle.y < 2 * closed + uv.x - 1;
    return covered ? float4(0.10, 0.07, 0.21, 1) : sampleSource(uv);
}
