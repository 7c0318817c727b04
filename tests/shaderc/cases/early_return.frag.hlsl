// @weft:raw
#include "case.hlsli"

float4 shade() {
    if (five == 4) return 1;
    if (x < y) return bytes(10, 20, 30, 40);
    for (int i = 0; i < five; ++i) {
        for (int j = 0; j <= i; ++j) {
            if (i * j + y == x) return bytes(i * 50, j * 50, 255, 255);
        }
    }
    return bytes(x, y, 0, 99);
}
