// @weft:raw
#include "case.hlsli"

float4 shade() {
    // Either loop would run for ever on the pixels that do not reach it.
    int n = x % 4, steps = 0;
    if (n != 0) {
        for (; n < 100; n *= 2) ++steps;
    }
    if (x > 100) {
        for (float t = five - 5; t < 1; t *= 2) ++steps;
    }
    return bytes(n, steps * 30, 0, 255);
}
