// @weft:raw
#include "case.hlsli"

float4 shade() {
    int total = 0, last = 0;
    for (int i = 0; i < x % 5; ++i) {
        int j = 0;
        do {
            total += i * j + 1;
            if (total % 7 == 0) break;
            last = j;
        } while (++j < (x + y) % 4);
        total += j;
    }
    return bytes(total * 5, last * 60, 0, 255);
}
