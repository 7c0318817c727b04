// @weft:raw
#include "case.hlsli"

float4 shade() {
    int items[5];
    for (int i = 0; i < five; ++i) {
        int item = (x * 37 + y * 11) * (i + 3) % 256;
        int at = i;
        for (; at > 0; --at) {
            if (items[at - 1] <= item) break;
            items[at] = items[at - 1];
        }
        items[at] = item;
    }
    return bytes(items[0], items[1], items[3], items[4]);
}
