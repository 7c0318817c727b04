// @weft:raw
#include "case.hlsli"

float4 shade() {
    return float4(atan2(y - 9.0, x - 22.5) / 6.3 + 0.5, asin(u * 2 - 1) / 3.2 + 0.5, degrees(acos(u * 2 - 1)) / 180,
                  atan(x - 20.0) / 3.2 + 0.5);
}
