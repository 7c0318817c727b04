// A Tiled map's text objects, and a property whose value comes from a class in the Tiled project.
#include <weft/weft.h>

using namespace weft;

int main() {
    GameEngine engine{{.title = "Map text", .viewport = {320, 180}}};
    Map street = loadMap(engine.renderer(), assetPath("examples/inn/inn.tmx"));
    const MapFonts fonts{engine.renderer()};
    const Camera camera;

    MapObject sign = *street.data().findObject("Price");
    sign.text += ": " + std::to_string(street.data().findObject("Inn")->properties.integer("price")) + " coins";
    street.setObject(sign);

    return engine.run([](const Input&) {},
                      [&](FrameDrawState& frame) { street.addLayers(frame, camera, {.fonts = &fonts}); });
}
