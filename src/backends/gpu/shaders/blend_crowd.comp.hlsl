// A group draws one cell. Its sprites are the bits that the masks of its column and its row share, and are already in
// order. They are queued 256 at a time, and the same trick is played again with a mask for each column and row of
// pixels, so a lane meets only the sprites that cover its pixel.
#include "crowd.hlsli"

StructuredBuffer<uint> Heap : register(t5, space0);
StructuredBuffer<uint4> Masks : register(t6, space0);
[[spv::format_rgba8]] RWTexture2D<float4> Picture : register(u0, space1);
#include "art.hlsli"

// Each lane has this many pixels, in one column.
#define PIXELS (CELL * CELL / LANES)

groupshared uint sums[LANES];
groupshared uint queue[LANES];
// Of each queued sprite: its address, its steps and its tint, which is all that most pixels need. At a scale of 1 the
// address is for the target's (0, 0). The step to the right is doubled, and is odd for indexed art.
groupshared int4 texels[LANES];
// The rest of its Source, and its corner.
groupshared uint4 palettes[LANES];
groupshared int2 corners[LANES];
// For each 32 of them, the masks of the cell's columns and then of its rows.
groupshared uint lines[WORDS * 2 * CELL];

// The sum of `count` over the lanes before this one, and over them all.
uint2 sumsOf(uint count, uint lane) {
    uint sum = count;
    [unroll] for (uint reach = 1; reach < LANES; reach *= 2) {
        sums[lane] = sum;
        GroupMemoryBarrierWithGroupSync();
        if (lane >= reach) sum += sums[lane - reach];
        GroupMemoryBarrierWithGroupSync();
    }
    sums[lane] = sum;
    GroupMemoryBarrierWithGroupSync();
    uint total = sums[LANES - 1];
    GroupMemoryBarrierWithGroupSync();
    return uint2(sum - count, total);
}

// Clears the lowest of 128 bits, and returns its number.
uint takeLowest(inout uint4 bits) {
    uint word = bits.x != 0 ? 0 : bits.y != 0 ? 1 : bits.z != 0 ? 2 : 3;
    uint bit = firstbitlow(bits[word]);
    bits ^= uint4(word == uint4(0, 1, 2, 3)) << bit;
    return word * 32 + bit;
}

void placeQueue(uint queued, uint lane, int2 cell) {
    lines[lane] = 0;
    lines[LANES + lane] = 0;
    GroupMemoryBarrierWithGroupSync();
    if (lane < queued) {
        Quad quad = spriteAt(crowding.firstItem + queue[lane]);
        Source source = lookUp(quad.patch);
        int2 corner = int2(quad.x, quad.y), skipped = crowding.scale > 1 ? 0 : corner * source.steps;
        int right = 2 * source.steps.x + (source.storage != AsColors ? 1 : 0);
        texels[lane] = int4(source.address - skipped.x - skipped.y, right, source.steps.y, quad.tint);
        palettes[lane] = uint4(source.paletteAddress, source.paletteLength, source.holeIndex, source.storage);
        corners[lane] = corner;
        int4 spans = spansOf(quad, cell, min(cell + CELL, crowding.clipHigh));
        uint first = lane / 32 * 2 * CELL, bit = 1u << (lane & 31);
        for (int x = spans.x; x <= spans.z; ++x) InterlockedOr(lines[first + x], bit);
        for (int y = spans.y; y <= spans.w; ++y) InterlockedOr(lines[first + CELL + y], bit);
    }
    GroupMemoryBarrierWithGroupSync();
}

Rgba8 colorOf(uint sprite, int2 pixel) {
    int4 found = texels[sprite];
    if (crowding.scale > 1) pixel = int2(uint2(pixel - corners[sprite]) / uint(crowding.scale));
    uint address = found.x + pixel.x * (found.y >> 1) + pixel.y * found.z;
    Rgba8 color;
    if ((found.y & 1) == 0) {
        color = Heap[address];
    } else {
        uint4 palette = palettes[sprite];
        Source source = (Source)0;
        source.paletteAddress = palette.x;
        source.paletteLength = palette.y;
        source.holeIndex = palette.z;
        color = artAt(source, address, palette.w);
    }
    if (found.w != -1) color = wordOf(modulatedLevels(channelsOf(color), channelsOf(found.w)));
    return color;
}

Rgba8 blended(Rgba8 over, Rgba8 under) {
    if (crowding.hiding.x != 0) {
        // Two channels to a word. Art is premultiplied, so the sum cannot carry.
        uint2 pairs = (uint2(under, under >> 8) & 0xff00ff) * (255 - (over >> 24)) + 0x800080;
        pairs += (pairs >> 8) & 0xff00ff;
        return over + ((pairs.x >> 8) & 0xff00ff) + (pairs.y & 0xff00ff00);
    }
    uint4 source = channelsOf(over), hidden = uint4(crowding.hiding.y * source.rgb, source.a);
    return wordOf(min(source + modulatedLevels(channelsOf(under), 255 - hidden), 255));
}

Rgba8 underQueue(Rgba8 color, int2 cell, int2 inCell) {
    // One loop for all the words, so that lanes which are at different ones still blend together.
    for (uint next = 0, bits = 0;; bits &= bits - 1) {
        for (; bits == 0 && next < WORDS; ++next)
            bits = lines[next * 2 * CELL + inCell.x] & lines[next * 2 * CELL + CELL + inCell.y];
        if (bits == 0) break;
        color = blended(colorOf((next - 1) * 32 + firstbitlow(bits), cell + inCell), color);
    }
    return color;
}

int2 pixelOf(uint lane, uint index) { return int2(lane % CELL, lane / CELL + index * (LANES / CELL)); }

[numthreads(LANES, 1, 1)]
void main(uint3 group : SV_GroupID, uint lane : SV_GroupIndex) {
    int2 cell = crowding.clipLow + int2(group.xy) * CELL;
    Rgba8 colors[PIXELS];
    [unroll] for (uint i = 0; i < PIXELS; ++i)
        colors[i] = wordOf(uint4(levelsOf(Picture[min(cell + pixelOf(lane, i), crowding.clipHigh - 1)])));

    uint length = crowding.wordsInMask / 4, queued = 0;
    for (uint start = 0; start < length; start += LANES) {
        uint at = start + lane;
        uint4 bits = 0;
        if (at < length) bits = Masks[group.x * length + at] & Masks[(crowding.cells.x + group.y) * length + at];
        uint4 counts = countbits(bits);
        uint2 found = sumsOf(counts.x + counts.y + counts.z + counts.w, lane);
        uint rank = found.x, done = 0;
        do {
            uint taken = min(found.y - done, LANES - queued);
            for (; any(bits != 0) && rank < done + taken; ++rank)
                queue[queued + rank - done] = at * 128 + takeLowest(bits);
            queued += taken;
            done += taken;
            if (queued == LANES || start + LANES >= length) {
                placeQueue(queued, lane, cell);
                [unroll] for (uint k = 0; k < PIXELS; ++k) colors[k] = underQueue(colors[k], cell, pixelOf(lane, k));
                GroupMemoryBarrierWithGroupSync();
                queued = 0;
            }
        } while (done < found.y);
    }

    [unroll] for (uint j = 0; j < PIXELS; ++j) {
        int2 pixel = cell + pixelOf(lane, j);
        if (all(pixel < crowding.clipHigh)) Picture[pixel] = unpacked(colors[j]) / 255;
    }
}
