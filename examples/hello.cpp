// A scrolling map. Run it from this folder; the arrows, WASD or a gamepad move the camera.
#include <weft/weft.h>

int main() {
    weft::GameEngine engine{{.title = "Hello", .viewport = {320, 180}}};
    const weft::Map map = weft::loadMap(engine.renderer(), "town.tmx");
    weft::Camera camera;
    return engine.run([&](const weft::Input& input) { camera.move(input.direction()); },
                      [&](weft::FrameDrawState& frame) { map.addLayers(frame, camera); });
}
