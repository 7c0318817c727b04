// A game's own shader, which runs on the GPU and on the CPU. See dissolve.frag.hlsl.
#include <weft/weft.h>

using namespace weft;

int main() {
    GameEngine engine{{.title = "Custom shader", .viewport = {320, 180}}};
    const Map town = loadMap(engine.renderer(), assetPath("examples/town.tmx"));
    const PostProcessStageId dissolve = engine.device().registerPostProcessStage("dissolve.frag.hlsl");
    const Camera camera;

    return engine.run({}, [&](FrameDrawState& frame) {
        town.addLayers(frame, camera);
        // The build has given ScreenSpaceEffect a field for each of the shader's parameters.
        frame.postEffects.push_back(
            ScreenSpaceEffect{.kind = ScreenSpaceEffectKind::Custom,
                              .customShader = dissolve,
                              .diamonds = {16, 9},
                              .closed = 0.5F - 0.5F * std::cos(static_cast<float>(engine.ticks()) / 30)});
    });
}
