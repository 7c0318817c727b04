// The whole map in a corner, with a mark on the part that is on screen. Left and right steer.
#include <weft/weft.h>

using namespace weft;

int main() {
    GameEngine engine{{.title = "Minimap", .viewport = {320, 180}}};
    const Map town = loadMap(engine.renderer(), assetPath("examples/town.tmx"));
    Camera camera{{.bounds = Rect{0, 0, 640, 180}}};

    ScreenPane corner{engine.renderer(), {186, 6, 128, 38}};
    Camera overview{{.viewport = corner.viewport(), .bounds = town.bounds()}};
    overview.zoom(corner.area().width / town.bounds().width);
    const AtlasId border = engine.renderer().uploadAtlas(Image{{130, 40}, rgb(0xf4e8d0)}).atlasId;
    const AtlasId mark = engine.renderer().uploadAtlas(Image{{320, 180}, {255, 255, 255, 56}}).atlasId;

    const auto update = [&](const Input& input) { camera.move({3 * input.direction().x, 0}); };
    return engine.run(update, [&](FrameDrawState& frame) {
        town.addLayers(frame, camera);
        frame.addSprites({.key = "border"}).push_back({.position = {185, 5}, .atlas = border});
        corner.addLayer(frame, {.key = "minimap", .z = 1}, [&](FrameDrawState& small) {
            small.background = rgb(0x14102a);
            const Sprite onScreen{.key = "mark", .position = camera.position(), .atlas = mark};
            town.addLayers(small, overview, {.parallax = false, .background = false, .sprites = {&onScreen, 1}});
        });
    });
}
