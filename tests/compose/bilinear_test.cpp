// Bilinear sampling of a frame that is composed finer than its viewport.
#include <random>

#include "scene_test.h"
#include "support/random_scene.h"
#include "support/reference_backend.h"

namespace weft::test {
namespace {

class Bilinear : public BackendTest {
protected:
    Bilinear() { renderer.samplingMode(SamplingMode::Bilinear); }

    PixelSize screen;
    Image shown;
    GraphicsDevice device{GetParam(),
                          {backendOptions({[&] { return screen; }, [&](ImageView view) { shown = Image{view}; }})}};
    Renderer renderer{device, {24, 16}};
};
WEFT_ON_EACH_BACKEND(Bilinear);

TEST_P(Bilinear, SmoothsOverAViewportPixelAtEveryComposeScale) {
    for (const PixelSize size : {PixelSize{24, 16}, PixelSize{1, 2}}) {
        renderer.viewport({size.width, size.height});
        for (const int scale : {1, 2, 3, 4, 5, 6, 19, 20}) {
            screen = {size.width * scale, size.height * scale};
            // The same picture twice is smoothed once.
            for (const unsigned seed : {1U, 1U, 2U}) {
                const Image art = noisePicture(size, seed);
                const FrameDrawState frame{.layers = {{.key = "art", .content = ImageContent{.pixels = art}}}};
                const Image expected =
                    referencePresentation(art, screen, IntRect::of(screen), detail::seam::Scaling::Linear);
                renderer.renderFrame(frame);
                ASSERT_EQ(renderer.frameScale(), scale);
                ASSERT_TRUE(samePicture(shown, expected, filtered)) << scale;
                if (seed == 2) {
                    ASSERT_TRUE(samePicture(renderer.captureDisplay(frame, screen), expected, filtered)) << scale;
                }
            }
        }
    }
}

TEST_P(Bilinear, MovesBySubPixels) {
    const AtlasId bar = renderer.uploadAtlas(Image{{2, 16}, colors::white}.view()).atlasId;
    std::mt19937 random{4};
    for (int trial = 0; trial < 30; ++trial) {
        const int scale = 2 + trial % 5;
        const double x = 4 + static_cast<double>(random() % 100) / 8;
        screen = {24 * scale, 16 * scale};
        const Sprite sprite{.position = {x, 0}, .atlas = bar};
        renderer.renderFrame({.layers = {{.key = "bar", .content = SpriteContent{{sprite}}}}});
        double light = 0, moment = 0;
        for (int column = 0; column < screen.width; ++column) {
            light += shown.at(column, 8).g;
            moment += shown.at(column, 8).g * (column + 0.5);
        }
        EXPECT_NEAR(moment / light, std::floor(x * scale + 0.5) + scale, 0.05) << x << " at scale " << scale;
    }
}

}  // namespace
}  // namespace weft::test
