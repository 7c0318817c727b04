// What the tests of the 2D contract share: a device of the back end under test, and formulas to check it against.
#pragma once

#include <weft/error.h>
#include <weft/sprite_batch.h>

#include <functional>

#include "support/backends.h"
#include "support/pictures.h"

namespace weft::test {

inline constexpr Rgba8 red{255, 0, 0}, green{0, 255, 0}, blue{0, 0, 255};

/// The picture whose pixel (x, y) is `color(x, y)`.
Image painted(PixelSize size, const std::function<Rgba8(int x, int y)>& color);
/// Opaque, and with no two pixels alike up to 32x32.
Image pattern(PixelSize size);
/// Premultiplied, with every kind of alpha.
Image noise(PixelSize size, unsigned seed);
/// `base` with `top` copied over it.
Image pasted(Image base, ImageView top, IntPoint at);
/// The smallest rectangle round the pixels that are not transparent.
IntRect inkBounds(ImageView image);
/// Bytes that the process holds from its allocator.
std::int64_t bytesInUse();

/// A screen that keeps what it was last shown.
struct Screen {
    PixelSize size{};
    Image shown{};
    int interval = -1;

    BackendOptions options();
};

/// A device whose back buffer is 32x24 and transparent.
class BatchTest : public BackendTest {
protected:
    static constexpr PixelSize canvas{32, 24};

    /// Runs one batch over `background` in a target, or else over the cleared back buffer, and returns the result.
    Image render(const BatchOptions& options, const std::function<void()>& draws, ImageView background);
    Image render(const BatchOptions& options, const std::function<void()>& draws);
    Image render(const BatchOptions& options, const Texture2D& texture, const SpriteOptions& sprite = {});
    /// A texture of one texel.
    Texture2D dot(Rgba8 color) { return {device, Image{{1, 1}, color}}; }

    /// What the Direct2D runtime lacks for `draws`, or nothing. No other back end may refuse.
    std::string refusalOf(const std::function<void()>& draws);

    Screen screen;
    GraphicsDevice device{GetParam(), {screen.options(), {.size = canvas}}};
    SpriteBatch batch{device};
};

}  // namespace weft::test

/// Runs the statements, and skips the rest of the test, naming the feature, if the Direct2D runtime lacks one.
#define WEFT_UNLESS_REFUSED(...) \
    if (const std::string refusal = refusalOf([&] { __VA_ARGS__; }); !refusal.empty()) GTEST_SKIP() << refusal
