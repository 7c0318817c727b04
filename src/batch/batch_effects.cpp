#include "batch/batch_effects.h"

#include <weft/error.h>
#include <weft/key.h>

#include <bit>
#include <utility>

#include "core/text.h"

#if WEFT_WITH_SHADERS
#include "effects/kinds.h"
#include "effects/patch_effects.h"
#include "seam/warp.h"
#endif

namespace weft::detail {

#if WEFT_WITH_SHADERS
namespace {

class ShadedSprites final : public BatchEffects {
public:
    explicit ShadedSprites(DeviceCore& core) : passes_{core} {}

    void use(std::span<const Effect> effects) override {
        for (const Effect& effect : effects) {
            checkEffect(effect);
            if (effect.scope != EffectScope::Layer)
                throw std::invalid_argument{"a batch's effects cannot have Below scope"};
            if (effect.kind == ScreenSpaceEffectKind::Custom) passes_.core().stages().get(effect.customShader);
        }
        effects_.assign(effects.begin(), effects.end());
        ++batches_;
    }

    void add(SpriteQueue& queue, PlacedPatch placed, QuadStyle style) override {
        used_ = true;
        const Art art = artOf(placed, style.straightAlpha);
        std::uint32_t& recent = recent_[slotOf(art.patch)];
        const bool isNew = recent == 0 || recent > results_.size() || results_[recent - 1].art != art;
        if (isNew) {
            results_.push_back({art, pieces_.add(art.patch, {.effects = effects_}, art.straightAlpha)});
            recent = static_cast<std::uint32_t>(results_.size());
        }
        const std::optional<PatchEffects::Cell> cell = results_[recent - 1].cell;
        if (cell) {
            style = {style.tint, style.depth, false, recent};
            // Until the result has a place, the patch keeps the art's texture, which the Texture sort mode goes by.
            const IntRect area = IntRect::of(cell->extent.size());
            const Transform toTarget = Transform::translation(cell->extent.position()).then(placed.toTarget);
            placed = {seam::Patch::of(placed.patch.texture, area), area, toTarget, {placed.sampler.filter}};
        }
        if (queue.add(placed, style) || !cell || !isNew) return;
        pieces_.removeLast();
        results_.pop_back();
    }

    void plan() override {
        // A batch is one round of the cache, however often it is flushed, unless the device is lost on the way.
        kept_.beginRound(batches_ + passes_.core().recovery().generation());
        pieces_.run(kept_);
    }
    seam::Patch result(std::uint32_t piece) const override { return pieces_.patch(*results_[piece - 1].cell); }

    void execute(const seam::DrawPass& pass) override {
        used_ = true;
        for (const seam::Draw& draw : pass.draws) passes_.draw(pass.target, draw);
        passes_.core().execute(passes_.passes());
    }

    void reset() noexcept override {
        if (!std::exchange(used_, false)) return;
        results_.clear();
        copies_.clear();
        pieces_.begin();
        // Most flushes of an Immediate batch find their results, and say nothing of which scratch textures are idle.
        passes_.reset(passes_.size() > 1);
    }

private:
    struct Art {
        seam::Patch patch;
        bool straightAlpha;

        bool operator==(const Art&) const = default;
    };
    struct Result {
        Art art;
        /// Nothing if the effects leave it as it is.
        std::optional<PatchEffects::Cell> cell;
    };
    struct Copy {
        seam::TextureId of;
        IntRect area;
        seam::TextureId texture;
    };
    static constexpr int recentBits = 10;

    static std::size_t slotOf(const seam::Patch& patch) {
        const auto [low, high] = std::bit_cast<std::array<std::uint64_t, 2>>(patch);
        return static_cast<std::size_t>(Key{low + high * 0x9e3779b97f4a7c15}.value() >> (64 - recentBits));
    }

    /// The texels that a placed patch shows, with its address modes applied.
    Art artOf(const PlacedPatch& placed, bool straightAlpha) {
        const seam::Patch& whole = placed.patch;
        if (IntRect::of(whole.size()).contains(placed.area))
            return {seam::Patch::of(whole.texture, placed.area.moved({whole.x, whole.y}), whole.palette),
                    straightAlpha};
        return {seam::Patch::of(copyOf(placed, straightAlpha), IntRect::of(placed.area.size())), false};
    }

    /// Premultiplied. Only a texture gets here.
    seam::TextureId copyOf(const PlacedPatch& placed, bool straightAlpha) {
        const IntRect area = placed.area;
        for (const Copy& copy : copies_) {
            if (copy.of == placed.patch.texture && copy.area == area) return copy.texture;
        }
        const seam::TextureId texture = passes_.scratch(area.size());
        const IntRect all = IntRect::of(area.size());
        std::array quad{seam::Quad{.patch = placed.patch, .warp = 1}};
        std::array warp{seam::Warp{.origin = area.position(),
                                   .extent = area.size(),
                                   .addressU = static_cast<seam::Address>(placed.sampler.addressU),
                                   .addressV = static_cast<seam::Address>(placed.sampler.addressV)}};
        seam::warpQuad(quad[0], warp[0], {}, all);
        passes_.clear(texture, colors::transparent);
        passes_.draw(texture, seam::QuadBatch{.quads = {passes_.arena().copy(quad)},
                                              .warps = {passes_.arena().copy(warp)},
                                              .count = 1,
                                              .clip = all,
                                              .blending = {.straightAlpha = straightAlpha}});
        return copies_.emplace_back(Copy{placed.patch.texture, area, texture}).texture;
    }

    PassList passes_;
    PatchEffects pieces_{passes_};
    PieceCache kept_{passes_.core(), seam::TextureUse::Target};
    std::uint64_t batches_ = 0;
    std::vector<Effect> effects_;
    /// One for each distinct art since the last flush, as far as `recent_` can tell. `QuadStyle::piece` counts from 1.
    std::vector<Result> results_;
    /// By a hash of its art, the piece that was last made. It may be of an earlier flush.
    std::array<std::uint32_t, 1 << recentBits> recent_{};
    std::vector<Copy> copies_;
    bool used_ = false;
};

}  // namespace
#endif

std::shared_ptr<BatchEffects> BatchEffects::make(DeviceCore& core) {
#if WEFT_WITH_SHADERS
    if (core.capabilities().shaders) return std::make_shared<ShadedSprites>(core);
#endif
    fail<NotSupported>("effects on sprites are not supported on the ", backendName(core.capabilities().kind),
                       " back end");
}

}  // namespace weft::detail
