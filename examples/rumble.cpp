// The gamepad shakes when the ball meets a wall.
#include <weft/weft.h>

using namespace weft;

int main() {
    GameEngine engine{{.title = "Rumble", .viewport = {320, 180}}};
    double x = 160;
    const auto update = [&](const Input& input) {
        const double before = x;
        x = std::clamp(x + 4 * input.direction().x, 8.0, 312.0);
        if (x != before && (x == 8 || x == 312)) engine.rumble({.low = 0.8F, .high = 0.3F, .seconds = 0.15});
    };
    return engine.run(update, [&](SpriteBatch& batch) {
        batch.drawCircle({x, 90}, 8, {.color = rgb(0xffd275)});
        batch.drawText(engine.input().gamepadConnected(0) ? "Hit a wall" : "Plug in a gamepad", {.position = {6, 4}});
    });
}
