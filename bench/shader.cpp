// One shader, translated for the CPU back end, against the same SPIR-V on lavapipe. Both use every processor.
#include <weft/effects.h>

#include "effects/effect_model.h"
#include "stage.h"

namespace weft::bench {
namespace {

constexpr PixelSize viewport{1920, 1080};

/// Puts one still picture under a ripple, so that the shader is nearly all of the frame.
Side rippling(const std::shared_ptr<Stage>& stage, Side side) {
    Image picture{viewport};
    for (int y = 0; y < viewport.height; ++y) {
        for (int x = 0; x < viewport.width; ++x) picture.at(x, y) = rgb((x / 4 * 7919 + y / 4 * 104729) & 0xffffff);
    }
    const AtlasId atlas = stage->renderer.uploadAtlas(picture.view()).atlasId;
    stage->frame.layers = {{.key = "picture", .content = ImageContent{.atlas = atlas}}};
    const auto rippleAt = [](int number) {
        return effects::ripple(
            {.center = {960, 540}, .amplitude = 6, .frequency = 12, .phase = number / 60.0, .decay = 1});
    };
    side.draw = [stage, rippleAt, draw = side.draw](int number) {
        stage->frame.postEffects = {rippleAt(number)};
        draw(number);
    };
    side.expected = {
        [=](int number) { return test::modelled(picture, {rippleAt(number)}, {.backdrop = Scene::background}); },
        test::effect.resampled()};
    return side;
}

Contest ripple() {
    const Scene empty{.viewport = viewport};
    const auto cpu = std::make_shared<Stage>(empty, BackendKind::Cpu, 0);
    const auto gpu = lavapipeStage(empty);
    return {rippling(cpu, weftSide(cpu)), {rippling(gpu, gpuSide(gpu, "lavapipe"))}};
}

const Workload shaderWorkload{40, "shader", 4, ripple};

}  // namespace
}  // namespace weft::bench
