// @weft:raw
#include "case.hlsli"

float4 shade() {
    float infinite = asfloat(0x7f800000u + (x & 1));
    return bytes(int((x - 22) * 0.75) * 9, asuint(float(x)) >> 19, isnan(infinite) ? 200 : 50,
                 int(isinf(infinite)) * 99 + int(bool(y)) * 50);
}
