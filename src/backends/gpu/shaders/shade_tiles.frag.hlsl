// @weft:gpu-only
// A whole tile layer is one rectangle: each pixel scrolls or projects itself into the map, wraps, and finds its own
// cell. So the cost does not depend on how many tiles are in view.
#define TILES
#include "shade.hlsli"

StructuredBuffer<uint> Cells : register(t3, space2);
StructuredBuffer<uint4> Sources : register(t4, space2);
StructuredBuffer<uint> LineScrolls : register(t5, space2);
#include "tile_sources.hlsli"

int divided(int value, int divisor, int shift) {
    if (shift >= 0) return value >> shift;
    return floorDivide(value, divisor);
}

// Negative where the map is blank.
int wrapped(int pixel, int size, int shift, int repeats, int clamps) {
    if (repeats != 0) return pixel - divided(pixel, size, shift) * size;
    if (clamps != 0) return clamp(pixel, 0, size - 1);
    return pixel < size ? pixel : -1;
}

int2 unscaled(int2 pixel) {
    return int2(divided(pixel.x, map.scale, map.scaleShift), divided(pixel.y, map.scale, map.scaleShift));
}

int2 lineScrollAt(int2 pixel) {
    int2 scroll = int2(0, 0);
    if (map.firstRowScroll >= 0) scroll.x = int(LineScrolls[map.firstRowScroll + unscaled(pixel).y]);
    if (map.firstColumnScroll >= 0) scroll.y = int(LineScrolls[map.firstColumnScroll + unscaled(pixel).x]);
    return scroll;
}

int2 warpedPixel(float2 position, int2 lineScroll) {
    float3 centre = float3((floor(position / map.block) + 0.5) * map.block, 1);
    float w = dot(map.rowW, centre);
    float2 at = float2(dot(map.rowU, centre), dot(map.rowV, centre)) / w;
    if (!(w > 0 && all(abs(at) <= map.reach))) discard;
    if (map.footprint.x > 0) {
        if (map.stretch != 0) at = clamp(at, 0.5, map.footprint - 0.5);
        if (any(at < 0) || any(at >= map.footprint)) discard;
    }
    // Whole pixels of line scroll stay integers, where they cost no precision.
    int2 whole = unscaled(lineScroll);
    at += map.fraction + (lineScroll - whole * map.scale) * shading.inverseScale;
    return map.scroll + whole + int2(floor(at));
}

float4 main(float4 position : SV_Position, nointerpolation uint record : TEXCOORD0) : SV_Target0 {
    int2 at = lineScrollAt(int2(position.xy));
    if (map.block > 0) {
        at = warpedPixel(position.xy, at);
    } else {
        at = unscaled(int2(position.xy) + map.scroll + at);
    }
    at = int2(wrapped(at.x, map.mapPixels.x, map.mapShifts.x, map.repeats.x, map.clamps.x),
              wrapped(at.y, map.mapPixels.y, map.mapShifts.y, map.repeats.y, map.clamps.y));
    if (any(at < 0)) discard;

    int2 tile = int2(divided(at.x, map.tileSize.x, map.tileShifts.x), divided(at.y, map.tileSize.y, map.tileShifts.y));
    uint cell = Cells[map.firstCell + tile.y * map.columns + tile.x];
    if (cell == 0) discard;
    return pixelOf(fetch(sourceOfCell(map.firstSource, cell), at - tile * map.tileSize, 0), map.tint, position.xy);
}
