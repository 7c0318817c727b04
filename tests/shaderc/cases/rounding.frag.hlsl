// @weft:raw
#include "case.hlsli"

float4 shade() {
    float t = (x - 22) * 0.25 + 0.125;
    return float4(floor(t), ceil(t), trunc(t), round(t)) / 16 + 0.5;
}
