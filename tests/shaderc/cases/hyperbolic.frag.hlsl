// @weft:raw
#include "case.hlsli"

float4 shade() { return float4(sinh(u) / 2, cosh(u) / 2, tanh(x - 22.0) / 2 + 0.5, tanh(u)); }
