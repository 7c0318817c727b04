// Pictures that pass at different speeds. Left and right steer.
#include <weft/weft.h>

using namespace weft;

int main() {
    GameEngine engine{{.title = "Parallax", .viewport = {320, 180}}};
    const auto load = [&](const char* name) { return engine.renderer().loadAtlas(assetPath("wick") / name).atlasId; };
    struct Backdrop {
        AtlasId art;
        double top;
        float speed;
    };
    const Backdrop backdrops[] = {{load("sky.png"), 0, 0},
                                  {load("clouds.png"), 0, 0.05F},
                                  {load("mountains.png"), 58, 0.15F},
                                  {load("hills.png"), 92, 0.4F},
                                  {load("forest.png"), 100, 1}};
    Camera camera;

    const auto update = [&](const Input& input) { camera.move({1 + 3 * input.direction().x, 0}); };
    return engine.run(update, [&](FrameDrawState& frame) {
        for (int z = 0; const auto& [art, top, speed] : backdrops) {
            const ImageContent picture{.atlas = art, .wrapX = Wrap::Repeat};
            frame.layers.push_back(
                camera.place({.key = z, .z = z, .scroll = {0, -top}, .content = picture}, {speed, 1}));
            ++z;
        }
    });
}
