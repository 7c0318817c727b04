// ColorFill and Transparency. A rectangle lists the steps that touch it, and each pixel takes them in order, rounded to
// eight bits after each, so that one pass gives the bytes that a pass for each would. See src/effects/records.h.
// @weft:raw
#include "color.hlsli"
#include "mask.hlsli"

float4 main(float4 position : SV_Position, nointerpolation uint record : TEXCOORD0) : SV_Target0 {
    uint site = WeftData[record];
    float2 offset = position.xy - weftInt2(site);
    float2 at = (floor(offset * weftFloat(site + 4)) + 0.5) * weftFloat(site + 5);
    float4 backdrop = weftFloat4(site + 6);
    float4 color = WeftInput0.Load(int3(int2(floor(offset)) + weftInt2(site + 2), 0));

    for (uint i = 0; i < WeftData[record + 1]; ++i) {
        uint fill = WeftData[record + 2 + i];
        float cover = 0;
        if (all(at > weftFloat2(fill)) && all(at < weftFloat2(fill + 2))) {
            cover = weftFloat(fill + 5);
            uint mask = WeftData[fill + 4];
            if (mask != 0) cover *= weftCover(mask, at);
        }
        if (cover > 0) {
            float4 next;
            if (WeftData[fill + 6] != 0) {
                next = weftOverBackdrop(color * (1 - cover), backdrop);
            } else {
                next = weftBlend(color, weftFloat4(fill + 7) * cover, weftFloat3(fill + 11), weftFloat(fill + 14));
            }
            color = floor(saturate(next) * 255 + 0.5) * (1.0 / 255);
        }
    }
    return color;
}
