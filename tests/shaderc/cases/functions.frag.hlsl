// @weft:raw
#include "case.hlsli"

int split(int n, out int low, inout int calls) {
    ++calls;
    low = n & 3;
    if (n < 8) return -1;
    return n >> 2;
}

float4 shade() {
    int calls = 0, low;
    int high = split(x, low, calls);
    if (high > 4) high = split(high + y, low, calls);
    return bytes(high * 20, low * 60, calls * 100, 255);
}
