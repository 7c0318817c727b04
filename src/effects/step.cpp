#include "effects/step.h"

#include "device/checks.h"
#include "device/debug_game.h"
#include "effects/edges.h"
#include "effects/kinds.h"

namespace weft::detail {
namespace {

using Kind = ScreenSpaceEffectKind;

bool isCircleOrCapsule(const ShapePoints& shape) {
    return (shape.points.size() == 1 || shape.points.size() == 2) && shape.curve.points.empty() && !shape.curveMask &&
           !shape.invert && shape.strokeWidth == 0;
}

/// Picks the fast path, if the step has one.
void chooseJoining(Kind kind, Step& step) {
    const bool normal = step.blend == BlendMode::Normal;
    const bool gathers = normal && step.alpha == 1 && step.region != nullptr && isCircleOrCapsule(step.region->shape);
    switch (kind) {
    case Kind::ColorFill:
    case Kind::Transparency: step.joining = Joining::Always; return;
    case Kind::Custom:
        if (!gathers || !step.shader->gathers || step.shader->readsEmission) return;
        step.joining = Joining::Always;
        step.adds = step.shader->additive != nullptr;
        if (step.adds) step.shader = step.shader->additive;
        return;
    case Kind::Bloom:
    case Kind::Glow: step.adds = normal; break;
    default: break;
    }
    step.overwrites = !step.adds && step.mask.words.empty() && step.mask.area == step.site.readable;
    if (step.overwrites || step.region == nullptr) return;
    step.joining = step.adds ? Joining::AcrossRegions : Joining::WhenApart;
}

void checkRegion(const Region& region) {
    checkShape(region.shape);
    checkKnown(region.blend, BlendMode::HalfSubtract, "BlendMode");
    if (!std::isfinite(region.alpha)) fail<std::invalid_argument>("its alpha is not finite");
}

/// Calls `visit` on each item, and puts the item's name, index and any key in front of any complaint.
template <class T>
void forEachNamed(const char* name, std::span<const T> items, const auto& visit) {
    for (const T& item : items) {
        try {
            visit(item);
        } catch (const std::invalid_argument& error) {
            std::string key;
            if constexpr (std::is_same_v<T, Region>) key = withKey(item.key);
            fail<std::invalid_argument>(name, ' ', &item - items.data(), key, ": ", error.what());
        }
    }
}

}  // namespace

bool hasScope(const EffectList& list, EffectScope scope) {
    const auto any = [scope](std::span<const Effect> effects) {
        return std::ranges::count(effects, scope, &Effect::scope) > 0;
    };
    return any(list.effects) || std::ranges::any_of(list.regions, any, &Region::effects);
}

void StepMaker::append(const EffectList& list, Site& site, std::vector<Step>& steps) {
    const auto appendAll = [&](std::span<const Effect> effects, const Region* region) {
        forEachNamed("effect", effects, [&](const Effect& effect) {
            checkKnown(effect.scope, EffectScope::Below, "EffectScope");
            if (effect.scope == list.scope.value_or(effect.scope)) append(effect, region, list, site, steps);
        });
    };
    appendAll(list.effects, nullptr);
    forEachNamed("region", list.regions, [&](const Region& region) {
        checkRegion(region);
        appendAll(region.effects, &region);
    });
}

void StepMaker::append(const Effect& given, const Region* region, const EffectList& list, Site& site,
                       std::vector<Step>& steps) {
    checkEffect(given);
    Step step{.site = site, .alpha = list.alpha, .blend = list.effectBlend, .edge = given.edge, .region = region};
    if (region != nullptr) {
        step.alpha *= std::clamp(region->alpha, 0.0F, 1.0F);
        step.blend = region->blend != BlendMode::Normal ? region->blend : list.regionBlend;
    }
    // An unchanged picture still does something when it is added to itself, say.
    static const Effect unchanged{.kind = Kind::ColorSaturation};
    const bool identity = isIdentity(given);
    if (identity && step.blend == BlendMode::Normal) return;
    const Effect& effect = identity ? unchanged : given;

    const Footprint footprint = describe(effect, zoomOf(list.toSite), step, core_, arena_);
    const bool clears = effect.kind == Kind::Transparency;
    const IntRect spilled = site.readable.grown(site.kind == Site::Kind::Art ? footprint.spill : 0);
    // Where an effect leaves the site alone, another blend than Normal still has something to do.
    const IntRect limit = footprint.limit.united(step.blend == BlendMode::Normal ? IntRect{} : IntRect::of(site.size));
    static const ShapePoints whole;
    step.mask = masks_.make(region != nullptr ? region->shape : whole,
                            {.toSite = list.toSite,
                             .within = spilled.intersected(limit),
                             .outside = clears && effect.stencil == StencilMode::TransparentOutside,
                             .feather = clears ? effect.feather : 0,
                             .wholePixels = list.wholePixels});
    if (step.mask.area.empty() || step.alpha == 0) return;
    chooseJoining(effect.kind, step);
    site.readable = site.readable.united(step.mask.area);
    steps.push_back(step);
}

}  // namespace weft::detail
