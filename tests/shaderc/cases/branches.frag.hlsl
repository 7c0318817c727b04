// @weft:raw
#include "case.hlsli"

float4 shade() {
    float4 color = 0.25;
    if (x % 3 == 0) {
        color.r = sin(u);
        if (five > 4) color.g = y > 5 ? exp(-u) : 1; else color.g = cos(u);
    } else if (x > 30) {
        color.b = pow(u, 3);
    } else if (y == five) {
        color.a = cos(u);
    }
    return color;
}
