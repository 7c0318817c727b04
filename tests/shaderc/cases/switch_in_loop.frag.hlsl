// @weft:raw
#include "case.hlsli"

float4 shade() {
    int total = 0;
    for (int i = 0; i < five; ++i) {
        switch ((x + i * y) % 4) {
        case 0: continue;
        case 1: total += 3; break;
        case 2:
            if (total > 20) return bytes(total, i * 50, 255, 255);
            break;
        }
        total += 10;
    }
    return bytes(total * 3, 0, 0, 255);
}
