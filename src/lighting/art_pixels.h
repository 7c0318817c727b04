#pragma once

#include "device/texture_table.h"

namespace weft::detail {

/// Reads a patch of art on the host, from the copy that the device keeps. It lasts until any art changes.
class ArtPixels {
public:
    ArtPixels(const TextureTable& textures, const seam::Patch& patch);

    /// As shown.
    PixelSize size() const { return size_; }
    /// Premultiplied, and transparent outside the patch.
    Rgba8 at(IntPoint shown) const;
    /// Writes the alpha of each pixel of a row.
    void readAlphas(int y, std::uint8_t* alphas) const;

private:
    std::ptrdiff_t placeOf(IntPoint shown) const;
    Rgba8 texel(std::size_t place) const;

    seam::Patch patch_;
    PixelSize size_;
    seam::TextureDesc desc_;
    std::span<const std::byte> texels_, palette_;
};

}  // namespace weft::detail
