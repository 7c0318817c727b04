// Two players on one map, each with half of the screen. A and D move the first; the arrows move the second.
#include <weft/weft.h>

using namespace weft;

int main() {
    GameEngine engine{{.title = "Split screen", .viewport = {320, 180}}};
    const Map town = loadMap(engine.renderer(), assetPath("examples/town.tmx"));
    std::array foxes{Sprite{.key = 0, .position = {90, 144}, .origin = {12, 24}},
                     Sprite{.key = 1, .position = {300, 144}, .tint = rgb(0xb0c8ff), .origin = {12, 24}}};
    const SpriteSheet sheet = loadSpriteSheet(engine.renderer(), assetPath("wick/fox.aseprite"));
    for (Sprite& fox : foxes) sheet.apply(fox);

    ScreenPane panes[] = {{engine.renderer(), {0, 0, 159, 180}}, {engine.renderer(), {161, 0, 159, 180}}};
    std::vector cameras(2, Camera{{.viewport = panes[0].viewport(), .bounds = Rect{0, 0, 640, 180}}});

    const auto update = [&](const Input& input) {
        const int ways[] = {input.held(Button::D) - input.held(Button::A),
                            input.held(Button::Right) - input.held(Button::Left)};
        for (const int player : {0, 1}) {
            foxes[player].position.x = std::clamp(foxes[player].position.x + 2 * ways[player], 12.0, 372.0);
            if (ways[player] != 0) foxes[player].flipX = ways[player] < 0;
            cameras[player].follow(foxes[player].position);
        }
    };
    return engine.run(update, [&](FrameDrawState& frame) {
        for (const int player : {0, 1}) {
            panes[player].addLayer(frame, {.key = player, .z = player}, [&](FrameDrawState& half) {
                town.addLayers(half, cameras[player], {.sprites = foxes});
            });
        }
    });
}
