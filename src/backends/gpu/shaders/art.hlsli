// Reading art from the heap, which the includer has declared.
#include "levels.hlsli"
#include "source.hlsli"

// A GPU also runs a shader for some pixels just outside a rectangle, whose address must not wrap round.
uint addressOf(Source source, int2 shown) {
    return uint(max(source.walk.x + shown.x * source.walk.y + shown.y * source.walk.z, 0));
}

uint artAt(Source source, uint address, uint storage) {
    uint word = Heap[storage == storedAsIndex8 ? address >> 2 : address];
    if (storage == storedAsColors) return word;
    uint index = storage == storedAsIndex8 ? (word >> (address & 3) * 8) & 255 : word;
    if (index >= source.palette.y || index == source.palette.z) return 0;
    return Heap[source.palette.x + index];
}
