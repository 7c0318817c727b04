// One shader, translated for the CPU back end, against the same SPIR-V on lavapipe. Both use every processor.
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
    side.draw = [stage, draw = side.draw](int number) {
        stage->frame.postEffects = {{.kind = ScreenSpaceEffectKind::Ripple,
                                     .amplitude = 6,
                                     .frequency = 12,
                                     .phase = static_cast<float>(number % 60) / 60,
                                     .center = {960, 540},
                                     .decay = 1}};
        draw(number);
    };
    return side;
}

Contest ripple() {
    const Scene empty{.viewport = viewport};
    const auto cpu = std::make_shared<Stage>(empty, BackendKind::Cpu, 0);
    const auto gpu = lavapipeStage(empty);
    return {rippling(cpu, weftSide(cpu)), {rippling(gpu, gpuSide(gpu, "lavapipe"))}, {.levels = 2, .outliers = 0.005}};
}

const Workload shaderWorkload{40, "shader", 4, ripple};

}  // namespace
}  // namespace weft::bench
