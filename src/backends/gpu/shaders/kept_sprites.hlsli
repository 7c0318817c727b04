// Reading seam::KeptSprites, whose `moment` the includer has declared. `spriteAt` is seam::quadOf.
#include "records.hlsli"

StructuredBuffer<uint4> Looks : register(t0, space0);
StructuredBuffer<int2> Pixels : register(t2, space0);
StructuredBuffer<uint4> Motions : register(t3, space0);
StructuredBuffer<uint> Order : register(t4, space0);

uint4 modulatedLevels(uint4 color, uint4 by) {
    uint4 product = color * by + 128;
    return (product + (product >> 8)) >> 8;
}

uint4 channelsOf(Rgba8 color) { return uint4(color, color >> 8, color >> 16, color >> 24) & 255; }
Rgba8 wordOf(uint4 channels) { return channels.r | channels.g << 8 | channels.b << 16 | channels.a << 24; }

Rgba8 tintOf(SpriteLook look) {
    precise float alpha = saturate(look.alpha + look.fade * moment.back) * moment.alpha;
    if ((look.tint & moment.tint) == 0xffffffff && alpha == 1) return 0xffffffff;
    uint4 tint = modulatedLevels(channelsOf(look.tint), channelsOf(moment.tint));
    // In two halves, since a float would round the product before it is rounded to a level.
    uint share = uint(alpha * 2147483648.0);
    uint level = ((share >> 16) * tint.a + ((share & 0xffff) * tint.a >> 16) + 0x4000) >> 15;
    return wordOf(modulatedLevels(uint4(tint.rgb, 255), level));
}

int2 placeOf(int2 pixel, SpriteMotion motion) {
    if (all(pixel == moment.followedPixel) && all(motion.fraction == moment.followedFraction)) {
        if (moment.back == 0 || all(motion.step == 0)) return moment.followedStill;
        if (all(motion.step == moment.followedStep)) return moment.followedEased;
    }
    precise float2 past = motion.fraction + motion.step * moment.back;
    return pixel + int2(floor(past));
}

Quad spriteAt(uint index) {
    uint number = index;
    if (moment.sorted != 0) number = Order[index];
    Bytes bytes = bytesOf(Looks[2 * number], Looks[2 * number + 1]);
    SpriteLook look = readSpriteLook(bytes);
    bytes = bytesOf(Motions[number], 0);
    int2 origin = int2(look.originX, look.originY) - 0x8000;
    int2 corner = placeOf(Pixels[number], readSpriteMotion(bytes)) - moment.scroll - origin;

    Quad quad = (Quad)0;
    quad.patch = look.patch;
    quad.tint = tintOf(look);
    quad.x = corner.x;
    quad.y = corner.y;
    // One that cannot be seen is given no area.
    if (quad.tint == 0) quad.patch.width = 0;
    return quad;
}
