// One axis of a Gaussian blur. The record is a `BlurRecord` (src/effects/records.h).
// @weft:raw
#include "words.hlsli"

float4 main(float4 position : SV_Position, nointerpolation uint record : TEXCOORD0) : SV_Target0 {
    int2 stride = weftInt2(record);
    int2 low = weftInt2(record + 2);
    int2 high = weftInt2(record + 4);
    int taps = asint(WeftData[record + 6]);
    float4 sum = 0;
    for (int i = -taps; i <= taps; ++i) {
        int2 texel = int2(position.xy) + i * stride;
        int2 held = clamp(texel, low, high - 1);
        float weight = all(held == texel) ? weftFloat(record + 7 + abs(i)) : 0;
        sum += WeftInput0.Load(int3(held, 0)) * weight;
    }
    return sum;
}
