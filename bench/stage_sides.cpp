// A stage as a side of a contest.
#include <SDL3/SDL_stdinc.h>
#include <weft/texture.h>

#include <cstdlib>

#include "reference.h"
#include "stage.h"
#include "support/pictures.h"

namespace weft::bench {

Expectation Stage::expectation(int composeScale) const {
    const bool fills = !frame.regions.empty() || !frame.layers.back().regions.empty();
    const test::Tolerance tolerance = !frame.postEffects.empty()    ? test::effect.resampled()
                                      : fills                       ? test::effect
                                      : scene.turned || scene.floor ? test::exact.resampled()
                                                                    : test::exact;
    // Everything lies on whole viewport pixels, so a larger compose scale only enlarges the picture.
    return {
        [=, this](int) { return test::enlarged(referencePicture(scene, advancedTo_, frame, sprites), composeScale); },
        tolerance};
}

Side weftSide(const std::shared_ptr<Stage>& stage, std::string name, int composeScale) {
    const PixelSize viewport = stage->scene.viewport;
    const auto image =
        std::make_shared<Image>(PixelSize{viewport.width * composeScale, viewport.height * composeScale});
    const auto draw = [=](int number) {
        stage->advance(number);
        stage->renderer.renderInto(stage->frame, *image);
    };
    return {std::move(name), draw, [=] { return *image; }, stage->expectation(composeScale), stage->device.hardware()};
}

Side weftSide(Scene scene, int threads, std::string name) {
    return weftSide(std::make_shared<Stage>(std::move(scene), BackendKind::Cpu, threads), std::move(name));
}

std::shared_ptr<Stage> lavapipeStage(Scene scene) {
    const char* vulkan = std::getenv("WEFT_VULKAN_DIR");
    if (vulkan == nullptr) throw Unavailable{"needs the lavapipe of ./run's environment"};
    // The loader reads this when the device starts. Later workloads must see the machine's own drivers again.
    constexpr const char* variable = "VK_DRIVER_FILES";
    const char* given = std::getenv(variable);
    const std::string before = given != nullptr ? given : "";
    SDL_setenv_unsafe(variable, (std::string{vulkan} + "/icd.d").c_str(), 1);
    const auto stage = std::make_shared<Stage>(std::move(scene), BackendKind::Gpu, 0);
    before.empty() ? SDL_unsetenv_unsafe(variable) : SDL_setenv_unsafe(variable, before.c_str(), 1);
    return stage;
}

Side gpuSide(const std::shared_ptr<Stage>& stage, std::string name, int composeScale) {
    const PixelSize viewport = stage->scene.viewport;
    const auto target = std::make_shared<RenderTarget2D>(
        stage->device, PixelSize{viewport.width * composeScale, viewport.height * composeScale});
    const auto draw = [=](int number) {
        stage->advance(number);
        stage->renderer.renderInto(stage->frame, *target);
        stage->device.finish();
    };
    return {std::move(name), draw, [=] { return target->getData(); }, stage->expectation(composeScale),
            stage->device.hardware()};
}

}  // namespace weft::bench
