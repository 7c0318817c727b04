// @weft:raw
#include "case.hlsli"

float4 shade() {
    return float4(WeftInput0.Load(int3(44 - x, (x * 7 + y) % 19, 0)).r, WeftInput0[uint2(x / 2, y)].g,
                  WeftInput0.Load(int3(clamp(x - five, 0, 30), y, 0)).b, WeftInput0.Load(int3(five, y, 0)).a);
}
