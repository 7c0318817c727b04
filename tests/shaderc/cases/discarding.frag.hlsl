// @weft:raw
#include "case.hlsli"

float4 shade() {
    if ((x + y) % 5 == 0 || y == five) discard;
    clip(39.5 - x);
    int n = (x + y) % 5;
    while (n < 50) {
        n *= 3;
        if (n == 36) discard;
    }
    return bytes(n, x, y, 255);
}
