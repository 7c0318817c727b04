// A game whose picture shows all the input that it has had. probe_picture.h says what that picture should be.
#include <weft/game_engine.h>

#include <cstdio>
#include <thread>

int main() {
    using namespace weft;
    GameEngine engine{{.title = "probe",
                       .viewport = {64, 36},
                       .enhancements = {.windowScale = 4},
                       .threads = 1,
                       .debugDevice = true}};
    engine.window().textInput(true);
    const AtlasId square = engine.renderer().uploadAtlas(Image{{4, 4}, colors::white}).atlasId;
    Point player{8, 8}, mark;
    double typed = 0;

    engine.onDrawUi([&](SpriteBatch& batch) {
        batch.drawRectangle({engine.getWidthInPixels() - 3.0, engine.getHeightInPixels() - 3.0, 3, 3},
                            {.color = {255, 0, 255}});
    });
    const auto update = [&](const Input& input) {
        if (input.pressed(Button::Right)) player.x += 4;
        if (input.pressed(Button::Down)) player.y += 4;
        if (input.pressed(Button::MouseLeft) && input.mouse()) mark = *input.mouse();
        typed += static_cast<double>(input.text().size());
        if (input.pressed(Button::Escape)) engine.quit(7);
        if (input.pressed(Button::F5)) throw std::runtime_error{"the probe threw"};
        if (input.pressed(Button::F6)) {
            std::puts("the probe hangs");
            for (;;) std::this_thread::sleep_for(std::chrono::hours{1});
        }
    };
    return engine.run(update, [&](FrameDrawState& frame, SpriteBatch& batch) {
        frame.background = {20, 40, 160};
        frame.addSprites({.key = "player"}).push_back({.position = player, .atlas = square});
        batch.drawRectangle({mark.x, mark.y, 1, 1}, {.color = {255, 0, 0}});
        batch.drawRectangle({0, 35, typed, 1}, {.color = {0, 255, 0}});
    });
}
