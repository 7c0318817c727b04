#include "support/pictures.h"

#include <weft/png.h>

#include "core/text.h"
#include "support/places.h"

namespace weft {

using namespace detail;

std::ostream& operator<<(std::ostream& out, Rgba8 color) {
    return out << text('(', +color.r, ", ", +color.g, ", ", +color.b, ", ", +color.a, ')');
}

}  // namespace weft

namespace weft::test {

namespace {

int distance(Rgba8 a, Rgba8 b) {
    return std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b), std::abs(a.a - b.a)});
}

std::string saveMismatch(ImageView actual, ImageView expected, const Image& difference) {
    const testing::TestInfo* test = testing::UnitTest::GetInstance()->current_test_info();
    std::string name = text(test->test_suite_name(), '.', test->name());
    std::ranges::replace(name, '/', '-');
    const std::filesystem::path folder = binaryDir() / "failures";
    std::filesystem::create_directories(folder);
    const auto save = [&](const char* suffix, Image image) {
        unpremultiply(image);
        savePng(folder / (name + suffix), image);
    };
    save(".actual.png", Image{actual});
    save(".expected.png", Image{expected});
    save(".difference.png", difference);
    return (folder / name).string();
}

}  // namespace

testing::AssertionResult samePicture(ImageView actual, ImageView expected, Tolerance tolerance) {
    if (actual.size() != expected.size()) {
        return testing::AssertionFailure() << text("size ", actual.size(), ", expected ", expected.size());
    }
    const std::span<const int> each = tolerance.levelsOfEach;
    if (!each.empty() && std::ssize(each) != actual.size().area()) {
        return testing::AssertionFailure() << text("the tolerance is for ", each.size(), " pixels");
    }
    Image difference{actual.size(), colors::black};
    std::int64_t wrong = 0;
    IntPoint first;
    for (int y = 0; y < actual.height; ++y) {
        for (int x = 0; x < actual.width; ++x) {
            const int off = distance(actual.at(x, y), expected.at(x, y));
            if (off <= (each.empty() ? tolerance.levels : each[y * actual.width + x])) continue;
            if (wrong++ == 0) first = {x, y};
            difference.at(x, y) = {255, static_cast<std::uint8_t>(off), 0};
        }
    }
    if (static_cast<double>(wrong) <= tolerance.strays * static_cast<double>(actual.size().area())) {
        return testing::AssertionSuccess();
    }
    return testing::AssertionFailure() << text(wrong, " of ", actual.size().area(), " pixels differ; at (", first.x,
                                               ", ", first.y, ") is ")
                                       << actual.at(first.x, first.y) << ", expected " << expected.at(first.x, first.y)
                                       << "; see " << saveMismatch(actual, expected, difference) << ".*.png";
}

std::vector<int> countInside(PixelSize size, IntRect area, int count) {
    std::vector<int> counts(size.area());
    for (int y = area.y; y < area.bottom(); ++y) std::fill_n(&counts[y * size.width + area.x], area.width, count);
    return counts;
}

Image enlarged(ImageView image, int scale) {
    Image large{PixelSize{image.width * scale, image.height * scale}};
    for (int y = 0; y < large.height(); ++y) {
        for (int x = 0; x < large.width(); ++x) large.at(x, y) = image.at(x / scale, y / scale);
    }
    return large;
}

}  // namespace weft::test
