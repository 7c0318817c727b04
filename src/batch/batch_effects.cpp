#include "batch/batch_effects.h"

#include <weft/error.h>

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
    }

    void add(SpriteQueue& queue, PlacedPatch placed, QuadStyle style) override {
        used_ = true;
        const std::optional<PatchEffects::Cell> cell =
            pieces_.add(artOf(placed, style.straightAlpha), {.effects = effects_});
        if (cell) {
            cells_.push_back(*cell);
            style = {style.tint, style.depth, false, static_cast<std::uint32_t>(cells_.size())};
            // Until the result has a place, the patch keeps the art's texture, which the Texture sort mode goes by.
            const IntRect area = IntRect::of(cell->extent.size());
            const Transform toTarget = Transform::translation(cell->extent.position()).then(placed.toTarget);
            placed = {seam::Patch::of(placed.patch.texture, area), area, toTarget, {placed.sampler.filter}};
        }
        if (!queue.add(placed, style) && cell) pieces_.removeLast();
    }

    void plan() override { pieces_.run(); }
    seam::Patch result(std::uint32_t piece) const override { return pieces_.patch(cells_[piece - 1]); }

    void execute(const seam::DrawPass& pass) override {
        used_ = true;
        for (const seam::Draw& draw : pass.draws) passes_.draw(pass.target, draw);
        passes_.core().execute(passes_.passes());
    }

    void reset() noexcept override {
        if (!std::exchange(used_, false)) return;
        cells_.clear();
        copies_.clear();
        pieces_.begin();
        passes_.reset();
    }

private:
    struct Copy {
        seam::TextureId of;
        IntRect area;
        seam::TextureId texture;
    };

    /// The texels that a placed patch shows, premultiplied and with its address modes applied.
    seam::Patch artOf(const PlacedPatch& placed, bool straightAlpha) {
        const IntRect whole = IntRect::of(placed.patch.size());
        const bool inside = whole.contains(placed.area);
        if (inside && !straightAlpha) {
            return seam::Patch::of(placed.patch.texture, placed.area.moved({placed.patch.x, placed.patch.y}),
                                   placed.patch.palette);
        }
        // Only a texture gets here. One copy of all of it serves every sprite that is cut from inside it.
        const IntRect copied = inside ? whole : placed.area;
        return seam::Patch::of(copyOf(placed, copied, straightAlpha), placed.area.moved(-copied.position()));
    }

    seam::TextureId copyOf(const PlacedPatch& placed, IntRect area, bool straightAlpha) {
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
    std::vector<Effect> effects_;
    std::vector<PatchEffects::Cell> cells_;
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
