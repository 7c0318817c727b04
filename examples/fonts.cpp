// Fonts: a BMFont of digits, with the built-in font for all that it lacks. Repaint gold.png while this runs.
#include <weft/weft.h>

using namespace weft;

int main() {
    GameEngine engine{{.title = "Fonts", .viewport = {320, 180}}};
    const Font digits = Font::bitmap(engine.device(), assetPath("examples/gold.fnt"));
    const Font font = digits.withFallback(Font{engine.device()});
    const Watch watch = engine.hotReload().watch(font);

    int coins = 740;
    engine.onUpdate([&](const Input&) { ++coins; });
    engine.onDraw([&](SpriteBatch& batch) {
        const Rgba8 rim = rgb(0x503070);
        batch.drawText(font, "Coins: " + std::to_string(coins),
                       {.position = {160, 36}, .align = TextAlign::Center, .scale = 3, .outline = rim});
        batch.drawText(font, "Find 1,250 more (or 98% of them) before 23:00 to light the long-dark lighthouse.",
                       {.position = {80, 96}, .align = TextAlign::Center, .wrapWidth = 160, .shadow = rim});
    });
    return engine.run();
}
