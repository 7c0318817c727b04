// @weft:gpu-only
// Quads with a warp. The rasteriser fills a quad's bounds; each pixel projects itself back into the patch, and is
// dropped if it lands outside. So edges follow the seam's formula, and not a GPU's own rules.
// It filters by hand: art is not in a texture, and samplers differ in how they round.
#define WARPED
#include "quads.hlsli"
#include "shade.hlsli"
#include "addressing.hlsli"

float4 sampled(PlacedQuad quad, float2 at, int level) {
    Source source = sourceOfQuad(quad);
    uint2 modes = uint2(quad.sampling.x >> 8, quad.sampling.x >> 16) & 255;
    int2 origin = quad.originAndSize.xy, size = max(quad.originAndSize.zw >> level, 1);
    if (level > 0) {
        at = (origin + at) * size / quad.originAndSize.zw;
        origin = int2(0, 0);
    }
    bool filters = (quad.sampling.x & 255) != Nearest;
    if (filters) at -= 0.5;
    int2 first = origin + int2(floor(at));
    int2 low = addressedPair(first, size, modes);
    float4 color = fetch(source, low, level);
    if (!filters) return color;

    int2 high = addressedPair(first + 1, size, modes);
    float2 weight = floor(frac(at) * 256 + 0.5);
    float4 top = mixed(color, fetch(source, int2(high.x, low.y), level), weight.x);
    float4 bottom = mixed(fetch(source, int2(low.x, high.y), level), fetch(source, high, level), weight.x);
    return mixed(top, bottom, weight.y);
}

float4 main(PlacedQuad quad) : SV_Target0 {
    float side = quad.rowW.w;
    float3 centre = float3((floor(quad.position.xy / side) + 0.5) * side - quad.corner, 1);
    float w = dot(quad.rowW.xyz, centre);
    float2 at = float2(dot(quad.rowU.xyz, centre), dot(quad.rowV.xyz, centre)) / w;
    if (!(w > 0 && all(at >= 0) && all(at < float2(quad.rowU.w, quad.rowV.w)))) discard;

    // A loop, so that there is one copy of the filter to compile.
    float4 texel = 0;
    int levels = quad.sampling.y != 0 ? 2 : 1;
    [loop] for (int i = 0; i < levels; ++i) {
        texel = mixed(texel, sampled(quad, at, int(quad.sampling.x >> 24) + i), i == 0 ? 256 : quad.sampling.y);
    }
    return pixelOf(texel, quad.paletteAndTint.w, quad.position.xy);
}
