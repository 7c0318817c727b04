// The glyph rule, in integers, so that every back end gives the bytes that <weft/ascii.h> describes.
#ifndef WEFT_ASCII
#define WEFT_ASCII

#define WEFT_GLYPH(a, b, c, d, e, f, g, h) a << 24 | b << 16 | c << 8 | d, e << 24 | f << 16 | g << 8 | h
static const uint asciiGlyphHalves[20] = {
#include "ascii_glyphs.inc"
};

uint3 asciiMean(uint3 sum, uint count) { return sum / count; }

// The pixel at `spot`, from 0 to 7 each way, of the glyph for a cell whose bytes have this mean.
float4 asciiShade(uint3 mean, uint2 spot, bool colored) {
    // The dividend is exact in a float and half a unit from any step, which is well past a division's error.
    float luminance = 299 * mean.r + 587 * mean.g + 114 * mean.b;
    uint glyph = uint((9 * luminance + 127500.5) * (1.0 / 255000));
    uint rows = asciiGlyphHalves[2 * glyph + (spot.y >> 2)];
    bool lit = (rows << (8 * (spot.y & 3) + spot.x)) >= 0x80000000;
    uint3 ink = colored ? mean : 255;
    uint3 paper = colored ? mean >> 2 : 0;
    return float4((lit ? ink : paper) * (1.0 / 255), 1);
}

#endif
