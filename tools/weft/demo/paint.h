// For art that is drawn by rule.
#pragma once

#include <weft/image.h>

#include <array>
#include <numbers>

namespace weft::demo {

inline constexpr double turn = 2 * std::numbers::pi;

/// One material's colours, dark to light.
using Ramp = std::array<std::uint32_t, 5>;

inline Rgba8 tone(const Ramp& ramp, double step) {
    return rgb(ramp[std::clamp(static_cast<int>(std::floor(step)), 0, 4)]);
}

/// A repeatable number from 0 up to 1.
inline double scatter(int a, int b = 0, int c = 0) {
    std::uint32_t bits = a * 0x9E3779B1U + b * 0x85EBCA77U + c * 0xC2B2AE3DU + 1;
    for (int round = 0; round < 2; ++round) bits = (bits ^ bits >> 15) * 0x2C1B3C6DU;
    return (bits ^ bits >> 15) * 0x1p-32;
}

/// Smooth hills from 0 to 1, about one unit across. They repeat after `period` units, a power of two.
inline double hills(double x, double y, int seed, int period = 0) {
    const IntPoint cell{std::floor(x), std::floor(y)};
    const auto eased = [](double t) { return t * t * (3 - 2 * t); };
    const auto corner = [&](int column, int row) { return scatter(column & (period - 1), row & (period - 1), seed); };
    const auto along = [&](int row) {
        return std::lerp(corner(cell.x, row), corner(cell.x + 1, row), eased(x - cell.x));
    };
    return std::lerp(along(cell.y), along(cell.y + 1), eased(y - cell.y));
}

template <class ColorAt>
Image painted(PixelSize size, const ColorAt& colorAt) {
    Image image{size};
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) image.at(x, y) = colorAt(x, y);
    }
    return image;
}

}  // namespace weft::demo
