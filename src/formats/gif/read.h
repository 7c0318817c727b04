#pragma once

#include <weft/image.h>

#include <memory>
#include <string>

namespace weft::detail {

struct GifOutline {
    PixelSize size{};
    /// One for each frame; 0 where the file gives no time that viewers honour.
    std::vector<int> milliseconds{};
};

/// Walks the whole file, but decodes no pixel. Throws FileError.
GifOutline readGifOutline(std::span<const std::uint8_t> bytes, std::string_view name);

/// Plays a GIF as browsers do: each frame is drawn over what the last one left, on a canvas that starts transparent.
class GifPlayer {
public:
    /// `bytes` must outlast it.
    GifPlayer(std::span<const std::uint8_t> bytes, std::string_view name);
    ~GifPlayer();
    GifPlayer(const GifPlayer&) = delete;
    GifPlayer& operator=(const GifPlayer&) = delete;

    /// The canvas with `frame` on it; going back starts again. It stays indexed for as long as the first frame's
    /// palette serves. Throws FileError.
    const LoadedImage& show(int frame);

private:
    friend LoadedImage decodeGif(std::span<const std::uint8_t>, std::string_view);
    class Run;

    std::span<const std::uint8_t> bytes_;
    std::string name_;
    std::unique_ptr<Run> run_;
};

/// Its first frame. Throws FileError.
LoadedImage decodeGif(std::span<const std::uint8_t> bytes, std::string_view name);

}  // namespace weft::detail
