// Changing a map as it runs. The left mouse button paints rock, the right one digs, and Space moves a tree to the
// mouse.
#include <weft/weft.h>

using namespace weft;

int main() {
    GameEngine engine{{.title = "Map editing", .viewport = {320, 180}}};
    Map town = loadMap(engine.renderer(), assetPath("examples/town.tmx"));
    const Camera camera;

    town.paintTerrain("Ground", {2, 2, 5, 2}, "Rock", {.within = true});
    town.paintTerrain("Ground", {14, 9, 2, 2}, "", {.within = true});
    MapObject tree = town.addObject("Scenery", town.layer("Scenery").objects[1]);

    const auto update = [&](const Input& input) {
        const Point mouse = camera.toWorld(input.mousePosition());
        const IntRect cell = IntRect{0, 0, 1, 1}.moved(town.data().grid.cellAt(mouse));
        if (input.held(Button::MouseLeft)) town.paintTerrain("Ground", cell, "Rock", {.within = true});
        if (input.held(Button::MouseRight)) town.paintTerrain("Ground", cell, "", {.within = true});
        if (input.pressed(Button::Space)) {
            tree.position = mouse - Point{tree.size.x / 2, 0};
            town.setObject(tree);
        }
    };
    return engine.run(update, [&](FrameDrawState& frame) { town.addLayers(frame, camera); });
}
