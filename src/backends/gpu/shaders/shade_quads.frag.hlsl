// @weft:gpu-only
// Quads with no warp: a pixel's offset from the corner names its texel.
#include "quads.hlsli"
#include "shade.hlsli"

float4 main(PlacedQuad quad) : SV_Target0 {
    Source source = sourceOfQuad(quad);
    int2 shown = int2((quad.position.xy - quad.corner) * shading.inverseScale);
    return pixelOf(fetch(source, shown, 0), quad.paletteAndTint.w, quad.position.xy);
}
