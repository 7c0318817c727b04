#include "formats/raster/pixels.h"

#include <weft/error.h>
#include <weft/limits.h>

#include <algorithm>
#include <utility>

#include "core/text.h"

namespace weft::detail {

void checkImageSize(PixelSize size, std::string_view name) {
    if (size.empty()) fail<FileError>(name, ": a picture cannot be ", size);
    if (size.area() > limits::imagePixels) {
        fail<FileError>(name, ": ", size, " is past the image size limit of ", limits::imagePixels, " pixels");
    }
}

void checkFileHolds(PixelSize size, std::int64_t leastBytes, std::size_t fileBytes, std::string_view name) {
    if (std::cmp_greater(leastBytes, fileBytes)) {
        fail<FileError>(name, ": the file is truncated: ", fileBytes, " bytes cannot hold ", size, " pixels");
    }
}

void colorIndices(LoadedImage& loaded) {
    const std::size_t used = std::ranges::max(loaded.indices) + 1U;
    if (used > loaded.palette.size()) loaded.palette.resize(used, colors::black);
    std::ranges::transform(loaded.indices, loaded.image.pixels().begin(),
                           [&](std::uint8_t index) { return loaded.palette[index]; });
}

LoadedImage blankLike(const LoadedImage& like, PixelSize size, std::uint8_t blank) {
    LoadedImage made{.image = Image{size}, .palette = like.palette};
    if (like.indexed()) made.indices.assign(made.image.pixels().size(), blank);
    return made;
}

void paste(const LoadedImage& from, IntRect area, LoadedImage& to, IntPoint at) {
    copyPixels(from.image.view().cropped(area), to.image.span().cropped(IntRect::of(area.size()).moved(at)));
    if (!from.indexed()) to.indices = {};
    if (!to.indexed()) return;
    for (std::ptrdiff_t y = 0; y < area.height; ++y) {
        std::copy_n(from.indices.data() + (area.y + y) * from.image.width() + area.x, area.width,
                    to.indices.data() + (at.y + y) * to.image.width() + at.x);
    }
}

}  // namespace weft::detail
