// @weft:gpu-only
#include "quads.hlsli"
#include "shade.hlsli"

float4 main(PlacedQuad quad) : SV_Target0 {
    Source source = {quad.walk, quad.paletteAndTint.xyz};
    int2 shown = int2((quad.position.xy - quad.corner) * inverseScale);
    return pixelOf(fetch(source, shown, 0), quad.paletteAndTint.w, quad.position.xy);
}
