#include "compose/sprite_planner.h"

#include "compose/sprite_effects.h"
#include "core/stable_order.h"

namespace weft {
namespace {

/// The sprites that show, in the order given until they are sorted.
struct Packed {
    std::span<seam::Quad> quads;
    /// For each quad, its z and its own index.
    std::span<Ranked> order;
    /// For each quad as given, its sprite's index.
    std::span<std::uint32_t> sprites;
    std::size_t warps = 0;
    bool inOrder = true;
    /// No sprite has a blend of its own.
    bool uniform = true;
};

Packed pack(std::span<const Sprite> sprites, std::span<const SpritePose> poses, const SpritePlacer placer,
            RetainedList<seam::Quad>& quadList, RetainedList<seam::Warp>& warpList, SpriteEffects& effects,
            Arena& arena) {
    const auto quads = quadList.draft(sprites.size());
    const auto order = arena.allocate<Ranked>(sprites.size());
    const auto sources = arena.allocate<std::uint32_t>(sprites.size());
    std::span<seam::Warp> warps;
    std::uint32_t count = 0, warpCount = 0, index = 0, lastRank = 0;
    bool inOrder = true, uniform = true;
    try {
        for (; index < sprites.size(); ++index) {
            const Sprite& sprite = sprites[index];
            const SpritePose pose = poses.empty() ? SpritePose::of(sprite) : poses[index];
            seam::Quad& quad = quads[count];
            placer.dress(sprite, pose, quad);
            if (SpriteEffects::areOn(sprite)) [[unlikely]] {
                if (warps.empty()) warps = warpList.draft(sprites.size());
                if (!effects.place(sprite, pose, placer, quad, warps[warpCount])) continue;
                if (quad.warp != 0) quad.warp = ++warpCount;
            } else if (placer.needsWarp(pose)) [[unlikely]] {
                if (warps.empty()) warps = warpList.draft(sprites.size());
                if (!placer.place(sprite, pose, quad, warps[warpCount])) continue;
                quad.warp = ++warpCount;
            } else if (!placer.place(sprite, pose, quad)) {
                continue;
            }
            const std::uint32_t rank = rankOf(sprite.z);
            inOrder &= rank >= lastRank;
            uniform &= sprite.blend == BlendMode::Normal;
            lastRank = rank;
            order[count] = {rank, count};
            sources[count++] = index;
        }
    } catch (const std::invalid_argument& error) {
        fail<std::invalid_argument>("sprite ", index, ": ", error.what());
    }
    return {quads.first(count), order.first(count), sources.first(count), warpCount, inOrder, uniform};
}

void sort(Packed& packed, Arena& arena) {
    packed.order = sortByRank(packed.order, arena.allocate<Ranked>(packed.order.size()));
    const auto given = arena.copy(packed.quads);
    for (std::size_t i = 0; i < given.size(); ++i) packed.quads[i] = given[packed.order[i].index];
}

}  // namespace

void SpritePlanner::plan(const SpriteContent& content, const LayerView& view, const Stage& stage,
                         SpriteEffects& effects) {
    Records& records = layers_.at(view.key, passes_.core());
    const SpritePlacer placer{passes_.core().art(), view, stage};
    Packed packed = pack(content.sprites, view.poses, placer, records.quads, records.warps, effects, passes_.arena());
    effects.process();
    if (!packed.inOrder) sort(packed, passes_.arena());
    const std::size_t count = packed.quads.size();
    const bool warpsChanged = records.warps.commit(packed.warps);
    ++(records.quads.commit(count) || warpsChanged ? stats_.spriteUploads : stats_.spriteSkips);

    const auto blendOf = [&](std::size_t quad) {
        const BlendMode own = content.sprites[packed.sprites[packed.order[quad].index]].blend;
        return own != BlendMode::Normal ? own : view.blend;
    };
    for (std::size_t first = 0, end = 0; first < count; first = end) {
        const BlendMode blend = blendOf(first);
        end = packed.uniform ? count : first + 1;
        while (end < count && blendOf(end) == blend) ++end;
        passes_.draw(stage.target, seam::QuadBatch{.quads = records.quads.retained(),
                                                   .warps = records.warps.retained(),
                                                   .first = first,
                                                   .count = end - first,
                                                   .clip = placer.clip(),
                                                   .blending = {.mode = blend},
                                                   .scale = stage.scale,
                                                   .block = stage.block});
    }
}

}  // namespace weft
