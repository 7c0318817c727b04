#include <weft/testing.h>

#include <stdexcept>

#include "core/text.h"

namespace weft {

using namespace detail;

namespace {

int distance(Rgba8 a, Rgba8 b) {
    return std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b), std::abs(a.a - b.a)});
}

std::string colorText(Rgba8 c) { return text('(', +c.r, ", ", +c.g, ", ", +c.b, ", ", +c.a, ')'); }

Image differencePicture(ImageView actual, ImageView expected, int levels) {
    Image difference{actual.size()};
    for (int y = 0; y < actual.height; ++y) {
        for (int x = 0; x < actual.width; ++x) {
            const Rgba8 wanted = expected.at(x, y);
            const auto off = static_cast<std::uint8_t>(distance(actual.at(x, y), wanted));
            const auto grey = static_cast<std::uint8_t>((wanted.r + wanted.g + wanted.b) / 9);
            difference.at(x, y) = off > levels ? Rgba8{255, off, 0} : Rgba8{grey, grey, grey};
        }
    }
    return difference;
}

}  // namespace

PictureComparison comparePictures(ImageView actual, ImageView expected, PictureTolerance tolerance) {
    if (tolerance.levels < 0 || !(tolerance.strays >= 0 && tolerance.strays <= 1)) {
        throw std::invalid_argument{"a picture tolerance needs levels from 0 up and strays from 0 to 1"};
    }
    if (actual.size() != expected.size())
        return {.message = text("size ", actual.size(), ", expected ", expected.size())};
    std::int64_t differing = 0;
    IntPoint first;
    for (int y = 0; y < actual.height; ++y) {
        for (int x = 0; x < actual.width; ++x) {
            if (distance(actual.at(x, y), expected.at(x, y)) > tolerance.levels && differing++ == 0) first = {x, y};
        }
    }
    const std::int64_t all = actual.size().area();
    if (static_cast<double>(differing) <= tolerance.strays * static_cast<double>(all)) return {true, differing};
    return {false, differing,
            text(differing, " of ", all, " pixels differ; (", first.x, ", ", first.y, ") is ",
                 colorText(actual.at(first.x, first.y)), ", expected ", colorText(expected.at(first.x, first.y))),
            differencePicture(actual, expected, tolerance.levels)};
}

}  // namespace weft
