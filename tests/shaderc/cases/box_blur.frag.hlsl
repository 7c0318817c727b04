// @weft:raw
#include "case.hlsli"

float4 shade() {
    int2 size;
    WeftInput0.GetDimensions(size.x, size.y);
    float4 total = 0;
    for (int j = -five / 2; j <= five / 2; ++j) {
        for (int i = -five / 2; i <= five / 2; ++i) {
            total += WeftInput0.Load(int3(clamp(int2(x + i, y + j), 0, size - 1), 0));
        }
    }
    return total / (five * five);
}
