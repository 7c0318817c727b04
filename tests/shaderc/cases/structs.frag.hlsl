// @weft:raw
#include "case.hlsli"

struct Light {
    float2 at;
    bool on;
    int power;
};

float4 shade() {
    Light lights[3];
    for (int i = 0; i < five - 2; ++i) {
        lights[i].at = float2(u / (i + 1), i * 0.3);
        lights[i].on = x > i * 15;
        lights[i].power = y * i;
    }
    Light chosen = lights[(x + y) % 3];
    return float4(chosen.at, chosen.on, chosen.power / 40.0);
}
