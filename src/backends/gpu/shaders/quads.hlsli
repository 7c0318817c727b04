// What the vertex shaders for quads hand to their fragment shaders.

struct PlacedQuad {
    float4 position : SV_Position;
    nointerpolation int4 walk : TEXCOORD0;
    nointerpolation uint4 paletteAndTint : TEXCOORD1;
    nointerpolation float2 corner : TEXCOORD2;
#ifdef WARPED
    // The projection's rows, then the extent's width, its height, and the side of a block.
    nointerpolation float4 rowU : TEXCOORD3;
    nointerpolation float4 rowV : TEXCOORD4;
    nointerpolation float4 rowW : TEXCOORD5;
    nointerpolation int4 originAndSize : TEXCOORD6;
    // The filter, address modes and level, a byte each; then the next level's weight.
    nointerpolation uint2 sampling : TEXCOORD7;
#endif
};
