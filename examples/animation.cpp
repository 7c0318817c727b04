// An Aseprite animation and a camera that follows it. Left and right run; Space shakes the ground.
#include <weft/weft.h>

using namespace weft;

int main() {
    GameEngine engine{{.title = "Animation", .viewport = {320, 180}}};
    const Map town = loadMap(engine.renderer(), assetPath("examples/town.tmx"));
    Animation animation{loadSpriteSheet(engine.renderer(), assetPath("wick/fox.aseprite")), "idle"};
    Sprite fox{.key = "fox", .position = {140, 144}, .origin = {12, 24}};
    Camera camera{{.deadZone = {48, 180}, .followRate = 0.15, .bounds = Rect{0, 0, 640, 180}}};

    const auto update = [&](const Input& input) {
        const float way = input.direction().x;
        fox.position.x = std::clamp(fox.position.x + 1.5 * way, 12.0, 372.0);
        if (way != 0) fox.flipX = way < 0;
        animation.play(way != 0 ? "run" : "idle");
        animation.tick();
        animation.apply(fox);

        if (input.pressed(Button::Space)) camera.shake(4, 30);
        camera.follow(fox.position);
        camera.update();
    };
    return engine.run(update, [&](FrameDrawState& frame) {
        town.addLayers(frame, camera);
        frame.addSprites(camera.place({.key = "actors"})).push_back(fox);
    });
}
