// What is read past the edges of a patch. The includer has included shade.hlsli.

int addressed(int texel, int size, Address mode) {
    if (mode == Clamp) return clamp(texel, 0, size - 1);
    int repeats = floorDivide(texel, size);
    texel -= repeats * size;
    return mode != Wrap && (repeats & 1) != 0 ? size - 1 - texel : texel;
}

int2 addressedPair(int2 texel, int2 size, uint2 modes) {
    return int2(addressed(texel.x, size.x, modes.x), addressed(texel.y, size.y, modes.y));
}
