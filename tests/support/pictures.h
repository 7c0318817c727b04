#pragma once

#include <gtest/gtest.h>
#include <weft/image.h>

#include <ostream>

#include "support/tolerances.h"

namespace weft {
std::ostream& operator<<(std::ostream& out, Rgba8 color);
}

namespace weft::test {

/// Compares premultiplied pictures. A mismatch writes the expected, actual and difference pictures under `failures/`
/// in the build folder.
testing::AssertionResult samePicture(ImageView actual, ImageView expected, Tolerance tolerance = exact);

/// For `blends`: `count` on each pixel of `area`, and none on the rest of a picture of `size`.
std::vector<int> countInside(PixelSize size, IntRect area, int count);

/// Each pixel as a block of `scale` by `scale`.
Image enlarged(ImageView image, int scale);

}  // namespace weft::test
