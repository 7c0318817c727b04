// @weft:raw
// Each rectangle's record is its colour, which is added to the first input.
float4 main(float4 position : SV_Position, nointerpolation uint record : TEXCOORD0) : SV_Target0 {
    float4 color = asfloat(uint4(WeftData[record], WeftData[record + 1], WeftData[record + 2], WeftData[record + 3]));
    uint width, height;
    WeftInput0.GetDimensions(width, height);
    return color + WeftInput0.Load(int3(min(uint2(position.xy), uint2(width, height) - 1), 0));
}
