// The light that reaches each cell. A rectangle is one tile, and lists the lights that touch it, each with the few edges
// that can come between the two; so the sum stays in registers, and every loop is the same for all of a tile's cells.
//
// A cell sends 31 rays to a light, spread evenly across its width, and keeps a bit for each. An edge hides a run of
// them, whose ends depend only on the edge's own two corners. Edges that share a corner therefore leave no gap, and
// shadows that overlap are not counted twice. Only the edges by which a ray would enter a solid hide it, so a cell inside
// a wall can see the light too, through the faces that are near it.
//
// src/lighting/tile_light-inl.h does the same arithmetic on the CPU.
// @weft:raw
#include "projection.hlsli"

static const uint rayCount = 31;
static const uint allRays = (1u << rayCount) - 1, middleRay = 1u << rayCount / 2;

struct Fan {
    float2 cell;
    // To the middle of the light.
    float2 way;
    float length, squaredLength;
    // 0 for a directional light, which is farther than `way` reaches.
    float anchored;
    // From the tangent of an angle off `way` to a number of rays.
    float gain;
};

float crossed(float2 a, float2 b) { return a.x * b.y - a.y * b.x; }

// The rays on the clockwise side of a corner. One that is behind the cell lies at `whenBehind`.
uint raysPast(float along, float across, float gain, float whenBehind) {
    float ray = clamp(across * gain / max(along, 1e-9) + (rayCount + 1) / 2.0, 0, rayCount);
    return ~0u << uint(int(along > 0 ? ray : whenBehind));
}

// The rays between two corners, which are measured from the cell and run clockwise. `along` is how far each lies
// towards the light.
uint raysBetween(Fan fan, float2 a, float2 b, float2 along) {
    uint run = raysPast(along.x, crossed(fan.way, a), fan.gain, 0) &
               ~raysPast(along.y, crossed(fan.way, b), fan.gain, rayCount);
    return crossed(a, b) > 0 && max(along.x, along.y) > 0 ? run : 0;
}

// Adds the rays that `count` edges hide, which are listed from `list` on.
uint hide(uint hidden, Fan fan, uint list, uint count) {
    for (uint i = 0; i < count; ++i) {
        if (hidden == allRays) break;
        uint at = WeftData[list + i];
        WeftLightEdge edge = weftReadLightEdge(at);
        float2 a = edge.from - fan.cell, b = edge.to - fan.cell, along = float2(dot(fan.way, a), dot(fan.way, b));
        // No edge touches a light, so one that reaches past it passes to one side. It then hides rays only if the
        // light's middle is behind it.
        bool lightBehind = crossed(a, b) + crossed(fan.way, a) < crossed(fan.way, b);
        bool inTheWay = (lightBehind ? min(along.x, along.y) : max(along.x, along.y)) < fan.squaredLength;
        uint run = raysBetween(fan, a, b, along);
        hidden |= inTheWay ? run : 0;
    }
    return hidden;
}

// Counts the rays from a cell inside a wall that are not hidden, each by how near a face it leaves through.
float raysThroughFaces(WeftLightScene scene, Fan fan, uint hidden, uint list, uint count) {
    float rays = 0, perLength = 1 / fan.length;
    for (uint i = 0; i < count; ++i) {
        uint at = list + 2 * i;
        WeftLightFace face = weftReadLightFace(at);
        WeftLightEdge edge = weftReadLightEdge(face.edge);
        float2 a = edge.to - fan.cell, b = edge.from - fan.cell, along = float2(dot(fan.way, a), dot(fan.way, b));
        float2 run = edge.from - edge.to, gap = a + run * saturate(-dot(a, run) * edge.perSquaredExtent);
        float share = saturate((scene.squaredFaceDepth - dot(gap, gap)) * scene.faceFade) * min(face.range * perLength, 1);
        bool inTheWay = min(along.x, along.y) * fan.anchored < fan.squaredLength;
        int leaving = countbits(raysBetween(fan, a, b, along) & ~hidden);
        rays += inTheWay ? leaving * share : 0;
    }
    return min(rays, rayCount);
}

float3 pictureAt(WeftLightShape shape, float2 offset) {
    float2 at = float2(dot(shape.heading, offset), crossed(shape.heading, offset)) * shape.texelsPerCell;
    at = floor(at + shape.extent * 0.5);
    float2 held = clamp(at, 0, shape.extent - 1);
    uint texel = WeftData[shape.texels + int(held.y * shape.extent.x + held.x)];
    return int3(uint3(texel, texel >> 8, texel >> 16) & 255) * (all(held == at) ? 1.0 / 255 : 0);
}

// Bayer's matrix of side 4, from 0 to 15.
float bayer(int2 p) {
    int mixed = p.x ^ p.y;
    return (mixed & 1) * 8 + (p.y & 1) * 4 + (mixed & 2) + ((p.y & 2) >> 1);
}

float4 main(float4 position : SV_Position, nointerpolation uint record : TEXCOORD0) : SV_Target0 {
    uint afterScene = 1;
    WeftLightScene scene = weftReadLightScene(afterScene);
    WeftLightTile tile = weftReadLightTile(record);
    int2 index = int2(position.xy), inTile = index & (WEFT_LIGHT_TILE - 1);
    uint row = WeftData[tile.rows + inTile.y], column = 1u << inTile.x;
    bool inWall = (row & column) != 0, inFigure = ((row >> WEFT_LIGHT_TILE) & column) != 0;
    float threshold = 0.5 + scene.dither * (bayer(index + scene.phase) - 7.5) * (1.0 / 16);

    // Red and green are premultiplied by blue, which is the share of the pixel that has a normal.
    float3 normal = 0;
    float mapped = 0;
    if (scene.hasNormals != 0 && tile.visit != 0) {
        float3 stored = WeftInput0.Load(projectedTexel(afterScene, position.xy)).rgb;
        mapped = stored.b;
        normal.xy = (2 * stored.rg - mapped) * (1 / max(mapped, 1.0 / 255));
        normal.z = sqrt(max(1 - dot(normal.xy, normal.xy), 0));
    }

    float3 sum = scene.ambient;
    for (uint at = tile.visit; at != 0;) {
        WeftLightVisit visit = weftReadLightVisit(at);
        WeftLightRecord light = weftReadLightRecord(visit.light);
        Fan fan;
        fan.cell = position.xy;
        fan.way = light.place.xy - position.xy * light.anchored;
        fan.squaredLength = dot(fan.way, fan.way);
        float squaredDistance = fan.squaredLength + light.place.z * light.place.z;
        float amount = max(1 - squaredDistance * light.perSquaredRadius, 0);
        amount *= amount;
        float3 color = light.color;

        if (light.cone || light.pictured) {
            WeftLightShape shape = weftReadLightShape(visit.light);
            if (light.pictured) {
                float3 texel = pictureAt(shape, -fan.way);
                amount = max(texel.r, max(texel.g, texel.b));
                color *= texel * (1 / max(amount, 1.0 / 255));
            }
            if (light.cone) {
                float cosine = -dot(fan.way, shape.heading) / sqrt(max(fan.squaredLength, 1e-9));
                amount *= saturate((cosine - shape.edgeCosine) * shape.feather);
            }
        }
        if (scene.hasNormals != 0) {
            float cosine = dot(normal, float3(fan.way, light.place.z)) / sqrt(max(squaredDistance, 1e-9));
            amount *= 1 + (max((cosine + scene.wrap) * scene.perWrap, 0) - 1) * mapped;
        }
        if (light.shadows && (row | visit.figures | visit.walls) != 0) {
            fan.length = sqrt(max(fan.squaredLength, 1e-9));
            fan.gain = fan.length * light.raysPerCell;
            fan.anchored = light.anchored;
            uint hidden = amount > 0 ? 0 : allRays;
            if (visit.figures != 0 && !inFigure) hidden = hide(hidden, fan, at, visit.figures);
            if (visit.walls != 0) hidden = hide(hidden, fan, at + visit.figures, visit.walls);
            if (light.size == 0) hidden = (hidden & middleRay) != 0 ? allRays : 0;
            float rays = int(rayCount - countbits(hidden));
            if (inWall && hidden != allRays) {
                rays = raysThroughFaces(scene, fan, hidden, at + visit.figures + visit.walls, visit.faces);
            }
            amount *= rays * (1.0 / rayCount);
        }
        if (light.banded) amount = floor(amount * scene.bands + threshold) * scene.perBand;
        sum += color * amount;
        at = visit.next;
    }

    // Eight bits of a multiplier keep light up to 1 at full precision, and leave room for nearly eight times that.
    float multiplier = ceil(clamp(max(sum.r, max(sum.g, sum.b)) * WEFT_LIGHT_UNIT, WEFT_LIGHT_UNIT, 255));
    return float4(sum * (WEFT_LIGHT_UNIT / multiplier), multiplier * (1.0 / 255));
}
