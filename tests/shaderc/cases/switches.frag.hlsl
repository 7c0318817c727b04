// @weft:raw
#include "case.hlsli"

float4 shade() {
    int a = 0, b = 0;
    switch (x % 7) {
    case 0: a = 10; break;
    case 1:
    case 2: a = 40;
    case 3: a += 70; break;
    case 5:
        if (y > 8) break;
        a = 200;
        break;
    default: a = 255 - y;
    }
    switch (five) {
    case 4: b = 1; break;
    case 5: b = x * 5; break;
    }
    return bytes(a, b, 0, 255);
}
