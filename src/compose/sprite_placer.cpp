#include "compose/sprite_placer.h"

#include "seam/warp.h"

namespace weft::detail {

SpritePlacer::SpritePlacer(const ArtStore& art, const LayerView& view, const Stage& stage)
    : art_{art},
      view_{view},
      wholeScale_{stage.scale},
      scale_{static_cast<double>(stage.scale)},
      block_{stage.block},
      layerWarps_{!view.transform.isIdentity()},
      clip_{stage.clipFor(layerWarps_ ? PixelSize{} : view.layer->size)},
      scroll_{snap(view.scroll.x, scale_), snap(view.scroll.y, scale_)},
      layerAlpha_{std::clamp(view.alpha, 0.0F, 1.0F)},
      layerTint_{seamTint(view.tint, view.alpha)} {}

Transform SpritePlacer::toTarget(const Sprite& sprite, const SpritePose& pose) const {
    const Transform own = pose.transform != nullptr ? pose.transform->about(sprite.pivot) : Transform{};
    if (!own.isFinite()) fail<std::invalid_argument>("its transform or pivot is not finite");
    const Point corner{snappedCorner(sprite, pose)};
    if (layerWarps_) {
        const Transform placed = own.then(Transform::translation(pose.position - view_.scroll - Point{sprite.origin}));
        return placed.then(view_.transform).then(Transform::scale(scale_));
    }
    return own.then({{scale_, 0, corner.x, 0, scale_, corner.y, 0, 0, 1}});
}

bool SpritePlacer::place(const Sprite& sprite, const SpritePose& pose, seam::Quad& quad, seam::Warp& warp) const {
    warp = {.extent = quad.patch.size()};
    return seam::warpQuad(quad, warp, toTarget(sprite, pose), clip_, block_) && quad.tint.a != 0;
}

void SpritePlacer::lookUp(const Sprite& sprite, Sheet& sheet, seam::Patch& patch) const {
    patch = art_.patch(sprite.atlas, sprite.palette, sprite.source);
    if (sprite.source.width != 0) sheet = {sprite.atlas, sprite.palette, art_.usedPart(sprite.atlas, sprite.palette)};
}

Rgba8 SpritePlacer::tintOf(const Sprite& sprite, float alpha) const {
    const Rgba8 tint = view_.tint == colors::white ? sprite.tint : modulate(sprite.tint, view_.tint);
    if (alpha == 1 && layerAlpha_ == 1 && tint.a == 255) return tint;
    if (!std::isfinite(alpha)) refuse(sprite);
    return seamTint(tint, std::clamp(alpha, 0.0F, 1.0F) * layerAlpha_);
}

void SpritePlacer::refuse(const Sprite& sprite) {
    if (sprite.blend > BlendMode::HalfSubtract)
        fail<std::invalid_argument>("unknown BlendMode ", static_cast<int>(sprite.blend));
    if (sprite.turn > QuarterTurn::Left)
        fail<std::invalid_argument>("unknown QuarterTurn ", static_cast<int>(sprite.turn));
    if (!std::isfinite(sprite.z) || !std::isfinite(sprite.alpha))
        fail<std::invalid_argument>("its z or alpha is not finite");
    fail<std::invalid_argument>("its position and origin must be finite and within ", farthestCoordinate);
}

}  // namespace weft::detail
