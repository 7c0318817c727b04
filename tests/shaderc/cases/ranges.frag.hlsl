// @weft:raw
#include "case.hlsli"

float4 shade() {
    return float4(clamp(u * 3 - 1, 0.2, 0.7), lerp(min(u, v), max(u, v), 0.25), smoothstep(0.2, 0.9, u),
                  step(20.5, x) * 0.5 + sign(float(y - 9)) * 0.25 + 0.25 * saturate(abs(u * 4 - 2)));
}
