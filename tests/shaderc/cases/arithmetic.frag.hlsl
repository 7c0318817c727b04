// @weft:raw
#include "case.hlsli"

float4 shade() { return float4(u * v + 0.1, (u - v) / 2 + 0.5, -u + 1, mad(u, 0.5, rcp(five))); }
