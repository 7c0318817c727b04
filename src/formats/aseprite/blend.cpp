// The modes are those of the W3C's Compositing and Blending, with addition, subtraction and division. Where Aseprite
// departs from that text, so does this, since artists choose colours by what it shows them.
#include "formats/aseprite/blend.h"

#include <array>
#include <cstdlib>

namespace weft::detail {
namespace {

using Mode = AsepriteBlendMode;
using Rgb = std::array<double, 3>;

int quotient(int a, int b) { return a == 0 ? 0 : a >= b ? 255 : (a * 255 + b / 2) / b; }
int screen(int b, int s) { return b + s - mul255(b, s); }
int hardLight(int b, int s) { return s < 128 ? mul255(b, 2 * s) : screen(b, 2 * s - 255); }

int softLight(int backdrop, int source) {
    const double b = backdrop / 255.0;
    const double s = source / 255.0;
    const double lit = b <= 0.25 ? ((16 * b - 12) * b + 4) * b : std::sqrt(b);
    return static_cast<int>(
        std::lround(255 * (s <= 0.5 ? b - (1 - 2 * s) * b * (1 - b) : b + (2 * s - 1) * (lit - b))));
}

int mixChannel(Mode mode, int b, int s) {
    switch (mode) {
    case Mode::Multiply: return mul255(b, s);
    case Mode::Screen: return screen(b, s);
    case Mode::Overlay: return hardLight(s, b);
    case Mode::Darken: return std::min(b, s);
    case Mode::Lighten: return std::max(b, s);
    case Mode::ColorDodge: return quotient(b, 255 - s);
    case Mode::ColorBurn: return 255 - quotient(255 - b, s);
    case Mode::HardLight: return hardLight(b, s);
    case Mode::SoftLight: return softLight(b, s);
    case Mode::Difference: return std::abs(b - s);
    case Mode::Exclusion: return b + s - 2 * mul255(b, s);
    case Mode::Addition: return std::min(255, b + s);
    case Mode::Subtract: return std::max(0, b - s);
    case Mode::Divide: return quotient(b, s);
    default: return s;
    }
}

double luminosity(const Rgb& c) { return 0.3 * c[0] + 0.59 * c[1] + 0.11 * c[2]; }
double saturation(const Rgb& c) { return std::ranges::max(c) - std::ranges::min(c); }

Rgb withLuminosity(Rgb c, double wanted) {
    const double shift = wanted - luminosity(c);
    for (double& channel : c) channel += shift;
    const double grey = luminosity(c);
    const auto [low, high] = std::ranges::minmax(c);
    for (double& channel : c) {
        if (low < 0) channel = grey + (channel - grey) * grey / (grey - low);
        if (high > 1) channel = grey + (channel - grey) * (1 - grey) / (high - grey);
    }
    return c;
}

Rgb withSaturation(const Rgb& c, double wanted) {
    const auto [low, high] = std::ranges::minmax(c);
    Rgb result{};
    for (int i = 0; i < 3; ++i) {
        if (c[i] > low) result[i] = (c[i] - low) * wanted / (high - low);
    }
    return result;
}

Rgb mixHsl(Mode mode, const Rgb& b, const Rgb& s) {
    switch (mode) {
    case Mode::Hue: return withLuminosity(withSaturation(s, saturation(b)), luminosity(b));
    case Mode::Saturation: return withLuminosity(withSaturation(b, saturation(s)), luminosity(b));
    case Mode::Color: return withLuminosity(s, luminosity(b));
    default: return withLuminosity(b, luminosity(s));
    }
}

/// The mode's colour, with the source's alpha.
Rgba8 mix(Mode mode, Rgba8 b, Rgba8 s) {
    const auto byte = [](auto value) { return static_cast<std::uint8_t>(std::clamp(static_cast<int>(value), 0, 255)); };
    if (!mixesWholeColors(mode)) {
        return {byte(mixChannel(mode, b.r, s.r)), byte(mixChannel(mode, b.g, s.g)), byte(mixChannel(mode, b.b, s.b)),
                s.a};
    }
    const auto unit = [](Rgba8 c) { return Rgb{c.r / 255.0, c.g / 255.0, c.b / 255.0}; };
    const Rgb mixed = mixHsl(mode, unit(b), unit(s));
    return {byte(255 * mixed[0]), byte(255 * mixed[1]), byte(255 * mixed[2]), s.a};
}

/// Source-over. The backdrop is not transparent.
Rgba8 over(Rgba8 b, Rgba8 s) {
    const int alpha = screen(b.a, s.a);
    const auto channel = [&](int from, int to) { return static_cast<std::uint8_t>(from + (to - from) * s.a / alpha); };
    return {channel(b.r, s.r), channel(b.g, s.g), channel(b.b, s.b), static_cast<std::uint8_t>(alpha)};
}

/// Moves the colour of `from` towards that of `to` by `amount` / 255.
Rgba8 towards(Rgba8 from, Rgba8 to, int amount) {
    const auto channel = [&](int a, int b) {
        return static_cast<std::uint8_t>(a + (((b - a) * amount + 128) * 257 >> 16));
    };
    return {channel(from.r, to.r), channel(from.g, to.g), channel(from.b, to.b), from.a};
}

}  // namespace

Rgba8 blendAsAseprite(Rgba8 backdrop, Rgba8 source, Mode mode, std::uint8_t opacity) {
    source.a = mul255(source.a, opacity);
    if (source.a == 0) return backdrop;
    if (backdrop.a == 0 || (mode == Mode::Normal && source.a == 255)) return source;
    const Rgba8 plain = over(backdrop, source);
    if (mode == Mode::Normal) return plain;
    // The W3C weighs the mode by the backdrop's alpha. Aseprite then weighs it again, by where both are covered.
    const Rgba8 mixed = over(backdrop, mix(mode, backdrop, source));
    return towards(towards(plain, mixed, backdrop.a), mixed, mul255(backdrop.a, source.a));
}

}  // namespace weft::detail
