// Places a parallelogram round each seam::Triangle. The fragment shader decides which pixels are inside, so that edges
// follow the seam's formula, and not a GPU's own precision and clipping.
#include "place.hlsli"
#include "source.hlsli"
#include "triangles.hlsli"

StructuredBuffer<uint4> Triangles : register(t0, space0);
StructuredBuffer<uint4> Table : register(t1, space0);

Triangle triangleAt(uint index) {
    uint at = placing.firstItem + index * (bytesOfTriangle / 16);
    Bytes bytes = (Bytes)0;
    [unroll] for (uint i = 0; i < bytesOfTriangle / 4; ++i) bytes.words[i] = Triangles[at + i / 4][i % 4];
    return readTriangle(bytes);
}

TableEntry entryOf(TextureId id) {
    Bytes bytes = bytesOf(Table[id], 0);
    return readTableEntry(bytes);
}

// For a triangle that is at least as tall as it is wide. Two sides are the top and bottom of its bounds, and the others
// are parallel to its tallest edge, so even a long slanting sliver shades few pixels that it does not cover.
float2 hullCorner(float3 x, float3 y, float4 bounds, bool2 far) {
    float3 rise = y.yzx - y, run = x.yzx - x;
    float2 tallest = float2(run.x, rise.x);
    if (abs(rise.y) > abs(tallest.y)) tallest = float2(run.y, rise.y);
    if (abs(rise.z) > abs(tallest.y)) tallest = float2(run.z, rise.z);
    float slope = tallest.x / tallest.y;

    // Where lines of that slope cross the top of the bounds: through the corners, and round the bounds.
    float3 crossings = x - slope * (y - bounds.y);
    float drift = slope * (bounds.w - bounds.y);
    float left = max(min(crossings.x, min(crossings.y, crossings.z)), bounds.x - max(drift, 0)) - 0.25;
    float right = min(max(crossings.x, max(crossings.y, crossings.z)), bounds.z - min(drift, 0)) + 0.25;
    return float2(far.x ? max(left, right) : left, bounds.y) + (far.y ? float2(drift, bounds.w - bounds.y) : 0);
}

float4 hullOf(Triangle shape, int4 bounds, bool2 far) {
    float3 x = float3(shape.first.x, shape.second.x, shape.third.x) / 256;
    float3 y = float3(shape.first.y, shape.second.y, shape.third.y) / 256;
    bool wide = max(x.x, max(x.y, x.z)) - min(x.x, min(x.y, x.z)) > y.z - y.x;
    float2 pixel = hullCorner(wide ? y : x, wide ? x : y, wide ? bounds.yxwz : bounds, far);
    return float4((wide ? pixel.yx : pixel) * placing.pixelToClip + float2(-1, 1), 0, 1);
}

PlacedTriangle main(uint vertex : SV_VertexID, uint instance : SV_InstanceID) {
    uint item = itemOf(vertex, instance);
    Triangle shape = triangleAt(safeItem(item));
    Source source = sourceOf(shape.patch, entryOf(shape.patch.texture), entryOf(shape.patch.palette));
    bool clockwise = turnOf(shape.second - shape.first, shape.third - shape.first) > 0;
    int2 size = shape.patch.texture != 0 ? max(shownSize(shape.patch) >> shape.level, 1) : int2(0, 0);

    PlacedTriangle placed;
    placed.texels = int4(source.address, source.steps, source.storage);
    placed.paletteAndShift = uint4(source.paletteAddress, source.paletteLength, source.holeIndex, shape.texelShift);
    placed.corners = int4(shape.first, clockwise ? shape.second : shape.third);
    placed.cornerAndSize = int4(clockwise ? shape.third : shape.second, size);
    placed.bounds = int4(shape.left, shape.top, shape.right, shape.bottom);
    placed.texelSteps = uint4(shape.u.perX, shape.v.perX, shape.u.perY, shape.v.perY);
    placed.texelStart = uint2(shape.u.start, shape.v.start);
    placed.sampling = uint4(shape.filter, shape.addressU, shape.addressV, shape.level);
    placed.tintStart = uint4(shape.red.start, shape.green.start, shape.blue.start, shape.alpha.start);
    placed.tintPerX = uint4(shape.red.perX, shape.green.perX, shape.blue.perX, shape.alpha.perX);
    placed.tintPerY = uint4(shape.red.perY, shape.green.perY, shape.blue.perY, shape.alpha.perY);
    uint corner = item < placing.itemCount ? vertex : 0;
    placed.position = hullOf(shape, placed.bounds, (corner & uint2(1, 2)) != 0);
    return placed;
}
