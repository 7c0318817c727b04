// A picture with no window: writes sun.png.
#include <weft/weft.h>

int main() {
    weft::GraphicsDevice device{weft::BackendKind::Cpu};  // or Gpu, Direct2D, Auto; no window needed
    weft::Renderer renderer{device, weft::ViewportResolution::Snes};
    weft::FrameDrawState frame;
    frame.regions.push_back({.key = "sun",
                             .shape = weft::ShapePoints::circle({128, 80}, 24),
                             .effects = {weft::effects::colorFill({.color = {255, 200, 60}})}});
    const std::vector<weft::Rgba8> pixels = renderer.captureViewport(frame);
    weft::savePng("sun.png", weft::Image{renderer.viewport().size(), pixels});
}
