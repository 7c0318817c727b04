#include "place.hlsli"

// seam::ShaderRect, five words each.
StructuredBuffer<uint> Rects : register(t0, space0);

struct Output {
    float4 position : SV_Position;
    nointerpolation uint record : TEXCOORD0;
};

Output main(uint vertex : SV_VertexID, uint instance : SV_InstanceID) {
    uint item = itemOf(vertex, instance);
    uint at = firstItem + safeItem(item) * 5;
    Output output;
    output.position = cornerOf(vertex, item, int2(Rects[at], Rects[at + 1]), int2(Rects[at + 2], Rects[at + 3]));
    output.record = Rects[at + 4];
    return output;
}
