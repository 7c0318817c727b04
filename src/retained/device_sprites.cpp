#include "retained/device_sprites.h"

#include <numeric>

#include "compose/eased.h"
#include "compose/sprite_planner.h"
#include "retained/host_sprites.h"
#include "retained/motions.h"

namespace weft::detail::retained {
namespace {

/// Whether the seam's narrow numbers hold every sprite's origin, and its distance from the view.
bool fitsRecords(const SpriteStore& store, Point scroll, double scale) {
    const Point before = scroll - store.bounds().low, after = store.bounds().high - scroll;
    return std::max({before.x, before.y, after.x, after.y}) * scale < 1 << 29 &&
           store.reach().origin * scale < seam::originBias - 1;
}

seam::SpriteMoment momentOf(const LayerView& view, double back, double scale) {
    const auto snapped = [scale](Point place) { return IntPoint{snap(place.x, scale), snap(place.y, scale)}; };
    seam::SpriteMoment moment{.scroll = snapped(view.scroll),
                              .back = static_cast<float>(back),
                              .alpha = std::clamp(view.alpha, 0.0F, 1.0F),
                              .tint = view.tint};
    const Point now = view.target, earlier = back > 0 ? view.share.earlierTarget : now;
    const Point shown = shownPlace(view, now, now);
    seam::SpriteMotion followed;
    findMotions({&earlier, 1}, {&now, 1}, scale, &moment.followedPixel, &followed);
    moment.followedFraction = followed.fraction;
    moment.followedStep = followed.step;
    moment.followedEased = snapped(eased(shownPlace(view, earlier, earlier), shown, {back, back}));
    moment.followedStill = snapped(shown);
    return moment;
}

/// Plans a run as a small ordinary layer, which is remembered by `index`.
void planOnHost(const SpriteStore& store, const SpriteOrder::Run& run, int index, std::span<const std::uint32_t> order,
                const RetainedLayer::Request& request) {
    Arena& arena = request.passes.arena();
    const auto numbers = arena.allocate<std::uint32_t>(run.count);
    if (order.empty()) {
        std::iota(numbers.begin(), numbers.end(), static_cast<std::uint32_t>(run.first));
    } else {
        std::ranges::copy(order.subspan(run.first, run.count), numbers.begin());
    }
    LayerView part = request.view;
    part.key = Key{Key{part.key, -3}, index};
    request.planner.plan(pickedSprites(store, numbers, part, arena), part, request.stage, request.effects);
}

}  // namespace

bool DeviceSprites::plan(const SpriteStore& store, const RetainedLayer::Request& request) {
    const LayerView& view = request.view;
    const Stage& stage = request.stage;
    if (!view.transform.isIdentity() || store.reach().placer == Placer::HostForEffects ||
        !fitsRecords(store, view.scroll, stage.scale)) {
        return false;
    }
    const bool reordered = order_.update(store);
    if (order_.runs().empty()) return false;
    records_.nextFrame();
    SpriteRecords& records = records_.at(Key{stage.scale}, core_, stage.scale);
    ++(records.update(store) || reordered ? request.stats.spriteUploads : request.stats.spriteSkips);

    // While nothing moves, the pass is the same at every share of the tick, and the frame can be skipped.
    const double back = store.eases(view.share) ? view.share.back : 0;
    std::array kept{seam::KeptSprites{records.looks(), records.pixels(), records.motions(), order_.numbers(),
                                      momentOf(view, back, stage.scale)}};
    kept[0].moment.sorted = kept[0].order.items.empty() ? 0 : 1;
    const seam::KeptSprites* sprites = request.passes.arena().copy(kept).data();
    int hostRuns = 0;
    for (const SpriteOrder::Run& run : order_.runs()) {
        if (run.placer != Placer::Device) {
            planOnHost(store, run, hostRuns++, sprites->order.items, request);
            continue;
        }
        request.passes.draw(
            stage.target, seam::QuadBatch{.first = run.first,
                                          .count = run.count,
                                          .clip = stage.clipFor(view.layer->size),
                                          .blending = {.mode = run.blend != BlendMode::Normal ? run.blend : view.blend},
                                          .scale = stage.scale,
                                          .sprites = sprites});
    }
    return true;
}

}  // namespace weft::detail::retained
