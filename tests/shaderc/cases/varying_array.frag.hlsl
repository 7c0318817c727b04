// @weft:raw
#include "case.hlsli"

float4 shade() {
    int counts[6] = {0, 0, 0, 0, 0, 0};
    for (int i = 0; i < five; ++i) {
        if (((x >> i) & 1) != 0) counts[(i * x + y) % 6] += 10 + i;
    }
    return bytes(counts[x % 6] * 4, counts[five] * 4, counts[0] * 4, counts[y % 6] * 4);
}
