// Where a patch's texels are. Art and textures are addressed alike, so turning a patch is only a choice of two steps.

// As `Storage` in texture_store.h.
static const uint storedAsTexture = 1, storedAsColors = 2, storedAsIndex8 = 3, storedAsIndex32 = 4;

struct Source {
    // The address of the top left texel as shown, the steps to the right and down, and the storage.
    int4 walk;
    // The palette's address, its length, and the index that is a hole.
    uint3 palette;
};

uint2 halves(uint word) { return uint2(word & 0xffff, word >> 16); }

int2 shownSize(uint4 patch) { return (patch.w & 4) != 0 ? int2(halves(patch.z).yx) : int2(halves(patch.z)); }

// `patch` is a seam::Patch. The others are the table's entries for its texture and its palette.
Source sourceOf(uint4 patch, uint4 pixels, uint4 colors) {
    int2 steps = int2(1, pixels.y);
    int2 corner = int2(halves(patch.y)) * steps;
    if ((patch.w & 4) != 0) steps = steps.yx;
    int2 mirrored = int2(patch.w & 1, (patch.w >> 1) & 1);
    corner += mirrored * (shownSize(patch) - 1) * steps;

    Source source;
    source.walk = int4(int(pixels.x) + corner.x + corner.y, steps * (1 - 2 * mirrored), pixels.w);
    source.palette = uint3(colors.xy, pixels.z);
    return source;
}
