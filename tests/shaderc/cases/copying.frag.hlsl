// @weft:raw
#include "case.hlsli"

float4 shade() { return WeftInput0.Load(int3(x, y, 0)); }
