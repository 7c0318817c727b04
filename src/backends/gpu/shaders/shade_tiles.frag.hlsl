// @weft:gpu-only
// A whole tile layer is one rectangle: each pixel finds its own cell.
#define TILES
#include "shade.hlsli"

StructuredBuffer<uint> Cells : register(t3, space2);
StructuredBuffer<uint4> Sources : register(t4, space2);
StructuredBuffer<uint> LineScrolls : register(t5, space2);

static const int wrapRepeat = 0, wrapClamp = 1;
static const float reach = 1 << 22;

int divided(int value, int divisor, int shift) {
    if (shift >= 0) return value >> shift;
    return floorDivide(value, divisor);
}

// Negative where the map is blank.
int wrapped(int pixel, int size, int shift, int wrap) {
    if (wrap == wrapRepeat) return pixel - divided(pixel, size, shift) * size;
    if (wrap == wrapClamp) return clamp(pixel, 0, size - 1);
    return pixel < size ? pixel : -1;
}

int2 lineScrollAt(int2 pixel) {
    int2 scroll = int2(0, 0);
    if (firstRowScroll >= 0) scroll.x = int(LineScrolls[firstRowScroll + divided(pixel.y, scale, scaleShift)]);
    if (firstColumnScroll >= 0) scroll.y = int(LineScrolls[firstColumnScroll + divided(pixel.x, scale, scaleShift)]);
    return scroll;
}

int2 unscaled(int2 pixel) { return int2(divided(pixel.x, scale, scaleShift), divided(pixel.y, scale, scaleShift)); }

int2 warpedPixel(float2 position, int2 lineScroll) {
    float3 centre = float3((floor(position / rowW.w) + 0.5) * rowW.w, 1);
    float w = dot(rowW.xyz, centre);
    float2 at = float2(dot(rowU.xyz, centre), dot(rowV.xyz, centre)) / w;
    if (!(w > 0 && all(abs(at) <= reach))) discard;
    if (footprint.x > 0) {
        if (stretch != 0) at = clamp(at, 0.5, footprint - 0.5);
        if (any(at < 0) || any(at >= footprint)) discard;
    }
    // Whole pixels of line scroll stay integers, where they cost no precision.
    int2 whole = unscaled(lineScroll);
    at += float2(rowU.w, rowV.w) + (lineScroll - whole * scale) * inverseScale;
    return scrollAndWrap.xy + whole + int2(floor(at));
}

float4 main(float4 position : SV_Position, nointerpolation uint record : TEXCOORD0) : SV_Target0 {
    int2 at = lineScrollAt(int2(position.xy));
    if (rowW.w > 0) {
        at = warpedPixel(position.xy, at);
    } else {
        at = unscaled(int2(position.xy) + scrollAndWrap.xy + at);
    }
    at = int2(wrapped(at.x, mapPixelsAndShifts.x, mapPixelsAndShifts.z, scrollAndWrap.z),
              wrapped(at.y, mapPixelsAndShifts.y, mapPixelsAndShifts.w, scrollAndWrap.w));
    if (any(at < 0)) discard;

    int2 tile = int2(divided(at.x, tileSizeAndShifts.x, tileSizeAndShifts.z),
                     divided(at.y, tileSizeAndShifts.y, tileSizeAndShifts.w));
    uint cell = Cells[firstCell + tile.y * columns + tile.x];
    if (cell == 0) discard;
    uint entry = firstSource + (cell - 1) * 2;
    Source source = {int4(Sources[entry]), Sources[entry + 1].xyz};
    return pixelOf(fetch(source, at - tile * tileSizeAndShifts.xy, 0), mapTint, position.xy);
}
