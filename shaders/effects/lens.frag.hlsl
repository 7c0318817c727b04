// Shows what a lens made of the scene through its silhouette.
// @weft:raw
#include "color.hlsli"
#include "records.hlsli"

float4 main(float4 position : SV_Position, nointerpolation uint record : TEXCOORD0) : SV_Target0 {
    WeftLensRecord lens = weftReadLensRecord(record);
    int3 inCell = int3(int2(position.xy) + lens.sceneToCell, 0);
    float cover = WeftInput2.Load(inCell).a;
    if (cover == 0) discard;
    cover *= lens.strength;
    float4 under = WeftInput0.Load(int3(position.xy, 0));
    float4 seen = WeftInput1.Load(inCell);
    if (lens.blends != 0) return weftBlend(under, seen * cover, lens.blend, 1);
    return lerp(under, seen, cover);
}
