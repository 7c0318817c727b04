// @weft:raw
#include "case.hlsli"

float4 shade() {
    int n = x - 22;
    return bytes(n / (y + 1) + n % (y + 2), abs(n) * -3, clamp(n, -five, 7) + sign(n), (n >> 2) + min(n, y) + max(n, -y) + x % five);
}
