// @weft:raw
#include "case.hlsli"

float4 shade() {
    bool3 low = int3(x, y, x + y) < int3(20, 9, 25);
    bool odd = (x & 1) != 0;
    return bytes(all(low) ? 200 : any(low) ? 100 : 0, (low.x != odd) ? 255 : 0, (low.y == odd || five < 3) ? 255 : 0,
                 (!low.z && x >= 30 && y <= 12) ? 255 : 0);
}
