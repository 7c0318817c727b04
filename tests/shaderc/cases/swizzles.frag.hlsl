// @weft:raw
#include "case.hlsli"

float4 shade() {
    float4 color = float4(u, v, 0.25, 0.75).wzyx;
    color.yx = color.zw;
    color[x & 3] = color[(y + five) & 3];
    return color;
}
