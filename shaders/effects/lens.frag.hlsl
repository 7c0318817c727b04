// Shows what a lens made of the scene through its silhouette. The record is a `LensRecord` (src/effects/records.h).
// @weft:raw
#include "color.hlsli"
#include "words.hlsli"

float4 main(float4 position : SV_Position, nointerpolation uint record : TEXCOORD0) : SV_Target0 {
    int3 inCell = int3(int2(position.xy) + weftInt2(record), 0);
    float cover = WeftInput2.Load(inCell).a;
    if (cover == 0) discard;
    cover *= weftFloat(record + 2);
    float4 under = WeftInput0.Load(int3(position.xy, 0));
    float4 seen = WeftInput1.Load(inCell);
    if (WeftData[record + 3] != 0) return weftBlend(under, seen * cover, weftFloat3(record + 4), 1);
    return lerp(under, seen, cover);
}
