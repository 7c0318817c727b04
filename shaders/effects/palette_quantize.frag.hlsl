// Colours are whole numbers from 0 to 255 here, so that every back end breaks ties alike. The palette is the table.
// src/effects/palette_grid.cpp reads both parameters too.
cbuffer Params : register(b1, space3) {
    float quantizeDither;
    // The step between neighbouring colours.
    float spacing;
};

// From -15/32 to 15/32.
float bayer(int2 pixel) {
    int crossed = pixel.x ^ pixel.y;
    return (((crossed & 1) << 3 | (pixel.y & 1) << 2 | (crossed & 2) | (pixel.y & 2) >> 1) - 7.5) / 16;
}

float3 nearestInPalette(float3 color) {
    float3 best = 0;
    float least = 3e38;
    for (int row = 0; row < weft.rows; ++row) {
        float3 entry = paramRow(row).rgb;
        float gap = dot(entry - color, entry - color);
        best = gap < least ? entry : best;
        least = min(least, gap);
    }
    return best;
}

// A table longer than any palette is a grid of words. The first is how far outside the colour cube the grid serves.
// Then come lists, each as its place << 9 | its length: of the whole palette, and of the colours that can be nearest in
// each of 16x16x16 cells.
float3 nearestInGrid(float3 color) {
    uint3 cell = uint3(clamp(color, 0, 255)) >> 4;
    bool served = all(abs(color - 127.5) < 128 + WeftData[weft.table]);
    uint list = WeftData[weft.table + (served ? 2 + cell.r + (cell.g << 4) + (cell.b << 8) : 1)];
    uint best = 0;
    float least = 3e38;
    for (uint at = weft.table + (list >> 9), end = at + (list & 511); at < end; ++at) {
        uint word = WeftData[at];
        float3 apart = int3(word & 255, word >> 8 & 255, word >> 16) - color;
        float gap = dot(apart, apart);
        best = gap < least ? word : best;
        least = gap < least ? gap : least;
    }
    return int3(best & 255, best >> 8 & 255, best >> 16);
}

float4 main(float2 uv : TEXCOORD0) : SV_Target0 {
    float4 source = sampleSource(uv);
    float dither = quantizeDither * spacing * bayer(int2(floor(uv * weft.size)));
    float3 color = floor(source.rgb * (255 / max(source.a, 1e-6)) + dither + 0.501);
    if (weft.rows > 256) {
        color = nearestInGrid(color);
    } else if (weft.rows > 0) {
        color = nearestInPalette(color);
    } else {
        color = clamp(floor(floor(color / spacing + 0.501) * spacing + 0.501), 0, 255);
    }
    return float4(color * (source.a / 255), source.a);
}
