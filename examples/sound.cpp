// Looping music, and a chime that is heard from where the ball is.
#include <weft/weft.h>

using namespace weft;

int main() {
    GameEngine engine{{.title = "Sound", .viewport = {320, 180}}};
    SoundMixer& audio = engine.audio();
    const LoadedSound chime = audio.loadSound(assetPath("wick/sounds/firefly.wav"));
    audio.playMusic(audio.loadMusic(assetPath("wick/sounds/dusk.ogg")), {.fade = 2});
    audio.listen({0, 0, 320, 180});

    Point ball{160, 90};
    const auto update = [&](const Input& input) {
        ball = {std::clamp(ball.x + 3 * input.direction().x, 0.0, 320.0),
                std::clamp(ball.y + 3 * input.direction().y, 0.0, 180.0)};
        if (input.pressed(Button::Space)) audio.play(chime, {.pitch = std::exp2(1 - ball.y / 90), .at = ball});
        if (input.pressed(Button::M)) audio.music().paused() ? audio.music().resume(1) : audio.music().pause(1);
    };
    return engine.run(update, [&](SpriteBatch& batch) {
        batch.drawCircle(ball, 8, {.color = rgb(0xffd275)});
        batch.drawText("Arrows move   Space chimes   M pauses the music", {.position = {6, 4}});
    });
}
