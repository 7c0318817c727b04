#include "seam/kept_sprites.h"

#include <cmath>

namespace weft::detail::seam {

Quad quadOf(const KeptSprites& sprites, std::size_t index) {
    const SpriteMoment& moment = sprites.moment;
    const std::size_t number = moment.sorted != 0 ? sprites.order.items[index] : index;
    const SpriteLook& look = sprites.looks.items[number];
    const SpriteMotion& motion = sprites.motions.items[number];

    IntPoint pixel = sprites.pixels.items[number];
    Vec2 past = motion.fraction + motion.step * moment.back;
    if (pixel == moment.followedPixel && motion.fraction == moment.followedFraction) {
        const bool still = moment.back == 0 || motion.step == Vec2{};
        if (still || motion.step == moment.followedStep) {
            pixel = still ? moment.followedStill : moment.followedEased;
            past = {};
        }
    }
    const auto corner = [](int whole, float rest, int scroll, int origin) {
        const auto inView = static_cast<int>(static_cast<std::uint32_t>(whole) - static_cast<std::uint32_t>(scroll));
        return inView + static_cast<int>(std::floor(rest)) - (origin - originBias);
    };
    Rgba8 tint = modulate(look.tint, moment.tint);
    const float alpha = std::clamp(look.alpha + look.fade * moment.back, 0.0F, 1.0F) * moment.alpha;
    tint.a = static_cast<std::uint8_t>(std::lround(double{alpha} * tint.a));
    return {look.patch, corner(pixel.x, past.x, moment.scroll.x, look.originX),
            corner(pixel.y, past.y, moment.scroll.y, look.originY), premultiplied(tint)};
}

}  // namespace weft::detail::seam
