#include "backends/cpu/kernels.h"

#include "core/simd.h"
#include "seam/tile_math.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "backends/cpu/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

// Each builds on those before it.
// clang-format off
#include "backends/cpu/pixel-inl.h"
#include "backends/cpu/blend-inl.h"
#include "backends/cpu/fetch-inl.h"
#include "backends/cpu/quads-inl.h"
#include "backends/cpu/tiles-inl.h"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace weft::cpu::HWY_NAMESPACE {

using Order = std::span<const std::uint32_t>;

void drawBackToFront(const Band& band, Order order) {
    for (const std::uint32_t index : order) {
        const Item& item = band.items[index];
        const Paint paint{band.draws[item.draw], item.tint};
        if (paint.draw.map != nullptr) {
            (paint.draw.byCells ? drawMapByCells : drawMapByPixels)(band, item, paint);
        } else if (item.warped != nullptr) {
            (item.simpleWarp ? drawSimpleWarp<false> : drawWarp)(band, item, paint);
        } else {
            drawStamp(band, areaIn(band, item), *item.stamp, {item.x, item.y}, paint);
        }
    }
}

void drawFrontToBack(const Band& band, Order order) {
    std::fill_n(band.coverage, band.target.size.width + lanes, 0);
    for (auto index = order.rbegin(); index != order.rend(); ++index) {
        const Item& item = band.items[*index];
        const Paint paint{band.draws[item.draw], item.tint};
        if (item.warped != nullptr) {
            drawSimpleWarp<true>(band, item, paint);
        } else {
            drawStampBehind(band, item, paint);
        }
    }
}

void drawBand(const Band& band) {
    Order order = band.order;
    // Maps lie under most things, so only the first few items are asked whether they hide the rest.
    std::size_t floor = std::min<std::size_t>(order.size(), 16);
    while (floor > 0 && !hidesBand(band, band.items[order[floor - 1]])) --floor;
    if (floor > 0) {
        order = order.subspan(floor - 1);
    } else if (band.clear) {
        fillRows(band.target, band.top, band.bottom, *band.clear);
    }

    // Keeping coverage pays once a run of occluders would paint the band about twice.
    const std::int64_t worthCulling = std::int64_t{2} * band.target.size.width * (band.bottom - band.top);
    std::size_t drawn = 0;
    for (std::size_t start = 0, end = 0; start < order.size(); start = end + 1) {
        std::int64_t pixels = 0;
        for (end = start; end < order.size() && band.items[order[end]].occludes; ++end) {
            pixels += areaIn(band, band.items[order[end]]).size().area();
        }
        if (pixels < worthCulling) continue;
        drawBackToFront(band, order.subspan(drawn, start - drawn));
        drawFrontToBack(band, order.subspan(start, end - start));
        drawn = end;
    }
    drawBackToFront(band, order.subspan(drawn));
}

const char* instructionSet() { return hwy::TargetName(HWY_TARGET); }

}  // namespace weft::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace weft::cpu {

HWY_EXPORT(drawBand);
HWY_EXPORT(expandSource);
HWY_EXPORT(fillStampFrom);
HWY_EXPORT(instructionSet);

void drawBand(const Band& band) { HWY_DYNAMIC_DISPATCH(drawBand)(band); }

Opacity expand(const Source& source, int scale, std::uint32_t* out, int stride) {
    return HWY_DYNAMIC_DISPATCH(expandSource)(source, scale, out, stride);
}

void fillStamp(const Source& source, int scale, Stamp& stamp) {
    HWY_DYNAMIC_DISPATCH(fillStampFrom)(source, scale, stamp);
}

const char* instructionSet() { return HWY_DYNAMIC_DISPATCH(instructionSet)(); }

}  // namespace weft::cpu
#endif
