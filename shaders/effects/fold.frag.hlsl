// ColorFill and Transparency. A rectangle lists the steps that touch it, and each pixel takes them in order, rounded to
// eight bits after each, so that one pass gives the bytes that a pass for each would.
// @weft:raw
#include "color.hlsli"
#include "mask.hlsli"

float4 main(float4 position : SV_Position, nointerpolation uint record : TEXCOORD0) : SV_Target0 {
    WeftFoldList list = weftReadFoldList(record);
    WeftFoldSite site = weftReadFoldSite(list.site);
    float2 offset = position.xy - site.origin;
    float2 at = (floor(offset * site.cellsPerPixel) + 0.5) * site.sitePixelsPerCell;
    float4 color = WeftInput0.Load(int3(int2(floor(offset)) + site.sourceOrigin, 0));

    for (uint i = 0; i < list.fills; ++i) {
        uint word = WeftData[record + i];
        WeftFoldFill fill = weftReadFoldFill(word);
        float cover = 0;
        if (all(at > fill.low) && all(at < fill.high)) {
            cover = fill.alpha;
            if (fill.mask != 0) cover *= weftCover(fill.mask, at);
        }
        if (cover > 0) {
            WeftFoldPaint paint = weftReadFoldPaint(word);
            float4 next;
            if (paint.clears != 0) {
                next = weftOverBackdrop(color * (1 - cover), site.backdrop);
            } else {
                next = weftBlend(color, paint.color * cover, paint.blend, paint.coverage);
            }
            color = floor(saturate(next) * 255 + 0.5) * (1.0 / 255);
        }
    }
    return color;
}
