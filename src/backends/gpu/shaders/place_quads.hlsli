#include "place.hlsli"
#include "quads.hlsli"
#include "source.hlsli"

// seam::Quad, two elements each: the patch; then x, y, tint and warp.
StructuredBuffer<uint4> Quads : register(t0, space0);
StructuredBuffer<uint4> Table : register(t1, space0);

#ifdef WARPED
// seam::Warp, seventeen words each.
StructuredBuffer<uint> Warps : register(t2, space0);

float3 rowAt(uint at) { return asfloat(uint3(Warps[at], Warps[at + 1], Warps[at + 2])); }
int2 pairAt(uint at) { return int2(Warps[at], Warps[at + 1]); }

// Returns the size of the quad's bounds. A plain quad among warped ones gets the warp that only enlarges.
int2 addWarp(inout PlacedQuad quad, uint warp, int2 size) {
    quad.rowU = float4(1.0 / scale, 0, 0, size.x);
    quad.rowV = float4(0, 1.0 / scale, 0, size.y);
    quad.rowW = float4(0, 0, 1, 1);
    quad.originAndSize = int4(0, 0, size);
    quad.sampling = uint2(0, 0);
    if (warp == 0) return size * scale;

    uint at = firstWarpWord + (warp - 1) * 17;
    int2 extent = pairAt(at + 13);
    quad.rowU = float4(rowAt(at), extent.x);
    quad.rowV = float4(rowAt(at + 3), extent.y);
    quad.rowW = float4(rowAt(at + 6), block);
    quad.originAndSize.xy = pairAt(at + 11);
    quad.sampling = uint2(pairAt(at + 15));
    return pairAt(at + 9);
}
#endif

PlacedQuad main(uint vertex : SV_VertexID, uint instance : SV_InstanceID) {
    uint item = itemOf(vertex, instance);
    uint at = firstItem + (lastFirst != 0 ? itemCount - 1 - safeItem(item) : safeItem(item)) * 2;
    uint4 patch = Quads[at], rest = Quads[at + 1];
    uint2 ids = halves(patch.x);
    Source source = sourceOf(patch, Table[ids.x], Table[ids.y]);

    PlacedQuad quad;
    quad.walk = source.walk;
    quad.paletteAndTint = uint4(source.palette, rest.z);
    quad.corner = int2(rest.xy);
#ifdef WARPED
    int2 size = addWarp(quad, rest.w, shownSize(patch));
#else
    int2 size = shownSize(patch) * scale;
#endif
    quad.position = cornerOf(vertex, item, int2(rest.xy), size);
    // One depth for all would draw the same picture, but a GPU's coarse test rejects only what is clearly behind.
    if (lastFirst != 0) quad.position.z = 0.99 * item / itemCount;
    return quad;
}
