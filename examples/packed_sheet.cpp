// A libGDX atlas: regions of one name play as an animation, and any frame can be found by its name.
#include <weft/weft.h>

using namespace weft;

int main() {
    GameEngine engine{{.title = "Packed sheet", .viewport = {80, 45}}};
    const SpriteSheet sheet =
        loadSpriteSheet(engine.renderer(), assetPath("examples/plants.atlas"), {.milliseconds = 240});
    const Watch watch = engine.hotReload().watch(sheet);
    std::vector<Animation> plants;
    for (const char* name : {"daisies", "poppies", "reeds"}) plants.emplace_back(sheet, name);

    const auto update = [&](const Input&) {
        for (Animation& plant : plants) plant.tick();
    };
    return engine.run(update, [&](FrameDrawState& frame) {
        frame.background = rgb(0x2b2d4a);
        auto& sprites = frame.addSprites({.key = "garden"});
        Sprite sprite{.position = {8, 16}};
        sheet.apply(sprite, *sheet.findFrame("sign"));
        sprites.push_back(sprite);
        for (const Animation& plant : plants) {
            sprite.position.x += 16;
            plant.apply(sprite);
            sprites.push_back(sprite);
        }
    });
}
