// Particles: a fire that left and right move, and fireflies. Space sets off a firework.
#include <weft/weft.h>

using namespace weft;

int main() {
    GameEngine engine{{.title = "Particles", .viewport = {320, 180}}};
    Renderer& renderer = engine.renderer();
    SpriteEmitter fire{renderer,
                       {.rate = 150,
                        .shape = {.radius = {0, 7}},
                        .life = {0.4, 1.1},
                        .speed = {5, 20},
                        .gravity = {10, -110},
                        .colorOverLife = {rgb(0xfff3b0), rgb(0xffa040), rgb(0xd04038), {70, 50, 80, 160}},
                        .size = {4, 9},
                        .sizeOverLife = {0.7, 1, 0.6, 0.2}}};
    SpriteEmitter fireflies{renderer,
                            {.rate = 6,
                             .shape = {.box = {320, 150}},
                             .life = {2, 3},
                             .speed = 8,
                             .colorOverLife = {{255, 255, 255, 0}, colors::white, {255, 255, 255, 0}},
                             .sheet = loadSpriteSheet(renderer, assetPath("wick/firefly.aseprite"))}};
    SpriteEmitter firework{renderer,
                           {.life = {0.8, 1.4},
                            .speed = {60, 170},
                            .gravity = {0, 50},
                            .drag = 3,
                            .colorOverLife = {colors::white, rgb(0x70e0ff), {160, 80, 255, 0}},
                            .size = {1, 3}}};
    fire.moveTo({90, 150});
    fireflies.moveTo({160, 80});

    const auto update = [&](const Input& input) {
        fire.moveTo(fire.position() + Point{2 * input.direction().x, 0});
        if (input.pressed(Button::Space)) firework.burst(250, {220, 65});
        for (SpriteEmitter* emitter : {&fire, &fireflies, &firework}) emitter->tick();
    };
    return engine.run(update, [&](FrameDrawState& frame) {
        frame.background = rgb(0x1a1236);
        fireflies.addLayer(frame, {.key = "fireflies"});
        fire.addLayer(frame, {.key = "fire", .z = 1});
        firework.addLayer(frame, {.key = "firework", .z = 2, .blend = BlendMode::Add});
    });
}
