// Picture checks for a game's own tests, under any test framework.
// Library: weft::formats
#pragma once

#include <weft/image.h>

#include <filesystem>
#include <string>

namespace weft {

struct PictureTolerance {
    /// The largest difference allowed in any channel, in 1/255.
    int levels = 0;
    /// The share of pixels, from 0 to 1, that may pass it.
    double strays = 0;
};

struct PictureComparison {
    bool matches = false;
    /// Pixels that passed `levels`.
    std::int64_t differing = 0;
    /// One line that says what differs; empty for a match.
    std::string message{};
    /// The expected picture in dim grey, with the differing pixels from red to yellow. Empty unless they have one size
    /// and do not match.
    Image difference{};

    explicit operator bool() const { return matches; }
};

/// Compares every channel as stored. Throws std::invalid_argument for a tolerance out of range.
PictureComparison comparePictures(ImageView actual, ImageView expected, PictureTolerance tolerance = {});

/// Compares a straight-alpha picture, such as a capture, with the PNG `stored`; colour counts as far as it is opaque. A
/// mismatch writes NAME.actual.png and NAME.difference.png beside it, and a match removes them. A missing file is a
/// mismatch, unless the variable WEFT_UPDATE_PICTURES is 1, which stores `actual` in place of any that does not match.
/// Throws FileError.
PictureComparison compareWithStored(ImageView actual, const std::filesystem::path& stored,
                                    PictureTolerance tolerance = {});

}  // namespace weft
