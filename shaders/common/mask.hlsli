// How much of a point a region's shape covers. The words are a `MaskHeader` (src/effects/mask.cpp), then its edges.
#ifndef WEFT_MASK
#define WEFT_MASK

#include "words.hlsli"

// A circle is one edge of no length, and a curve is many short ones.
float weftEdgesDistance(uint first, uint end, bool filled, float2 p) {
    float nearest = 3e38;
    float side = 1;
    for (uint edge = first; edge < end; edge += 5) {
        float2 from = weftFloat2(edge);
        float2 to = weftFloat2(edge + 2);
        float2 along = to - from;
        float2 offset = p - from;
        float2 gap = offset - along * saturate(dot(offset, along) * weftFloat(edge + 4));
        nearest = min(nearest, dot(gap, gap));
        bool pastFrom = p.y >= from.y;
        bool pastTo = p.y >= to.y;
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
    float spacing = weftFloat(at);
    float2 last = weftFloat2(at + 1);
    float2 wanted = p / spacing;
    float2 held = clamp(wanted, 0, last);
    int2 texel = clamp(int2(held), 0, int2(last) - 1);
    float2 part = held - texel;
    float stored = lerp(weftBakedRow(texel, part.x), weftBakedRow(texel + int2(0, 1), part.x), part.y);
    return (2 * stored - 1) * weftFloat(at + 3) + length(wanted - held) * spacing;
}

float weftCover(uint mask, float2 site) {
    const uint inverted = 1, filled = 2, baked = 4, transformed = 8;
    uint flags = WeftData[mask];
    float2 p = site + float2(weftFloat(mask + 7), weftFloat(mask + 10));
    float w = 1;
    if (flags & transformed) {
        float3 from = float3(site, 1);
        w = dot(weftFloat3(mask + 11), from);
        p = float2(dot(weftFloat3(mask + 5), from), dot(weftFloat3(mask + 8), from)) / w;
    }
    uint body = mask + 14;
    float outline;
    if (flags & baked) {
        outline = weftBakedDistance(body, p);
    } else {
        outline = weftEdgesDistance(body, body + WeftData[mask + 1], (flags & filled) != 0, p);
    }
    outline -= weftFloat(mask + 2);
    float halfStroke = weftFloat(mask + 3);
    if (halfStroke > 0) outline = abs(outline) - halfStroke;

    // The slack keeps a centre that is exactly on the outline inside, however a back end rounds.
    float perFeather = weftFloat(mask + 4);
    float cover = perFeather > 0 ? saturate(0.5 - outline * perFeather) : (outline <= 1.0 / 4096 ? 1.0 : 0.0);
    if (w <= 0) cover = 0;
    return (flags & inverted) ? 1 - cover : cover;
}

#endif
