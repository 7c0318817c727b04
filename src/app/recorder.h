#pragma once

#include <weft/gif.h>

namespace weft::detail {

/// A GIF of one size, fed with frames of any size: the compose scale changes when the window does.
class Recorder {
public:
    /// Throws FileError.
    Recorder(const std::filesystem::path& gif, PixelSize size) : writer_{gif, size}, frame_{size} {}

    void add(ImageView picture, double seconds);
    /// Puts the file in place, unless it has no frame.
    void finish();

private:
    GifWriter writer_;
    Image frame_;
    bool empty_ = true;
};

/// `stem`-N`extension` in the working folder, for the least N that no file has and that was not given out before.
std::filesystem::path unusedName(std::string_view stem, std::string_view extension);

}  // namespace weft::detail
