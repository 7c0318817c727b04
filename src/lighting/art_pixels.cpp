#include "lighting/art_pixels.h"

namespace weft::detail {
namespace {

/// Zero past the end.
template <class T>
T itemOf(std::span<const std::byte> bytes, std::size_t index) {
    T item = 0;
    if (index < bytes.size() / sizeof item) std::memcpy(&item, bytes.data() + index * sizeof item, sizeof item);
    return item;
}

}  // namespace

ArtPixels::ArtPixels(const TextureTable& textures, const seam::Patch& patch)
    : patch_{patch},
      size_{patch.size()},
      desc_{textures.describe(patch.texture)},
      texels_{textures.bytes(patch.texture)} {
    if (patch.palette != seam::TextureId::None) palette_ = textures.bytes(patch.palette);
}

inline std::ptrdiff_t ArtPixels::placeOf(IntPoint shown) const {
    if ((patch_.orientation & seam::MirrorX) != 0) shown.x = size_.width - 1 - shown.x;
    if ((patch_.orientation & seam::MirrorY) != 0) shown.y = size_.height - 1 - shown.y;
    if ((patch_.orientation & seam::SwapAxes) != 0) std::swap(shown.x, shown.y);
    return std::ptrdiff_t{patch_.y + shown.y} * desc_.size.width + patch_.x + shown.x;
}

inline Rgba8 ArtPixels::texel(std::size_t place) const {
    const std::uint32_t word = desc_.format == seam::PixelFormat::Index8 ? itemOf<std::uint8_t>(texels_, place)
                                                                         : itemOf<std::uint32_t>(texels_, place);
    if (desc_.format == seam::PixelFormat::Rgba8) return std::bit_cast<Rgba8>(word);
    return word == desc_.holeIndex ? colors::transparent : std::bit_cast<Rgba8>(itemOf<std::uint32_t>(palette_, word));
}

Rgba8 ArtPixels::at(IntPoint shown) const {
    return IntRect::of(size_).contains(shown) ? texel(placeOf(shown)) : colors::transparent;
}

void ArtPixels::readAlphas(int y, std::uint8_t* alphas) const {
    // No store can alias a copy.
    const ArtPixels art = *this;
    const std::ptrdiff_t first = placeOf({0, y}), step = placeOf({1, y}) - first;
    for (int x = 0; x < art.size_.width; ++x) alphas[x] = art.texel(first + x * step).a;
}

}  // namespace weft::detail
