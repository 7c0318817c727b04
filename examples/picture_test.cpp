// A game's own test: play with no display, then compare the frame with a stored picture.
#include <weft/weft.h>

#include <cstdio>

using namespace weft;

int main() {
    GameEngine engine{{.viewport = {64, 36}, .backend = BackendKind::Cpu, .display = DisplayKind::Headless}};
    Point player{4, 4};
    engine.onUpdate([&](const Input& input) { player += input.direction(); });
    engine.onDraw(
        [&](SpriteBatch& batch) { batch.drawRectangle({player.x, player.y, 8, 8}, {.color = rgb(0xffd275)}); });

    engine.play(InputScript{}.hold(Button::Right, 30).hold(Button::Down, 12));
    engine.runTicks(60);

    // After a change that was meant, WEFT_UPDATE_PICTURES=1 stores the new picture.
    const PictureComparison result = compareWithStored(engine.screenshot(), assetPath("examples") / "picture_test.png");
    std::puts(result ? "The picture matches." : result.message.c_str());
    return result ? 0 : 1;
}
