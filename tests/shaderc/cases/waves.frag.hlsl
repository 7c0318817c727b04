// @weft:raw
#include "case.hlsli"

float4 shade() { return float4(sin(x * 7.3 - 150), cos(x * y * 1.1), tan(u - 0.5), sin(radians(y * 40.0))) / 2 + 0.5; }
