#include "compose/sprite_effect_planner.h"

#include "effects/shaders.h"
#include "seam/warp.h"

namespace weft::detail {
namespace {

/// The viewport pixels that hold some target pixels.
IntRect unscaled(IntRect area, int scale) {
    return IntRect::fromEdges(area.x / scale, area.y / scale, (area.right() + scale - 1) / scale,
                              (area.bottom() + scale - 1) / scale);
}

}  // namespace

void SpriteEffectPlanner::beginLayer(const Stage& stage) {
    stage_ = stage;
    art_.begin(stage.scale / stage.block);
    painted_.begin();
    processed_.clear();
    rings_.clear();
    lenses_.clear();
    steps_.clear();
}

std::optional<bool> SpriteEffectPlanner::placePainted(const Sprite& sprite, const SpritePose& pose,
                                                      const SpritePlacer& placer, seam::Quad& quad, seam::Warp& warp) {
    if (!sprite.regions.empty() || stage_.block != stage_.scale) return std::nullopt;
    const std::optional<int> spill = PaintedEffects::spillOf(sprite.effects, quad.patch.size());
    if (!spill) return std::nullopt;
    if (*spill == 0 && !placer.needsWarp(pose)) {
        if (!placer.place(sprite, pose, quad)) return false;
    } else {
        const Transform toTarget = Transform::translation(-*spill, -*spill).then(placer.toTarget(sprite, pose));
        quad.warp = placer.needsWarp(pose) ? 1 : 0;
        warp = {.extent = IntRect::of(quad.patch.size()).grown(*spill).size()};
        if (quad.tint.a == 0 || position(toTarget, placer.clip(), quad, warp).empty()) return false;
        if (const auto ring = quad.warp == 0 ? painted_.splitRing(sprite.effects, quad, stage_.scale) : std::nullopt) {
            rings_.push_back({&quad, *ring});
            return true;
        }
    }
    if (sprite.effects.size() == 1 && painted_.apply(sprite.effects[0], *spill, quad)) return true;
    return std::nullopt;
}

bool SpriteEffectPlanner::place(const Sprite& sprite, const SpritePose& pose, const SpritePlacer& placer,
                                seam::Quad& quad, seam::Warp& warp) {
    if (const std::optional<bool> shows = placePainted(sprite, pose, placer, quad, warp)) return *shows;
    const Transform artToTarget = placer.toTarget(sprite, pose);
    EffectList effects{sprite.effects, sprite.regions, EffectScope::Layer};
    const std::optional<PatchEffects::Cell> cell = art_.add(quad.patch, effects);
    const IntRect extent = cell ? cell->extent : IntRect::of(quad.patch.size());
    // On the output grid a result has a texel for each target pixel, which a plain quad cannot show.
    const int fineness = cell ? stage_.scale / stage_.block : 1;
    const Transform toTarget =
        Transform::scale(1.0 / fineness).then(Transform::translation(extent.position())).then(artToTarget);
    quad.warp = placer.needsWarp(pose) || fineness > 1 ? 1 : 0;
    warp = {.extent = scaled(extent, fineness).size()};
    const IntRect footprint = quad.tint.a != 0 ? position(toTarget, placer.clip(), quad, warp) : IntRect{};

    bool shows = !footprint.empty();
    const bool isLens = hasScope(effects, EffectScope::Below);
    if (isLens) {
        effects.scope = EffectScope::Below;
        effects.toSite = artToTarget.then(Transform::scale(1.0 / stage_.scale));
        effects.wholePixels = stage_.block == stage_.scale;
        shows = addLens({sprite.z, sprite.blend, quad, warp, cell, footprint}, effects);
    } else if (cell && shows) {
        processed_.push_back({&quad, *cell});
    }
    if (cell && !shows) art_.removeLast();
    return shows && !isLens;
}

IntRect SpriteEffectPlanner::position(const Transform& toTarget, IntRect clip, seam::Quad& quad,
                                      seam::Warp& warp) const {
    if (quad.warp != 0) {
        if (!seam::warpQuad(quad, warp, toTarget, clip, stage_.block)) return {};
        return IntRect::of(warp.bounds).moved({quad.x, quad.y}).intersected(clip);
    }
    const Point corner = toTarget.apply({});
    if (std::abs(corner.x) + std::abs(corner.y) > 1 << 28) return {};
    quad.x = static_cast<std::int32_t>(corner.x);
    quad.y = static_cast<std::int32_t>(corner.y);
    return scaled(IntRect::of(warp.extent), stage_.scale).moved({quad.x, quad.y}).intersected(clip);
}

bool SpriteEffectPlanner::addLens(Lens lens, const EffectList& effects) {
    Site site{Site::Kind::Scene, stage_.viewport};
    lens.index = lenses_.size();
    lens.firstStep = steps_.size();
    maker_.append(effects, site, steps_);
    lens.stepCount = steps_.size() - lens.firstStep;
    if (lens.footprint.empty()) {
        steps_.resize(lens.firstStep);
        return false;
    }
    // The last step makes only what the silhouette covers, and each before it also what the next one reads.
    const std::span<Step> steps = stepsOf(lens);
    lens.cell = unscaled(lens.footprint, stage_.scale);
    for (std::size_t i = steps.size(); i-- > 0;) {
        steps[i].mask.area = steps[i].mask.area.intersected(lens.cell);
        if (i > 0 && !steps[i].mask.area.empty()) lens.cell = lens.cell.united(steps[i].reads());
    }
    for (std::size_t i = 1; i < steps.size(); ++i) steps[i].site.readable = lens.cell;
    lenses_.push_back(lens);
    return true;
}

void SpriteEffectPlanner::process() {
    painted_.end();
    if (!art_.empty()) kept_.beginRound(passes_.round());
    art_.run(kept_);
    for (const auto& [quad, cell] : processed_) quad->patch = art_.patch(cell);
}

void SpriteEffectPlanner::endLayer(Canvas& scene, float alpha, BlendMode blend) {
    if (!lenses_.empty()) {
        std::ranges::sort(lenses_, {}, [](const Lens& lens) { return std::pair{lens.z, lens.index}; });
        const auto sizes = passes_.arena().allocate<PixelSize>(lenses_.size());
        IntRect reads;
        for (std::size_t i = 0; Lens& lens : lenses_) {
            if (lens.blend == BlendMode::Normal) lens.blend = blend;
            if (lens.art) lens.quad.patch = art_.patch(*lens.art);
            sizes[i++] = lens.cell.size();
            reads = reads.united(lens.cell).united(lens.stepCount > 0 ? stepsOf(lens)[0].reads() : IntRect{});
        }
        const seam::TextureId snapshot = scene.snapshot(scaled(reads, stage_.scale));
        for (std::size_t first = 0; first < lenses_.size();) {
            const Page page = packPage(sizes.subspan(first), stage_.scale, passes_);
            drawLenses(std::span{lenses_}.subspan(first, page.count), page, snapshot, scene, alpha);
            first += page.count;
        }
    }
    art_.end();
}

void SpriteEffectPlanner::drawLenses(std::span<const Lens> lenses, const Page& page, seam::TextureId snapshot,
                                     Canvas& scene, float alpha) {
    Arena& arena = passes_.arena();
    const auto originOf = [&](std::size_t i) { return page.places[i] - lenses[i].cell.position() * stage_.scale; };
    const seam::TextureId views = passes_.scratch(page.size);
    const auto copies = arena.allocate<seam::Quad>(lenses.size());
    const auto chains = arena.allocate<std::span<const Step>>(lenses.size());
    for (std::size_t i = 0; i < lenses.size(); ++i) {
        copies[i] = {seam::Patch::of(snapshot, scaled(lenses[i].cell, stage_.scale)), page.places[i].x,
                     page.places[i].y};
        const std::span<Step> steps = stepsOf(lenses[i]);
        for (Step& step : steps) step.site.origin = step.site.sourceOrigin = originOf(i);
        if (!steps.empty()) steps[0].site.sourceOrigin = {};
        chains[i] = steps;
    }
    passes_.draw(views,
                 seam::QuadBatch{
                     .quads = {copies}, .count = copies.size(), .clip = page.used, .blending = seam::Blending::copy()});
    Canvas{runner_, scene.grid(), views}.applyChains(chains, page.used, snapshot);

    const seam::TextureId silhouettes = passes_.scratch(page.size);
    passes_.clear(silhouettes, colors::transparent);
    WordList& data = runner_.begin();
    for (std::size_t i = 0; i < lenses.size(); ++i) {
        const Lens& lens = lenses[i];
        const IntPoint origin = originOf(i);
        const std::array quad{seam::Quad{lens.quad.patch, lens.quad.x + origin.x, lens.quad.y + origin.y,
                                         lens.quad.tint, lens.quad.warp}};
        passes_.draw(silhouettes, seam::QuadBatch{.quads = {arena.copy(quad)},
                                                  .warps = {arena.copy(std::span{&lens.warp, lens.quad.warp})},
                                                  .count = 1,
                                                  .clip = lens.footprint.moved(origin),
                                                  .scale = stage_.scale,
                                                  .block = stage_.block});
        runner_.addRect(lens.footprint, data.append(LensRecord{origin, alpha, lens.blend != BlendMode::Normal,
                                                               blendWeights(lens.blend)}));
    }
    runner_.finish(shaders::lens, {.target = scene.edit(), .inputs = {snapshot, views, silhouettes}});
    passes_.recycle(views);
    passes_.recycle(silhouettes);
}

}  // namespace weft::detail
