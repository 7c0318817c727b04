// @weft:raw
#include "case.hlsli"

float4 shade() {
    float t = (x - 22) * 0.25 + 0.125;
    float whole;
    float part = modf(t, whole);
    return float4(frac(t), fmod(t, 2.0) / 4 + 0.5, part / 2 + 0.5, whole / 16 + 0.5);
}
