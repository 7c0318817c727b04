// What the vertex shader for triangles hands to its fragment shader.
#include "records.hlsli"

struct PlacedTriangle {
    float4 position : SV_Position;
    // A Source, and in the last slot the shift of the texel ramps.
    nointerpolation int4 texels : TEXCOORD0;
    nointerpolation uint4 paletteAndShift : TEXCOORD1;
    // The corners, clockwise, and then the size of the patch, which is 0 if there is none.
    nointerpolation int4 corners : TEXCOORD2;
    nointerpolation int4 cornerAndSize : TEXCOORD3;
    nointerpolation int4 bounds : TEXCOORD4;
    // The ramps of the texel, then the filter, the two address modes and the level.
    nointerpolation uint4 texelSteps : TEXCOORD5;
    nointerpolation uint2 texelStart : TEXCOORD6;
    nointerpolation uint4 sampling : TEXCOORD7;
    nointerpolation uint4 tintStart : TEXCOORD8;
    nointerpolation uint4 tintPerX : TEXCOORD9;
    nointerpolation uint4 tintPerY : TEXCOORD10;
};

// Has the sign of the cross product, which needs 50 bits. Floats give that sign unless the product is small, and if it
// is small, its low 32 bits are all of it.
int turnOf(int2 from, int2 to) {
    float estimate = float(from.x) * float(to.y) - float(from.y) * float(to.x);
    if (abs(estimate) > 1e9) return estimate > 0 ? 1 : -1;
    return int(uint(from.x) * uint(to.y) - uint(from.y) * uint(to.x));
}
