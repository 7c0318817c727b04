// Each mode uses one more thing that a stage is given.
cbuffer Params : register(b1, space3) {
    int mode;
};

float4 main(float2 uv : TEXCOORD0) : SV_Target0 {
    uint columns, rows;
    SourceTexture.GetDimensions(columns, rows);
    float2 size;
    SourceTexture.GetDimensions(size.x, size.y);
    if (mode == 0) return SourceTexture.Sample(SourceSampler, uv + float2(5, 0) / size);
    if (mode == 1) return SourceTexture.SampleLevel(SourceSampler, uv + float2(5, 0) / size, 0);
    if (mode == 2) return SourceTexture.Load(int3(uv * float2(columns, rows), 0) + int3(5, 0, 0));
    if (uv.y > 0.5) discard;
    return paramRow(int(uv.x * columns) - 1);
}
