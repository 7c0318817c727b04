// @weft:raw
#include "case.hlsli"

float4 shade() {
    uint hash = uint(x + y * 45) * 2654435761u;
    return bytes(hash / 1000003u, hash % uint(y + 2), (hash >> 29) + hash / 4096u + (hash > 0x80000000u ? 99 : 0),
                 uint(float(hash >> 8 << 8) * 0.5) >> 23);
}
