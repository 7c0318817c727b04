#pragma once

#include <weft/graphics_device.h>
#include <weft/renderer.h>

#include "support/backends.h"
#include "support/pictures.h"

namespace weft::test {

inline constexpr Rgba8 red = rgb(0xff0000), green = rgb(0x00ff00), blue = rgb(0x0000ff), magenta = rgb(0xff00ff);

/// A fresh 64x48 renderer for each test, on a device that the suite shares.
class SceneTest : public BackendTest {
public:
    static void TearDownTestSuite() { shared.reset(); }

protected:
    AtlasId block(PixelSize size, Rgba8 color) { return renderer.uploadAtlas(Image{size, color}.view()).atlasId; }

    Image render(const FrameDrawState& frame, int scale = 1) {
        Image picture{PixelSize{renderer.viewport().width * scale, renderer.viewport().height * scale}};
        renderer.renderInto(frame, picture);
        return picture;
    }

    static FrameDrawState frameOf(std::vector<Sprite> sprites, Point scroll = {}) {
        return {.layers = {{.key = "sprites", .scroll = scroll, .content = SpriteContent{std::move(sprites)}}}};
    }

    /// The smallest rectangle round the pixels of `color`.
    static IntRect boundsOf(const Image& picture, Rgba8 color) {
        IntRect bounds;
        for (int i = 0; i < std::ssize(picture.pixels()); ++i) {
            if (picture.pixels()[i] == color) bounds = bounds.united({i % picture.width(), i / picture.width(), 1, 1});
        }
        return bounds;
    }

    GraphicsDevice& device = sharedDevice();
    Renderer renderer{device, {64, 48}};

private:
    static GraphicsDevice& sharedDevice() {
        if (!shared || shared->backend() != GetParam()) shared.emplace(GetParam(), DeviceOptions{backendOptions()});
        return *shared;
    }

    static inline std::optional<GraphicsDevice> shared;
};

}  // namespace weft::test

/// Expects std::invalid_argument with `words` in its message.
#define WEFT_EXPECT_REFUSED(statement, words)                                                          \
    try {                                                                                              \
        statement;                                                                                     \
        ADD_FAILURE() << "nothing was thrown";                                                         \
    } catch (const std::invalid_argument& error) {                                                     \
        EXPECT_NE(std::string_view{error.what()}.find(words), std::string_view::npos) << error.what(); \
    }
