// @weft:raw
#include "case.hlsli"

float4 shade() {
    uint n = uint(x * 1021 + y + 1);
    return bytes(countbits(n) * 9 + firstbitlow(n) * 40, firstbithigh(n) * 15, reversebits(n) >> 24,
                 (~n ^ (n << (y & 3))) | 3);
}
