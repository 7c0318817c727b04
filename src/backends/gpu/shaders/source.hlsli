// Finding a patch's texels. `sourceOf` is also in tile_sources.cpp, which does it once for each tile of a map.
#include "records.hlsli"

int2 shownSize(Patch patch) {
    return (patch.orientation & SwapAxes) != 0 ? int2(patch.height, patch.width) : int2(patch.width, patch.height);
}

// `pixels` and `colors` are the table's entries for the patch's texture and its palette.
Source sourceOf(Patch patch, TableEntry pixels, TableEntry colors) {
    int2 steps = int2(1, pixels.stride);
    int2 corner = int2(patch.x, patch.y) * steps;
    if ((patch.orientation & SwapAxes) != 0) steps = steps.yx;
    int2 mirrored = int2((patch.orientation & uint2(MirrorX, MirrorY)) != 0);
    corner += mirrored * (shownSize(patch) - 1) * steps;

    Source source = (Source)0;
    source.address = pixels.address + corner.x + corner.y;
    source.steps = steps * (1 - 2 * mirrored);
    source.storage = pixels.storage;
    source.paletteAddress = colors.address;
    source.paletteLength = colors.stride;
    source.holeIndex = pixels.holeIndex;
    return source;
}
