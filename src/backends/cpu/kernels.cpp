#include "backends/cpu/kernels.h"

#include <cfloat>
#include <climits>
#include <weft/chrono.inc>

#include "core/simd.h"
#include "seam/tile_math.h"
#include "seam/triangle.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "backends/cpu/kernels.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

// Each builds on those before it.
// clang-format off
#include "backends/cpu/pixel-inl.h"
#include "backends/cpu/blend-inl.h"
#include "backends/cpu/gather-inl.h"
#include "backends/cpu/fetch-inl.h"
#include "backends/cpu/copies-inl.h"
#include "backends/cpu/quads-inl.h"
#include "backends/cpu/coverage-inl.h"
#include "backends/cpu/boxes-inl.h"
#include "backends/cpu/warps-inl.h"
#include "backends/cpu/slides-inl.h"
#include "backends/cpu/tiles-inl.h"
#include "backends/cpu/map_view-inl.h"
#include "backends/cpu/warped_maps-inl.h"
#include "backends/cpu/triangles-inl.h"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace weft::detail::cpu::HWY_NAMESPACE {

using Order = std::span<const BandEntry>;

void drawBackToFront(const Band& band, Order order) {
    while (!order.empty()) {
        if (order[0].has(BandEntry::SimpleStamp) || order[0].has(BandEntry::Soft)) {
            order = order.subspan((order[0].has(BandEntry::Soft) ? drawSoftStamps : drawSimpleStamps)(band, order));
            continue;
        }
        if (order.size() > 4) {
            hwy::Prefetch(&band.itemOf(order[4]));
            hwy::Prefetch(band.itemOf(order[2]).warp);
        }
        const BandEntry& entry = order[0];
        const Item& item = band.itemOf(entry);
        const Paint paint{band.draws[item.draw], item.tint};
        if (paint.draw.map != nullptr) {
            (paint.draw.byCells ? drawMapByCells : drawWarpedMap)(band, entry, paint);
        } else if (paint.draw.mesh != nullptr) {
            order = order.subspan(drawTriangles(band, order) - 1);
        } else if (item.stamp == nullptr) {
            drawBoxes(band, item, paint);
        } else if (entry.has(BandEntry::NearestWarp)) {
            drawNearestWarp<false>(band, entry, paint);
        } else if (entry.has(BandEntry::LinearWarp)) {
            if (!drawIfOnlySlid(band, entry, paint)) drawLinearWarp(band, entry, paint);
        } else if (item.warp != nullptr) {
            drawWarp(band, entry, paint);
        } else if (entry.has(BandEntry::Occludes)) {
            drawEnlarged(band, entry, paint, false);
        } else {
            drawStamp(band, band.areaOf(entry), *item.stamp, {item.x, item.y},
                      {paint.draw, item.tint, item.stamp->filled});
        }
        order = order.subspan(1);
    }
}

/// Draws occluding items from the last to the first. Each draws only what `band.coverage` has open and then closes it,
/// so a pixel is written once however many items lie on it.
HWY_NOINLINE void drawFrontToBack(const Band& shared, Order order) {
    // A copy, so that the compiler can see that no store changes it.
    const Band band = shared;
    ShownPieces pieces;
    std::fill_n(band.coverage, band.target.size.width + lanes, 0);
    while (!order.empty()) {
        // Whether an item is hidden cannot be predicted, so of the next few, those that may show are marked first.
        const Order next = order.last(std::min<std::size_t>(order.size(), 32));
        std::uint32_t showing = 0;
        for (const BandEntry& entry : next) {
            showing = showing * 2 + (mayShow(band.coverage, entry) ? 1 : 0);
            hwy::Prefetch(&band.itemOf(entry));
        }
        for (; showing != 0; showing &= showing - 1) {
            const BandEntry& entry = *(&next.back() - std::countr_zero(showing));
            if (HWY_LIKELY(entry.has(BandEntry::SimpleStamp))) {
                pieces.add(band, entry);
                continue;
            }
            const Item& item = band.itemOf(entry);
            const Paint paint{band.draws[item.draw], item.tint};
            entry.has(BandEntry::NearestWarp) ? drawNearestWarp<true>(shared, entry, paint)
                                              : drawEnlarged(shared, entry, paint, true);
        }
        order = order.first(order.size() - next.size());
    }
    pieces.draw(band.target.stride);
}

/// Starts at the topmost map that hides the band, or else clears it. Then it draws in order, except that a long run of
/// occluding items is drawn front to back, which gives the same pixels.
void drawBand(const Band& band) {
    Order order = band.order;
    // Maps lie under most things, so only the first few items are asked whether they hide the rest.
    std::size_t topmost = std::min<std::size_t>(order.size(), 16);
    while (topmost > 0 && !hidesBand(band, order[topmost - 1])) --topmost;
    if (topmost > 0) {
        order = order.subspan(topmost - 1);
    } else if (band.clear) {
        fillRows(band.target, band.top, band.bottom, *band.clear);
    }

    // Keeping coverage pays once a run of occluders would paint the band about twice.
    const std::int64_t worthCulling = std::int64_t{2} * band.target.size.width * (band.bottom - band.top);
    std::size_t drawn = 0;
    for (std::size_t start = 0, end = 0; start < order.size(); start = end + 1) {
        std::int64_t pixels = 0;
        for (end = start; end < order.size() && order[end].has(BandEntry::Occludes); ++end) {
            if (pixels < worthCulling) pixels += band.areaOf(order[end]).size().area();
        }
        if (pixels < worthCulling || band.target.size.width < ShownPieces::width) continue;
        drawBackToFront(band, order.subspan(drawn, start - drawn));
        drawFrontToBack(band, order.subspan(start, end - start));
        drawn = end;
    }
    drawBackToFront(band, order.subspan(drawn));
}

const char* instructionSet() { return hwy::TargetName(HWY_TARGET); }

}  // namespace weft::detail::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace weft::detail::cpu {

HWY_EXPORT(drawBand);
HWY_EXPORT(writeCopy);
HWY_EXPORT(traceStamp);
HWY_EXPORT(timeGathers);
HWY_EXPORT(instructionSet);

void drawBand(const Band& band) { HWY_DYNAMIC_DISPATCH(drawBand)(band); }

CopyResult writeCopy(const Source& source, const CopyJob& job) { return HWY_DYNAMIC_DISPATCH(writeCopy)(source, job); }

IntRect traceStamp(const Source& pixels, std::uint32_t* masks) {
    return HWY_DYNAMIC_DISPATCH(traceStamp)(pixels, masks);
}

void chooseGathers() { [[maybe_unused]] static const bool chosen = (HWY_DYNAMIC_DISPATCH(timeGathers)(), true); }

const char* instructionSet() { return HWY_DYNAMIC_DISPATCH(instructionSet)(); }

}  // namespace weft::detail::cpu
#endif
