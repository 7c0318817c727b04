// What the readers of pictures, and those who rearrange them, have in common.
#pragma once

#include <weft/image.h>

#include <string_view>

namespace weft::detail {

/// Throws FileError for a size with no pixels, or past `limits::imagePixels`.
void checkImageSize(PixelSize size, std::string_view name);
/// Throws FileError if a picture of `size` takes at least `leastBytes`, and its file is shorter.
void checkFileHolds(PixelSize size, std::int64_t leastBytes, std::size_t fileBytes, std::string_view name);

/// Fills the image from its indices. One past the palette is opaque black, as in other viewers; the palette grows to
/// say so.
void colorIndices(LoadedImage& loaded);

/// A transparent picture with the palette of `like`. If that is indexed, every index is `blank`.
LoadedImage blankLike(const LoadedImage& like, PixelSize size, std::uint8_t blank = 0);
/// Copies `area` of `from` into `to`, whose indices go if `from` has none.
void paste(const LoadedImage& from, IntRect area, LoadedImage& to, IntPoint at);
inline void paste(const LoadedImage& from, LoadedImage& to, IntPoint at) {
    paste(from, IntRect::of(from.image.size()), to, at);
}

}  // namespace weft::detail
