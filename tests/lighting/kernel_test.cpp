#include <hwy/targets.h>

#include "backends/factory.h"
#include "lighting/light_kernels.h"
#include "lighting_test.h"
#include "support/recording_backend.h"

namespace weft::test {
namespace {

/// Random walls and lights, with silhouettes among them. By turns it has normals, glow, a light with a picture, a
/// zoom, a turn, a fade and a compose scale.
Image litScene(Renderer& renderer, int seed) {
    const PixelSize size = renderer.viewport().size();
    const LightModel model = randomLightModel(seed, size);
    const auto noise = [&](int number, PixelSize of) { return renderer.uploadAtlas(seededNoise(number, of)).atlasId; };
    FrameLighting lighting = model.withShapes();
    Image ragged = seededNoise(seed, {9, 11});
    for (Rgba8& pixel : ragged.pixels()) pixel = pixel.r < 150 ? pixel : colors::transparent;
    const AtlasId figure = renderer.uploadAtlas(ragged).atlasId, art = noise(1, {size.width - 9, size.height});
    for (int i = 0; i < 4; ++i) {
        const Point place = Point{model.scroll} + Point{(seed * 7 + i * 29) % size.width, i * size.height / 4};
        lighting.occluders.push_back(occluderOf(Sprite{.position = place, .atlas = figure}));
    }
    const AtlasId map = noise(2, {size.width - 9, size.height});
    if (seed % 3 != 0) lighting.surfaces = {{.art = art, .normals = map, .emissive = seed % 3 == 1 ? map : AtlasId{}}};
    if (seed % 4 == 1)
        lighting.shaped.push_back({.light = {.position = Point{model.scroll}, .radius = 20}, .atlas = figure});
    if (seed % 4 == 2) lighting.points.push_back({.position = Point{model.scroll}, .radius = 70, .intensity = -0.5F});

    DrawLayer layer{
        .key = "light", .z = 1, .scroll = Point{model.scroll} + Point{0.5, 0}, .alpha = seed % 2 ? 0.7F : 1};
    if (seed % 5 == 3) layer.transform = Transform::scale(seed % 2 ? 1.7 : 0.4);
    if (seed % 7 == 4) layer.transform = {{0.8, -0.6, 20, 0.6, 0.8, -10, 0, 0, 1}};
    FrameDrawState frame{.background = rgb(0x607080)};
    frame.addSprites({.key = "art"}).push_back({.atlas = art});
    addLighting(frame, layer, lighting);
    const int scale = seed % 6 == 5 ? 6 : 1;
    Image picture{{size.width * scale, size.height * scale}};
    renderer.renderInto(frame, picture);
    return picture;
}

TEST(LightKernels, AgreeWithTheTranslatedShadersOnEveryInstructionSet) {
    if (std::ranges::count(builtBackends(), BackendKind::Cpu) == 0) GTEST_SKIP() << "no CPU back end";
    ASSERT_NE(tunedLightGrid().cpu, detail::shaders::lightGrid.cpu);
    ASSERT_NE(tunedRelight().cpu, detail::shaders::relight.cpu);
    // Tall enough that three threads cut its tiles between rows.
    constexpr ViewportResolution size{101, 247};
    const auto make = [] { return makeBackend(BackendKind::Cpu, {.threads = 3}); };
    Recording asShipped, translated{.standIns = {{&tunedLightGrid(), &detail::shaders::lightGrid},
                                                 {&tunedRelight(), &detail::shaders::relight}}};
    GraphicsDevice device = recordingDevice(asShipped, make), reference = recordingDevice(translated, make);
    for (int seed = 0; seed < 24; ++seed) {
        Renderer plain{reference, size};
        const Image expected = litScene(plain, seed);
        for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
            hwy::SetSupportedTargetsForTest(target);
            Renderer renderer{device, size};
            EXPECT_TRUE(samePicture(litScene(renderer, seed), expected))
                << hwy::TargetName(target) << ", seed " << seed;
        }
        hwy::SetSupportedTargetsForTest(0);
        asShipped.forget();
        translated.forget();
    }
}

}  // namespace
}  // namespace weft::test
