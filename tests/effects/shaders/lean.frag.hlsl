// Leans the picture, and tints it from the table.
cbuffer Params : register(b1, space3) {
    float lean;
};

float4 main(float2 uv : TEXCOORD0) : SV_Target0 {
    return sampleSource(uv + float2(lean * (uv.y - 0.5), 0)) * paramRowAtUv(uv);
}
