// @weft:raw
#include "case.hlsli"

float4 shade() { return float4(sqrt(u), rsqrt(x + 1.0), log10(x + 1.0) / 2, ldexp(u, -float(y % 3))); }
