// Pictures in ordinary memory, top row first.
// Library: weft::formats
#pragma once

#include <weft/color.h>
#include <weft/geometry.h>

#include <cstddef>
#include <span>
#include <vector>

namespace weft {

/// Someone else's pixels. `stride` is the step from one row to the next, in pixels.
template <class Pixel>
struct BasicImageView {
    Pixel* pixels = nullptr;
    int width = 0;
    int height = 0;
    std::ptrdiff_t stride = width;

    constexpr PixelSize size() const { return {width, height}; }
    constexpr std::span<Pixel> row(int y) const { return {pixels + y * stride, static_cast<std::size_t>(width)}; }
    constexpr Pixel& at(int x, int y) const { return pixels[y * stride + x]; }
    /// `area` must lie inside.
    constexpr BasicImageView cropped(IntRect area) const {
        return {pixels + area.y * stride + area.x, area.width, area.height, stride};
    }
    constexpr operator BasicImageView<const Pixel>() const
        requires(!std::is_const_v<Pixel>)
    {
        return {pixels, width, height, stride};
    }
};

/// Pixels to read.
using ImageView = BasicImageView<const Rgba8>;
/// Pixels to write.
using ImageSpan = BasicImageView<Rgba8>;

/// A picture that owns its pixels, with no padding between rows.
class Image {
public:
    Image() = default;
    /// Throws std::invalid_argument for a negative size or one past `limits::imagePixels`.
    explicit Image(PixelSize size, Rgba8 fill = colors::transparent);
    /// Takes `pixels`. Throws std::invalid_argument unless there are exactly width * height.
    Image(PixelSize size, std::vector<Rgba8> pixels);
    /// Copies `view`.
    explicit Image(ImageView view);
    Image(const Image&) = default;
    Image& operator=(const Image&) = default;
    /// One that was moved from is 0 by 0.
    Image(Image&& other) noexcept;
    Image& operator=(Image&& other) noexcept;
    ~Image() = default;

    int width() const { return size_.width; }
    int height() const { return size_.height; }
    PixelSize size() const { return size_; }
    std::span<Rgba8> pixels() { return pixels_; }
    std::span<const Rgba8> pixels() const { return pixels_; }
    /// Unchecked.
    Rgba8& at(int x, int y) { return span().at(x, y); }
    const Rgba8& at(int x, int y) const { return view().at(x, y); }

    ImageView view() const WEFT_LIFETIME_BOUND { return {pixels_.data(), size_.width, size_.height}; }
    ImageSpan span() WEFT_LIFETIME_BOUND { return {pixels_.data(), size_.width, size_.height}; }
    operator ImageView() const WEFT_LIFETIME_BOUND { return view(); }
    operator ImageSpan() & { return span(); }

    friend bool operator==(const Image&, const Image&) = default;

private:
    PixelSize size_;
    std::vector<Rgba8> pixels_;
};

/// A decoded picture, with straight alpha. One that was indexed keeps its indices and palette too.
struct LoadedImage {
    Image image{};
    /// One for each pixel; empty for true colour.
    std::vector<std::uint8_t> indices{};
    std::vector<Rgba8> palette{};

    bool indexed() const { return !indices.empty(); }
};

/// Copies between pictures of one size. Throws std::invalid_argument if the sizes differ.
void copyPixels(ImageView from, ImageSpan to);
/// Converts from straight to premultiplied alpha, in place.
void premultiply(ImageSpan image);
/// Converts from premultiplied to straight alpha, in place.
void unpremultiply(ImageSpan image);

}  // namespace weft
