// Drawing by calls: textures, a panel, shapes and text.
#include <weft/weft.h>

using namespace weft;

int main() {
    GameEngine engine{{.title = "SpriteBatch", .viewport = {320, 180}}};
    const Texture2D sky = loadTexture(engine.device(), assetPath("wick/sky.png"));
    const Texture2D tree = loadTexture(engine.device(), assetPath("wick/maple.png"));
    const Texture2D panel = loadTexture(engine.device(), assetPath("wick/panel.png"));

    return engine.run({}, [&](SpriteBatch& batch) {
        const float seconds = static_cast<float>(engine.ticks()) / 60;
        batch.draw(sky);
        batch.drawCircle({160, 420}, 280, {.color = rgb(0x2b2350)});
        for (int i = -2; i <= 2; ++i) {
            const float size = 1 - 0.2F * std::abs(i);
            batch.draw(tree, {.position = {160 + 62 * i, 144 + 7 * i * i},
                              .tint = premultipliedTint(colors::white, 1 - 0.1F * std::abs(i)),
                              .rotation = radiansFromDegrees(12.5 * i + 2 * std::sin(2 * seconds + i)),
                              .origin = {40, 96},
                              .scale = {size, size}});
        }
        batch.drawNineSlice(panel, {.area = {60, 8, 200, 34}, .border = {5, 5, 5, 5}});
        batch.drawText("Sprites, panels, shapes and text are drawn in the order of the calls.",
                       {.position = {66, 14}, .align = TextAlign::Center, .wrapWidth = 188});
    });
}
