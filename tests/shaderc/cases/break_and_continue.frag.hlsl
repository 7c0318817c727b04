// @weft:raw
#include "case.hlsli"

float4 shade() {
    int total = 0, i = 0, skipped = 0;
    for (; i < 20; ++i) {
        if ((i + x) % 3 == 0) {
            ++skipped;
            continue;
        }
        total += i;
        if (total > x + y) {
            total *= 2;
            break;
        }
    }
    return bytes(total * 3, i * 12, skipped * 40, 255);
}
