#pragma once

#include "backends/cpu/texture.h"
#include "seam/passes.h"

namespace weft::detail::cpu {

/// Bits, so that the opacity of several pictures together is their OR.
enum class Opacity : std::uint8_t {
    /// Every pixel is all zero.
    Empty = 0,
    Opaque = 1,
    /// Every pixel is opaque or all zero.
    CutOut = 3,
    Translucent = 7,
};

constexpr Opacity operator|(Opacity a, Opacity b) {
    return static_cast<Opacity>(static_cast<unsigned>(a) | static_cast<unsigned>(b));
}

/// A patch as it shows: texel (x, y) is element `start + x * stepX + y * stepY` of `texels`.
struct Source {
    const std::byte* texels = nullptr;
    int start = 0;
    int stepX = 1;
    int stepY = 0;
    PixelSize size{};
    seam::PixelFormat format = seam::PixelFormat::Rgba8;
    /// A vector may be read from any texel, and from just before or after a row.
    bool padded = true;
    const std::uint32_t* palette = nullptr;
    /// Indices from here on are holes, and so is `hole`.
    std::uint32_t paletteSize = 0;
    std::uint32_t hole = UINT32_MAX;

    /// Whether its rows are plain runs of colours.
    bool isRows() const { return format == seam::PixelFormat::Rgba8 && stepX == 1; }
    /// Gathers count from here, since their indices may not be negative and `stepY` may be.
    const std::uint32_t* words() const { return reinterpret_cast<const std::uint32_t*>(texels); }
    const std::uint32_t* row(int y) const { return words() + start + y * stepY; }
};

/// Reads the patch where it lies. Above level 0, the patch is the whole level.
Source sourceOf(const Textures& textures, const seam::Patch& patch, int level = 0);

}  // namespace weft::detail::cpu
