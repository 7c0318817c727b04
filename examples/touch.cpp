// On-screen controls, and fingers. With a mouse, try it under WEFT_TOUCH=mouse.
#include <weft/weft.h>

using namespace weft;

int main() {
    GameEngine engine{{.title = "Touch", .viewport = {320, 180}}};
    engine.actions().define("grow", {Button::Space});
    engine.actions().define("home", {Button::Z});
    engine.actions().define("clear", {Button::Backspace});
    setTouchControls(engine, {.buttons = {{"grow", "A"}, {"home", "B"}}, .menuButtons = {{"clear", "X"}}});

    Point ball{160, 70};
    std::vector<std::pair<Point, Point>> strokes;
    const auto update = [&](const Input& input) {
        ball = input.held("home") ? Point{160, 70} : ball + 2 * input.direction();
        if (input.pressed("clear")) strokes.clear();
        for (const TouchPoint& touch : input.touches()) {
            if (touch.began || touch.delta != Point{})
                strokes.emplace_back(touch.position - touch.delta, touch.position);
        }
    };
    return engine.run(update, [&](FrameDrawState& frame, SpriteBatch& batch) {
        frame.background = rgb(0x2b2350);
        for (const auto& [from, to] : strokes) batch.drawLine(from, to, {.color = rgb(0x6fd3c7)});
        batch.drawCircle(ball, engine.input().held("grow") ? 16 : 8, {.color = rgb(0xffd275)});
        batch.drawText(engine.input().usingTouch() ? "Draw with any finger" : "Touch the screen", {.position = {6, 4}});
    });
}
