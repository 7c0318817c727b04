// Turns one sprite into a quad. This is the hot path above the seam, so the plain case is inline and has no calls.
#pragma once

#include <bit>

#include "compose/layer_view.h"
#include "device/art_store.h"

namespace weft {

class SpritePlacer {
public:
    SpritePlacer(const ArtStore& art, const LayerView& view, const Stage& stage);

    IntRect clip() const { return clip_; }

    /// Sets the quad's patch and tint. Throws std::invalid_argument if any field of the sprite is wrong.
    void dress(const Sprite& sprite, const SpritePose& pose, seam::Quad& quad) const {
        // A NaN or an infinity in any of these makes the sum fail the test.
        const double reach = std::abs(pose.position.x) + std::abs(pose.position.y) +
                             (std::abs(sprite.origin.x) + std::abs(sprite.origin.y) + 0 * sprite.z + 0 * pose.alpha);
        if (!(reach <= farthestCoordinate) || sprite.blend > BlendMode::HalfSubtract ||
            sprite.turn > QuarterTurn::Left) {
            refuse(sprite);
        }
        quad.patch = art_.patch(sprite.atlas, sprite.palette, sprite.source);
        quad.patch.orientation = orientationOf(sprite.flipX, sprite.flipY, sprite.turn);
        const bool plain = std::bit_cast<std::uint32_t>(sprite.tint) == UINT32_MAX && pose.alpha == 1;
        quad.tint = plain ? layerTint_ : tintOf(sprite.tint, pose.alpha);
        quad.warp = 0;
    }

    bool needsWarp(const SpritePose& pose) const {
        return layerWarps_ || (pose.transform != nullptr && !pose.transform->isIdentity());
    }

    /// Positions a dressed quad that needs no warp. False if it does not show.
    bool place(const Sprite& sprite, const SpritePose& pose, seam::Quad& quad) const {
        const auto [x, y] = snappedCorner(sprite, pose);
        const PixelSize size = quad.patch.size();
        quad.x = static_cast<std::int32_t>(x);
        quad.y = static_cast<std::int32_t>(y);
        return x < clip_.width && y < clip_.height && x + std::int64_t{size.width} * wholeScale_ > 0 &&
               y + std::int64_t{size.height} * wholeScale_ > 0 && quad.tint.a != 0;
    }

    /// Positions a dressed quad through a warp. False if it does not show.
    bool place(const Sprite& sprite, const SpritePose& pose, seam::Quad& quad, seam::Warp& warp) const;

    /// From the sprite's art, as it shows, to the target.
    Transform toTarget(const Sprite& sprite, const SpritePose& pose) const;

private:
    BasicVec2<std::int64_t> snappedCorner(const Sprite& sprite, const SpritePose& pose) const {
        BasicVec2<std::int64_t> corner{snap(pose.position.x, scale_) - scroll_.x,
                                       snap(pose.position.y, scale_) - scroll_.y};
        if (std::bit_cast<std::uint64_t>(sprite.origin) != 0)
            corner -= {snap(sprite.origin.x, scale_), snap(sprite.origin.y, scale_)};
        return corner;
    }

    Rgba8 tintOf(Rgba8 tint, float alpha) const {
        if (view_.tint != colors::white) tint = modulate(tint, view_.tint);
        return seamTint(tint, std::clamp(alpha, 0.0F, 1.0F) * layerAlpha_);
    }

    [[noreturn]] static void refuse(const Sprite& sprite);

    const ArtStore& art_;
    const LayerView& view_;
    int wholeScale_;
    double scale_;
    int block_;
    bool layerWarps_;
    IntRect clip_;
    BasicVec2<std::int64_t> scroll_;
    float layerAlpha_;
    Rgba8 layerTint_;
};

}  // namespace weft
