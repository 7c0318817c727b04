// @weft:raw
#include "case.hlsli"

float4 shade() {
    float2 ray = float2(sin(u * 1.5), -cos(u * 1.5));
    float2 up = float2(0, 1);
    return float4(reflect(ray, up).y, -refract(ray, up, 0.7).y, refract(ray, up, 1.5).x,
                  faceforward(up, float2(0, y - 9.5), up).y / 4 + 0.5);
}
