// One axis of a Gaussian blur.
// @weft:raw
#include "records.hlsli"

float4 main(float4 position : SV_Position, nointerpolation uint record : TEXCOORD0) : SV_Target0 {
    WeftBlurRecord blur = weftReadBlurRecord(record);
    float4 sum = 0;
    for (int i = -blur.taps; i <= blur.taps; ++i) {
        int2 texel = int2(position.xy) + i * blur.stride;
        int2 held = clamp(texel, blur.filled.low, blur.filled.high - 1);
        float weight = all(held == texel) ? asfloat(WeftData[record + abs(i)]) : 0;
        sum += WeftInput0.Load(int3(held, 0)) * weight;
    }
    return sum;
}
