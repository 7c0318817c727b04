#include "compose/sprite_planner.h"

#include <utility>

#include "compose/retained_layer.h"
#include "compose/sprite_effect_planner.h"
#include "core/stable_order.h"

namespace weft::detail {
namespace {

/// A smaller layer is packed in about the time that it takes to wake the helpers.
constexpr std::size_t leastSpritesToShare = 8192;
constexpr std::size_t spritesInChunk = 2048;
constexpr std::size_t spritesAhead = 48;

/// The sprites that show, in the order given until they are sorted.
struct Packed {
    std::span<seam::Quad> quads;
    /// For each quad, its z and its own index. This and `sprites` may be empty if it is in order and uniform.
    std::span<Ranked> order;
    /// For each quad as given, its sprite's index.
    std::span<std::uint32_t> sprites;
    std::size_t warps = 0;
    bool inOrder = true;
    /// No sprite has a blend of its own.
    bool uniform = true;
    /// No sprite has effects or needs a warp.
    bool plain = true;
};

void takeOff(IntPoint offset, seam::Quad& quad) {
    quad.x -= offset.x;
    quad.y -= offset.y;
}

/// `placer` is `onTarget`, anchored by `offset`.
Packed pack(const SpriteRun sprites, const SpritePlacer placer, const SpritePlacer& onTarget, IntPoint offset,
            PagedList<seam::Quad>& quadList, RetainedList<seam::Warp>& warpList, SpriteEffectPlanner& effects,
            Arena& arena) {
    const auto quads = quadList.draft(sprites.size());
    const auto order = arena.allocate<Ranked>(sprites.size());
    const auto sources = arena.allocate<std::uint32_t>(sprites.size());
    std::span<seam::Warp> warps;
    std::uint32_t count = 0, warpCount = 0, index = 0, lastRank = 0;
    bool inOrder = true, uniform = true, plain = true;
    try {
        for (; index < sprites.size(); ++index) {
            sprites.prefetch(index + spritesAhead);
            const Sprite& sprite = sprites[index];
            const SpritePose pose = sprites.pose(index);
            seam::Quad& quad = quads[count];
            placer.setPatchAndTint(sprite, pose, quad);
            if (SpriteEffectPlanner::areOn(sprite)) [[unlikely]] {
                plain = false;
                if (warps.empty()) warps = warpList.draft(sprites.size());
                if (!effects.place(sprite, pose, onTarget, quad, warps[warpCount])) continue;
                if (quad.warp != 0) quad.warp = ++warpCount;
                takeOff(offset, quad);
            } else if (placer.needsWarp(pose)) [[unlikely]] {
                plain = false;
                if (warps.empty()) warps = warpList.draft(sprites.size());
                if (!onTarget.place(sprite, pose, quad, warps[warpCount])) continue;
                quad.warp = ++warpCount;
                takeOff(offset, quad);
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
        fail<std::invalid_argument>("sprite ", sprites.numberOf(index), withKey(sprites[index].key), ": ",
                                    error.what());
    }
    return {quads.first(count), order.first(count), sources.first(count), warpCount, inOrder, uniform, plain};
}

/// What shows of some consecutive sprites.
struct Chunk {
    /// Where its quads go in the layer's list.
    std::uint32_t first, count;
    bool inOrder, uniform;
    /// It has a sprite that only `pack` can place, or refuse.
    bool failed;
};

/// Packs sprites [begin, end) from `begin` on in `into`, leaving the indices of its `order` unset.
Chunk packEach(const auto sprites, const SpritePlacer placer, std::size_t begin, std::size_t end,
               const Packed into) noexcept {
    constexpr Chunk failure{0, 0, false, false, true};
    std::size_t next = begin;
    std::uint32_t lastRank = 0;
    bool inOrder = true, uniform = true;
    try {
        for (std::size_t index = begin; index < end; ++index) {
            sprites.prefetch(index + spritesAhead);
            const Sprite& sprite = sprites[index];
            if (SpriteEffectPlanner::areOn(sprite) || placer.needsWarp(sprites.pose(index))) return failure;
            // The pose is read again each time, which is quicker than keeping it over the rare calls.
            placer.setPatchAndTint(sprite, sprites.pose(index), into.quads[next]);
            if (!placer.place(sprite, sprites.pose(index), into.quads[next])) continue;
            const std::uint32_t rank = rankOf(sprite.z);
            inOrder &= rank >= lastRank;
            uniform &= sprite.blend == BlendMode::Normal;
            into.order[next].rank = lastRank = rank;
            into.sprites[next++] = static_cast<std::uint32_t>(index);
        }
    } catch (...) {
        return failure;
    }
    return {0, static_cast<std::uint32_t>(next - begin), inOrder, uniform, false};
}

/// A run of sprites that all stand as given.
struct UnposedRun {
    std::span<const Sprite> all;

    const Sprite& operator[](std::size_t index) const { return all[index]; }
    SpritePose pose(std::size_t index) const { return SpritePose::of(all[index]); }
    void prefetch(std::size_t index) const { detail::prefetch(all, index); }
};

Chunk packChunk(const SpriteRun& sprites, const SpritePlacer& placer, std::size_t begin, std::size_t end,
                const Packed& into) {
    return sprites.poses.empty() ? packEach(UnposedRun{sprites.all}, placer, begin, end, into)
                                 : packEach(sprites, placer, begin, end, into);
}

/// Gives what `pack` would, in a loop with less to do. Nothing if any sprite has effects, needs a warp or is wrong.
std::optional<Packed> packPlain(const SpriteRun& sprites, const SpritePlacer& placer, PagedList<seam::Quad>& quadList,
                                Arena& arena) {
    const std::size_t most = sprites.size();
    const Packed room{quadList.draft(most), arena.allocate<Ranked>(most), arena.allocate<std::uint32_t>(most)};
    const auto [first, count, inOrder, uniform, failed] = packChunk(sprites, placer, 0, most, room);
    if (failed) return std::nullopt;
    for (std::uint32_t i = 0; !(inOrder && uniform) && i < count; ++i) room.order[i].index = i;
    return Packed{room.quads.first(count), room.order.first(count), room.sprites.first(count), 0, inOrder, uniform};
}

/// Gives what `pack` would, on all the threads. Nothing if any sprite has effects, needs a warp or is wrong.
std::optional<Packed> packInChunks(const SpriteRun& sprites, const SpritePlacer& placer,
                                   PagedList<seam::Quad>& quadList, Arena& arena, ThreadPool& pool) {
    const std::size_t most = sprites.size();
    const Packed spaced{arena.allocate<seam::Quad>(most), arena.allocate<Ranked>(most),
                        arena.allocate<std::uint32_t>(most)};
    const auto chunks = arena.allocate<Chunk>((most + spritesInChunk - 1) / spritesInChunk);
    pool.forEach(static_cast<int>(chunks.size()), [&](int i, int) {
        const std::size_t begin = i * spritesInChunk;
        chunks[i] = packChunk(sprites, placer, begin, std::min(begin + spritesInChunk, most), spaced);
    });

    Packed packed;
    std::uint32_t count = 0, lastRank = 0;
    for (std::size_t i = 0; i < chunks.size(); ++i) {
        Chunk& chunk = chunks[i];
        if (chunk.failed) return std::nullopt;
        chunk.first = std::exchange(count, count + chunk.count);
        if (chunk.count == 0) continue;
        const auto ranks = spaced.order.subspan(i * spritesInChunk, chunk.count);
        packed.inOrder &= chunk.inOrder && ranks.front().rank >= lastRank;
        packed.uniform &= chunk.uniform;
        lastRank = ranks.back().rank;
    }
    packed.quads = quadList.draft(most).first(count);
    pool.forEach(static_cast<int>(chunks.size()), [&](int i, int) {
        std::copy_n(&spaced.quads[i * spritesInChunk], chunks[i].count, packed.quads.data() + chunks[i].first);
    });
    if (packed.inOrder && packed.uniform) return packed;
    packed.order = spaced.order.first(count);
    packed.sprites = spaced.sprites.first(count);
    for (std::size_t i = 0; i < chunks.size(); ++i) {
        for (std::uint32_t k = 0, to = chunks[i].first; k < chunks[i].count; ++k, ++to) {
            packed.order[to] = {spaced.order[i * spritesInChunk + k].rank, to};
            packed.sprites[to] = spaced.sprites[i * spritesInChunk + k];
        }
    }
    return packed;
}

/// Puts each ring before its sprite's quad. `draft(count)` gives the room, and may move the quads.
void addRings(Packed& packed, std::span<const SpriteEffectPlanner::Ring> rings, Arena& arena, const auto& draft) {
    const auto given = arena.copy(packed.quads);
    const auto owners = arena.allocate<std::ptrdiff_t>(rings.size());
    std::ranges::transform(rings, owners.begin(), [&](const auto& ring) { return ring.of - packed.quads.data(); });
    const Packed before = packed;
    packed.quads = draft(given.size() + rings.size());
    packed.order = arena.allocate<Ranked>(packed.quads.size());
    packed.sprites = arena.allocate<std::uint32_t>(packed.quads.size());
    for (std::uint32_t from = 0, to = 0, ring = 0; from < given.size(); ++from) {
        const auto add = [&](const seam::Quad& quad) {
            packed.quads[to] = quad;
            packed.order[to] = {before.order[from].rank, to};
            packed.sprites[to++] = before.sprites[from];
        };
        if (ring < rings.size() && std::cmp_equal(owners[ring], from)) {
            const seam::Quad& own = rings[ring++].quad;
            add({own.patch, given[from].x + own.x, given[from].y + own.y, own.tint});
        }
        add(given[from]);
    }
}

void sort(Packed& packed, Arena& arena) {
    packed.order = sortByRank(packed.order, arena.allocate<Ranked>(packed.order.size()));
    const auto given = arena.copy(packed.quads);
    for (std::size_t i = 0; i < given.size(); ++i) packed.quads[i] = given[packed.order[i].index];
}

}  // namespace

void SpritePlanner::plan(const SpriteContent& content, const LayerView& view, const Stage& stage,
                         SpriteEffectPlanner& effects) {
    if (content.retained == nullptr) return plan(SpriteRun{content.sprites, view.poses}, view, stage, effects);
    if (!content.sprites.empty())
        fail<std::invalid_argument>("it shows RetainedSprites, and has a list of sprites too");
    content.retained->plan({view, stage, passes_, stats_, *this, effects});
}

void SpritePlanner::plan(const SpriteRun& sprites, const LayerView& view, const Stage& stage,
                         SpriteEffectPlanner& effects) {
    DeviceCore& core = passes_.core();
    Records& records = layers_.at(view.key, core);
    const bool anchors = core.capabilities().placesSprites && view.transform.isIdentity();
    const ScrollAnchor::Window window = anchors ? records.anchor.follow(sprites, view, stage) : ScrollAnchor::Window{};
    const IntPoint offset = window.offset;
    const SpritePlacer onTarget{core.art(), view, stage}, placer = onTarget.anchored(offset, window.margin);
    std::optional<Packed> shared;
    if (records.plain && core.threads().threads() > 1 && sprites.size() >= leastSpritesToShare) {
        shared = packInChunks(sprites, placer, records.quads, passes_.arena(), core.threads());
    } else if (records.plain) {
        shared = packPlain(sprites, placer, records.quads, passes_.arena());
    }
    Packed packed =
        shared ? *shared
               : pack(sprites, placer, onTarget, offset, records.quads, records.warps, effects, passes_.arena());
    records.plain = packed.plain;
    effects.process();
    if (!effects.rings().empty())
        addRings(packed, effects.rings(), passes_.arena(), [&](std::size_t all) { return records.quads.draft(all); });
    if (!packed.inOrder) sort(packed, passes_.arena());
    const std::size_t count = packed.quads.size();
    const bool warpsChanged = records.warps.commit(packed.warps);
    ++(records.quads.commit(count) || warpsChanged ? stats_.spriteUploads : stats_.spriteSkips);

    const auto blendOf = [&](std::size_t quad) {
        const BlendMode own = sprites[packed.sprites[packed.order[quad].index]].blend;
        return own != BlendMode::Normal ? own : view.blend;
    };
    const auto shows = [&](const seam::Quad& quad) {
        const PixelSize size = quad.patch.size();
        const IntRect area{quad.x, quad.y, size.width * stage.scale, size.height * stage.scale};
        return quad.warp != 0 || area.moved(offset).overlaps(placer.clip());
    };
    for (std::size_t first = 0, end = 0; first < count; first = end) {
        const BlendMode blend = packed.uniform ? view.blend : blendOf(first);
        end = packed.uniform ? count : first + 1;
        while (end < count && blendOf(end) == blend) ++end;
        // What is only kept for a later scroll must not cost a draw.
        if (window.margin > 0 && std::ranges::none_of(packed.quads.subspan(first, end - first), shows)) continue;
        passes_.draw(stage.target, seam::QuadBatch{.quads = records.quads.retained(),
                                                   .warps = records.warps.retained(),
                                                   .first = first,
                                                   .count = end - first,
                                                   .clip = placer.clip(),
                                                   .blending = {.mode = blend},
                                                   .scale = stage.scale,
                                                   .block = stage.block,
                                                   .offset = offset});
    }
}

}  // namespace weft::detail
