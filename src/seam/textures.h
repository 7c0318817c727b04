#pragma once

#include <weft/geometry.h>

#include <cstdint>
#include <optional>

namespace weft::detail::seam {

enum class TextureId : std::uint16_t { None };

enum class PixelFormat : std::uint8_t {
    /// Premultiplied, unless a draw says otherwise.
    Rgba8,
    /// At least half precision, unclamped. Only shader passes read and write it.
    RgbaFloat,
    /// Drawn through a palette; an index past the palette's end is a hole.
    Index8,
    Index32,
};

constexpr int bytesPerPixel(PixelFormat format) {
    return format == PixelFormat::Index8 ? 1 : format == PixelFormat::RgbaFloat ? 16 : 4;
}

enum class TextureUse : std::uint8_t {
    /// An atlas, or a palette (Rgba8, one row, of any length). It changes rarely, has one level and is never a shader's
    /// input. Any mix of art goes into one draw.
    Art,
    /// Rgba8 pixels from the host, perhaps with mips.
    Image,
    /// Drawn into; one level. An Rgba8 one can also be updated and read.
    Target,
};

struct TextureDesc {
    PixelSize size{};
    PixelFormat format = PixelFormat::Rgba8;
    TextureUse use = TextureUse::Art;
    /// Level n measures max(1, size >> n).
    int levels = 1;
    /// An index that is a hole under every palette.
    std::optional<std::uint32_t> holeIndex{};
};

/// How a picture is stretched to the screen. Each reads at pixel centres and clamps at the picture's edges.
enum class Scaling : std::uint8_t {
    Nearest,
    Linear,
    /// Linear, with the ramp between two texels narrowed to one screen pixel.
    Sharp,
};

}  // namespace weft::detail::seam
