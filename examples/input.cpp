// Actions, the mouse and rebinding. The new binding is still there on the next run.
#include <weft/weft.h>

using namespace weft;

int main() {
    GameEngine engine{{.title = "Input", .viewport = {320, 180}, .organization = "Weft"}};
    engine.actions().define("grow", {Button::Space, Button::PadSouth});
    Point ball{160, 100};
    double radius = 8;
    bool choosing = false;

    const auto update = [&](const Input& input) {
        if (choosing && input.anyPressed()) {
            engine.actions().rebind("grow", {*input.anyPressed()});
            choosing = false;
        } else if (input.pressed(Button::Tab)) {
            choosing = true;
        }
        ball += 2 * input.direction();
        if (input.held(Button::MouseLeft) && input.mouse()) ball = *input.mouse();
        radius += (8 + 16 * input.value("grow") - radius) / 5;
    };
    return engine.run(update, [&](FrameDrawState& frame, SpriteBatch& batch) {
        frame.background = rgb(0x2b2350);
        batch.drawCircle(ball, radius, {.color = rgb(0xffd275)});
        if (const std::optional<IntPoint> mouse = engine.input().mouse()) batch.drawLine(ball, *mouse);

        std::string help = "Arrows, a stick or a click move. Tab rebinds.\nTo grow:";
        for (const Button button : engine.actions().buttons("grow")) help.append(" ").append(buttonName(button));
        batch.drawText(choosing ? "Press the new button" : help, {.position = {6, 4}});
    });
}
