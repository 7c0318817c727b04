// @weft:raw
#include "case.hlsli"

float4 shade() {
    int n = x + y * 3 + 1, steps = 0, peak = 0;
    while (n != 1) {
        n = (n & 1) != 0 ? 3 * n + 1 : n / 2;
        peak = max(peak, n);
        ++steps;
    }
    return bytes(steps, steps * 9, peak, 255);
}
