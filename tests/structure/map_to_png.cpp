// usage: map_to_png MAP PNG
#include <weft/error.h>
#include <weft/graphics_device.h>
#include <weft/map.h>
#include <weft/png.h>

#include <cstdio>

int main(int argc, char** argv) try {
    if (argc != 3) return 2;
    weft::GraphicsDevice device;
    weft::Renderer renderer{device};
    const weft::Map map = weft::loadMap(renderer, argv[1]);
    const weft::PixelSize size = map.data().bounds.size();
    renderer.viewport({size.width, size.height});
    weft::FrameDrawState frame{.background = weft::colors::transparent};
    map.addLayers(frame, weft::Camera{{.viewport = renderer.viewport()}}, {.parallax = false, .background = false});
    weft::savePng(argv[2], weft::Image{size, renderer.captureViewport(frame)});
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
