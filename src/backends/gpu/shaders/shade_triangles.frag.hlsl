// @weft:gpu-only
// Triangles, in whole numbers from the test of the edges to the texel and the tint.
#include "triangles.hlsli"
#include "shade.hlsli"
#include "addressing.hlsli"

// Clockwise, a left edge goes up and a top edge goes right.
bool isWithin(int2 from, int2 to, int2 centre) {
    int2 edge = to - from;
    return turnOf(edge, centre - from) >= (edge.y < 0 || (edge.y == 0 && edge.x > 0) ? 0 : 1);
}

float4 sampled(PlacedTriangle shape, uint2 pixel) {
    Source source = (Source)0;
    source.address = shape.texels.x;
    source.steps = shape.texels.yz;
    source.storage = shape.texels.w;
    source.paletteAddress = shape.paletteAndShift.x;
    source.paletteLength = shape.paletteAndShift.y;
    source.holeIndex = shape.paletteAndShift.z;
    int2 size = shape.cornerAndSize.zw;
    int level = shape.sampling.w;

    uint2 ramp = shape.texelStart + pixel.x * shape.texelSteps.xy + pixel.y * shape.texelSteps.zw;
    bool filters = shape.sampling.x != Nearest;
    int2 at = (int2(ramp) >> int(shape.paletteAndShift.w)) - (filters ? 128 : 0);
    int2 low = addressedPair(at >> 8, size, shape.sampling.yz);
    float4 color = fetch(source, low, level);
    if (!filters) return color;

    int2 high = addressedPair((at >> 8) + 1, size, shape.sampling.yz);
    float2 weight = at & 255;
    float4 top = mixed(color, fetch(source, int2(high.x, low.y), level), weight.x);
    float4 bottom = mixed(fetch(source, int2(low.x, high.y), level), fetch(source, high, level), weight.x);
    return mixed(top, bottom, weight.y);
}

float4 main(PlacedTriangle shape) : SV_Target0 {
    int2 pixel = int2(shape.position.xy), centre = pixel * 256 + 128;
    int2 a = shape.corners.xy, b = shape.corners.zw, c = shape.cornerAndSize.xy;
    if (any(pixel < shape.bounds.xy) || any(pixel >= shape.bounds.zw)) discard;
    if (!(isWithin(a, b, centre) && isWithin(b, c, centre) && isWithin(c, a, centre))) discard;

    float4 texel = 255;
    if (shape.cornerAndSize.z != 0) texel = sampled(shape, uint2(pixel));
    uint4 ramp = shape.tintStart + uint(pixel.x) * shape.tintPerX + uint(pixel.y) * shape.tintPerY;
    uint4 tint = uint4(clamp(int4(ramp) >> 16, 0, 255));
    return pixelOf(texel, tint.r | tint.g << 8 | tint.b << 16 | tint.a << 24, shape.position.xy);
}
