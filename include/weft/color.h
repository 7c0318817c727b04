// Colours. Weft blends them as they are stored, with no linearisation.
// Library: weft::formats
#pragma once

#include <algorithm>
#include <cstdint>

namespace weft {

/// Eight bits a channel, red first in memory. Each function says whether it takes straight or premultiplied alpha.
struct Rgba8 {
    std::uint8_t r = 0, g = 0, b = 0, a = 255;
    friend constexpr bool operator==(Rgba8, Rgba8) = default;
};

/// Sixteen bits a channel.
struct Rgba16 {
    std::uint16_t r = 0, g = 0, b = 0, a = 65535;
    friend constexpr bool operator==(Rgba16, Rgba16) = default;
};

namespace colors {
inline constexpr Rgba8 transparent{0, 0, 0, 0};
inline constexpr Rgba8 black{0, 0, 0, 255};
inline constexpr Rgba8 white{255, 255, 255, 255};
}  // namespace colors

/// The opaque colour written as 0xRRGGBB.
constexpr Rgba8 rgb(std::uint32_t hex) {
    return {static_cast<std::uint8_t>(hex >> 16), static_cast<std::uint8_t>(hex >> 8), static_cast<std::uint8_t>(hex)};
}

/// a * b / 255, rounded to nearest: the product of two channels.
constexpr std::uint8_t mul255(unsigned a, unsigned b) { return static_cast<std::uint8_t>((a * b + 128) * 257 >> 16); }

/// Each channel of one colour times the same channel of another.
constexpr Rgba8 modulate(Rgba8 c, Rgba8 by) {
    return {mul255(c.r, by.r), mul255(c.g, by.g), mul255(c.b, by.b), mul255(c.a, by.a)};
}

constexpr Rgba8 premultiplied(Rgba8 c) { return modulate(c, {c.a, c.a, c.a, 255}); }

/// Undoes `premultiplied`, to the nearest value.
constexpr Rgba8 straight(Rgba8 c) {
    if (c.a == 0) return colors::transparent;
    const auto channel = [&](unsigned v) {
        return static_cast<std::uint8_t>(std::min(255U, (v * 255 + c.a / 2) / c.a));
    };
    return {channel(c.r), channel(c.g), channel(c.b), c.a};
}

/// A straight `color`, faded by `opacity` from 0 to 1, for the tints that have straight alpha: all but a SpriteBatch's.
constexpr Rgba8 straightTint(Rgba8 color, float opacity = 1) {
    const float share = opacity > 0 ? std::min(opacity, 1.0F) : 0;
    color.a = static_cast<std::uint8_t>((static_cast<int>(2 * share * color.a) + 1) / 2);
    return color;
}

/// The same for the tints that are premultiplied: those of a SpriteBatch's sprites and panels.
constexpr Rgba8 premultipliedTint(Rgba8 color, float opacity = 1) {
    return premultiplied(straightTint(color, opacity));
}

/// Rounds each channel to eight bits.
constexpr Rgba8 narrowed(Rgba16 c) {
    const auto channel = [](unsigned v) { return static_cast<std::uint8_t>((v * 255 + 32767) / 65535); };
    return {channel(c.r), channel(c.g), channel(c.b), channel(c.a)};
}

/// How a colour meets what is under it: B(dst, src) on straight colour. With premultiplied S and D the result is
/// (1 - Da) S + (1 - Sa) D + Sa Da B, clamped; alpha is always source-over.
enum class BlendMode : std::uint8_t {
    Normal,        ///< src
    Add,           ///< dst + src
    Subtract,      ///< dst - src
    Multiply,      ///< dst * src
    Screen,        ///< 1 - (1 - dst)(1 - src)
    Half,          ///< (dst + src) / 2
    HalfSubtract,  ///< (dst - src) / 2
};

}  // namespace weft
