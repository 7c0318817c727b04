// How much of a point a region's shape covers. Every shape is a signed distance to its outline, negative inside, so
// rounding, stroking and feathering are each one subtraction or ramp.
#ifndef WEFT_MASK
#define WEFT_MASK

#include "records.hlsli"

// The distance to the nearest edge; the sign flips for each edge that a ray to the right crosses. A circle is one edge
// of no length, and a curve is many short ones.
float weftEdgesDistance(uint at, uint end, bool filled, float2 p) {
    float nearest = 3e38;
    float side = 1;
    while (at < end) {
        WeftMaskEdge edge = weftReadMaskEdge(at);
        float2 along = edge.to - edge.from;
        float2 offset = p - edge.from;
        float2 gap = offset - along * saturate(dot(offset, along) * edge.perSquaredLength);
        nearest = min(nearest, dot(gap, gap));
        bool pastFrom = p.y >= edge.from.y;
        bool pastTo = p.y >= edge.to.y;
        bool onLeft = along.x * offset.y > along.y * offset.x;
        if (pastFrom != pastTo && onLeft == pastFrom) side = -side;
    }
    return sqrt(nearest) * (filled ? side : 1);
}

// A baked texel holds its own distance and its right-hand neighbour's, in sixteen bits each.
float weftBakedRow(int2 texel, float across) {
    float4 bytes = WeftInput2.Load(int3(texel, 0));
    return lerp(bytes.r * 256 + bytes.g, bytes.b * 256 + bytes.a, across) / 257;
}

float weftBakedDistance(uint at, float2 p) {
    WeftBakedMask baked = weftReadBakedMask(at);
    float2 wanted = p / baked.spacing;
    float2 held = clamp(wanted, 0, baked.lastSample);
    int2 texel = clamp(int2(held), 0, int2(baked.lastSample) - 1);
    float2 part = held - texel;
    float stored = lerp(weftBakedRow(texel, part.x), weftBakedRow(texel + int2(0, 1), part.x), part.y);
    return (2 * stored - 1) * baked.range + length(wanted - held) * baked.spacing;
}

float weftCover(uint at, float2 site) {
    WeftMaskHeader mask = weftReadMaskHeader(at);
    float2 p = site + float2(mask.toX.z, mask.toY.z);
    float w = 1;
    if (mask.transformed) {
        float3 from = float3(site, 1);
        w = dot(mask.toW, from);
        p = float2(dot(mask.toX, from), dot(mask.toY, from)) / w;
    }
    float outline;
    if (mask.baked) {
        outline = weftBakedDistance(at, p);
    } else {
        outline = weftEdgesDistance(at, at + mask.bodyWords, mask.filled, p);
    }
    outline -= mask.radius;
    if (mask.halfStroke > 0) outline = abs(outline) - mask.halfStroke;

    float hard = outline <= WEFT_OUTLINE_SLACK ? 1.0 : 0.0;
    float cover = mask.perFeather > 0 ? saturate(0.5 - outline * mask.perFeather) : hard;
    if (w <= 0) cover = 0;
    return mask.inverted ? 1 - cover : cover;
}

#endif
