#include <weft/image.h>
#include <weft/limits.h>

#include <stdexcept>
#include <utility>

#include "core/text.h"

namespace weft {

using namespace detail;

namespace {

PixelSize checked(PixelSize size) {
    if (size.width < 0 || size.height < 0) fail<std::invalid_argument>("an image cannot be ", size);
    if (size.area() > limits::imagePixels) {
        fail<std::invalid_argument>("an image of ", size, " is past the limit of ", limits::imagePixels, " pixels");
    }
    return size;
}

void convertTranslucent(ImageSpan image, auto convert) {
    for (int y = 0; y < image.height; ++y) {
        for (Rgba8& pixel : image.row(y)) {
            if (pixel.a != 255) pixel = convert(pixel);
        }
    }
}

}  // namespace

Image::Image(PixelSize size, Rgba8 fill) : size_{checked(size)}, pixels_(size.area(), fill) {}

Image::Image(PixelSize size, std::vector<Rgba8> pixels) : size_{checked(size)}, pixels_{std::move(pixels)} {
    if (std::ssize(pixels_) != size.area()) {
        fail<std::invalid_argument>("an image of ", size, " needs ", size.area(), " pixels, not ", pixels_.size());
    }
}

Image::Image(ImageView view) : Image{view.size()} { copyPixels(view, span()); }

Image::Image(Image&& other) noexcept : size_{std::exchange(other.size_, {})}, pixels_{std::move(other.pixels_)} {}

Image& Image::operator=(Image&& other) noexcept {
    size_ = std::exchange(other.size_, {});
    pixels_ = std::exchange(other.pixels_, {});
    return *this;
}

void copyPixels(ImageView from, ImageSpan to) {
    if (from.size() != to.size()) fail<std::invalid_argument>("cannot copy ", from.size(), " pixels to ", to.size());
    if (from.stride == from.width && to.stride == to.width) {
        std::copy_n(from.pixels, from.size().area(), to.pixels);
        return;
    }
    for (int y = 0; y < from.height; ++y) std::copy_n(from.row(y).data(), from.width, to.row(y).data());
}

void premultiply(ImageSpan image) {
    convertTranslucent(image, [](Rgba8 pixel) { return premultiplied(pixel); });
}

void unpremultiply(ImageSpan image) {
    convertTranslucent(image, [](Rgba8 pixel) { return straight(pixel); });
}

}  // namespace weft
