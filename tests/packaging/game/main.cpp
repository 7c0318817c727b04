// Prints the colours that its shader gives the left and right of a frame, on the back end that it is told.
#include <weft/graphics_device.h>
#include <weft/renderer.h>

#include <cstdio>

int main(int /*argc*/, char** argv) {
    const auto backend = weft::parseBackendKind(argv[1]);
    if (!backend) return 2;
    weft::GraphicsDevice device{*backend};
    weft::Renderer renderer{device, {8, 1}};
    const auto stage = renderer.registerPostProcessStage("shaders/halves.frag.hlsl");
    weft::FrameDrawState frame{.background = {10, 20, 30}};
    frame.postEffects.push_back(weft::ScreenSpaceEffect{
        .kind = weft::ScreenSpaceEffectKind::Custom, .customShader = stage, .center = {0.5F, 0}, .factors = {2, 3, 4}});
    const std::vector<weft::Rgba8> pixels = renderer.captureViewport(frame);
    for (const int x : {3, 4}) std::printf("%d,%d,%d;", pixels[x].r, pixels[x].g, pixels[x].b);
}
