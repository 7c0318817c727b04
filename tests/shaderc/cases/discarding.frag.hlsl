// @weft:raw
#include "case.hlsli"

float4 shade() {
    if ((x + y) % 5 == 0 || y == five) discard;
    clip(39.5 - x);
    int n = (x + y) % 5;
    // Bounded, because a GPU may go on running a discarded pixel, for which n is 0.
    for (int i = 0; i < 9 && n < 50; ++i) {
        n *= 3;
        if (n == 36) discard;
    }
    return bytes(n, x, y, 255);
}
