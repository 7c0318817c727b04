// Reading art from the heap, which the includer has declared.
#include "levels.hlsli"
#include "records.hlsli"

// A GPU also runs a shader for some pixels just outside a rectangle, whose address must not wrap round.
uint addressOf(Source source, int2 shown) {
    return uint(max(int(source.address) + shown.x * source.steps.x + shown.y * source.steps.y, 0));
}

uint artAt(Source source, uint address, uint storage) {
    uint word = Heap[storage == AsIndex8 ? address >> 2 : address];
    if (storage == AsColors) return word;
    uint index = storage == AsIndex8 ? (word >> (address & 3) * 8) & 255 : word;
    if (index >= source.paletteLength || index == source.holeIndex) return 0;
    return Heap[source.paletteAddress + index];
}
