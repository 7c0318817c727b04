// @weft:raw
#include "case.hlsli"

float4 shade() { return float4(pow(x / 44.0, 0.2 + v * 4), exp(-u * 5), log(x + 1.0) / 4, exp2(u) * log2(v + 1) / 2); }
