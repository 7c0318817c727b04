// What the vertex shaders share. Each turns items of a buffer into rectangles, four vertices to an item.

// As `Placing` in draw_list.h.
cbuffer Placing : register(b0, space1) {
    int4 clipEdges;
    float2 pixelToClip;
    uint firstItem;
    uint itemCount;
    uint itemsInInstance;
    int scale;
    int block;
    uint firstWarpWord;
    uint lastFirst;
};

uint itemOf(uint vertex, uint instance) { return instance * itemsInInstance + (vertex >> 2); }

// The last instance may run past the items; its spare rectangles repeat the last item, with no area.
uint safeItem(uint item) { return min(item, itemCount - 1); }

// Clipping here needs no scissor, and keeps far corners away from the rasteriser's limited precision.
float4 cornerOf(uint vertex, uint item, int2 topLeft, int2 size) {
    int2 far = item < itemCount ? int2(vertex & 1, (vertex >> 1) & 1) : int2(0, 0);
    float2 pixel = clamp(topLeft + far * size, clipEdges.xy, clipEdges.zw);
    return float4(pixel * pixelToClip + float2(-1, 1), 0, 1);
}
