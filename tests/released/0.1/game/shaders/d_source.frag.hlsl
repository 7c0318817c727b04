// Each row reads the source in another way.
cbuffer Params : register(b1, space3) {
    float2 offset;
};

float4 main(float2 uv : TEXCOORD0) : SV_Target0 {
    float width, height;
    SourceTexture.GetDimensions(width, height);
    int row = int(uv.y * height);
    if (row > 4) discard;
    if (row == 0) return sampleSource(uv - offset);
    if (row == 1) return SourceTexture.Sample(SourceSampler, uv - offset);
    if (row == 2) return SourceTexture.SampleLevel(SourceSampler, uv - offset, 0);
    if (row == 3) return SourceTexture.Load(int3(floor((uv.x - offset.x) * width), row, 0));
    return float4(width / 255, height / 255, 0, 1);
}
