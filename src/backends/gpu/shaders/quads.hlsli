// What the vertex shaders for quads hand to their fragment shaders.
#include "records.hlsli"

struct PlacedQuad {
    float4 position : SV_Position;
    // A Source and a tint, in as few slots as will hold them.
    nointerpolation int4 texels : TEXCOORD0;
    nointerpolation uint4 paletteAndTint : TEXCOORD1;
    nointerpolation float2 corner : TEXCOORD2;
#ifdef WARPED
    // The projection's rows, then the extent's width, its height, and the side of a block.
    nointerpolation float4 rowU : TEXCOORD3;
    nointerpolation float4 rowV : TEXCOORD4;
    nointerpolation float4 rowW : TEXCOORD5;
    nointerpolation int4 originAndSize : TEXCOORD6;
    // From `packedSampling`; then the next level's weight.
    nointerpolation uint2 sampling : TEXCOORD7;
#endif
};

Source sourceOfQuad(PlacedQuad quad) {
    Source source = (Source)0;
    source.address = quad.texels.x;
    source.steps = quad.texels.yz;
    source.storage = quad.texels.w;
    source.paletteAddress = quad.paletteAndTint.x;
    source.paletteLength = quad.paletteAndTint.y;
    source.holeIndex = quad.paletteAndTint.z;
    return source;
}

uint packedSampling(Filter filter, Address addressU, Address addressV, uint level) {
    return filter | addressU << 8 | addressV << 16 | level << 24;
}
