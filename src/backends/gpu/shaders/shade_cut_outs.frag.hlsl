// @weft:gpu-only
// Quads with no partly transparent pixel, drawn from front to back: the depth test lets each pixel be written once.
#include "quads.hlsli"
#include "shade.hlsli"

float4 main(PlacedQuad quad) : SV_Target0 {
    Source source = sourceOfQuad(quad);
    float4 texel = fetch(source, int2((quad.position.xy - quad.corner) * shading.inverseScale), 0);
    if (texel.a == 0) discard;
    return modulated(texel, unpacked(quad.paletteAndTint.w)) * shading.gain;
}
