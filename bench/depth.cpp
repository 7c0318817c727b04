#include <weft/graphics_device.h>
#include <weft/renderer.h>

#include "harness.h"
#include "support/depth_reference.h"
#include "support/depth_scenes.h"

namespace weft::bench {
namespace {

constexpr test::DepthCrowd crowd{.size = {640, 360}, .sprites = 2000, .translucent = 200, .volumes = 8, .lights = 16};

struct DepthStage {
    test::RandomDepthScene random{crowd};
    GraphicsDevice device{BackendKind::Cpu};
    Renderer renderer{device, {crowd.size.width, crowd.size.height}};
    FrameDrawState frame{.layers = {{.key = "scene", .content = DepthContent{&random.scene}}}};
    Image picture{crowd.size};
};

Contest depthContest() {
    const auto stage = std::make_shared<DepthStage>();
    const auto drawWeft = [stage](int frame) {
        stage->random.moveTo(frame);
        stage->renderer.renderInto(stage->frame, stage->picture);
    };
    const auto reference = [stage](int frame) {
        stage->random.moveTo(frame);
        return test::referenceDepthPicture(stage->random.scene, crowd.size, {});
    };
    return {.weft = {"Weft", drawWeft, [stage] { return stage->picture; },
                     Expectation{reference, test::depthFormula.resampled()}, stage->device.hardware()},
            .baselines = {{"scalar reference", reference}}};
}

const Workload depthWorkload{60, "depth", 10, depthContest};

}  // namespace
}  // namespace weft::bench
