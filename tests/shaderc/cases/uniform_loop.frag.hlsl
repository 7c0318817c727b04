// @weft:raw
#include "case.hlsli"

float4 shade() {
    int a = x, b = y, total = 0;
    for (int i = 0; i < five; ++i) {
        int held = a;
        a = b;
        b = held;
        total += a * i;
    }
    int never = 7;
    for (int j = five; j < 5; ++j) never += x;
    return bytes(a * 5, b * 5, total, never * 9);
}
