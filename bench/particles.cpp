// 100,000 live particles, stepped and drawn, against the same sprites only drawn.
#include <weft/graphics_device.h>
#include <weft/particles.h>

#include "harness.h"
#include "scenes.h"

namespace weft::bench {
namespace {

constexpr int liveParticles = 100'000;
constexpr ViewportResolution particleViewport{640, 360};

/// Small dots, so that the drawing hides as little as it can of the emitter's work. All stay in view.
const SpriteEmitterOptions embers{.rate = liveParticles,
                                  .shape = {.box = {540, 260}},
                                  .life = {0.5, 1.5},
                                  .speed = {5, 25},
                                  .gravity = {0, 15},
                                  .drag = 0.5,
                                  .colorOverLife = {rgb(0xfff0a0), rgb(0xff8030), rgb(0x602040)},
                                  .size = {2, 4},
                                  .sizeOverLife = {1, 0.5},
                                  .capacity = liveParticles};

struct ParticleStage {
    ParticleStage() {
        emitter.moveTo(particleViewport.center());
        for (int tick = 0; tick < 240; ++tick) emitter.tick();
    }

    /// The frame's one layer, pixel by pixel. A dot holds the pixels that docs/particles.md says.
    Image reference() const {
        Image picture{particleViewport.size(), frame.background};
        const DrawLayer& layer = frame.layers[0];
        for (const Sprite& sprite : std::get<SpriteContent>(layer.content).sprites) {
            const int width = sprite.source.width;
            const Point at = sprite.position - layer.scroll;
            const IntPoint corner{std::lround(at.x) - width / 2, std::lround(at.y) - width / 2};
            for (int i = 0; i < width * width; ++i) {
                const IntPoint pixel{i % width, i / width};
                const Point fromMiddle = Point{pixel} - Point{width - 1, width - 1} / 2;
                if (fromMiddle.x * fromMiddle.x + fromMiddle.y * fromMiddle.y > width * (width - 1) / 4.0) continue;
                picture.at(corner.x + pixel.x, corner.y + pixel.y) = sprite.tint;
            }
        }
        return picture;
    }

    GraphicsDevice device{BackendKind::Cpu, {.backend = {.threads = 1}}};
    Renderer renderer{device, particleViewport};
    SpriteEmitter emitter{renderer, embers};
    FrameDrawState frame{.background = Scene::background};
    Image image{particleViewport.size()};
};

Side particleSide(std::string name, const std::function<void(ParticleStage&, int frame)>& describe) {
    const auto stage = std::make_shared<ParticleStage>();
    const auto draw = [=](int frame) {
        describe(*stage, frame);
        stage->renderer.renderInto(stage->frame, stage->image);
    };
    return {std::move(name), draw, [=] { return stage->image; }, Expectation{[=](int) { return stage->reference(); }},
            stage->device.hardware()};
}

Contest particleContest() {
    const auto live = [](ParticleStage& stage, int frame) {
        stage.emitter.tick();
        stage.renderer.setTick(frame, 0.5);
        stage.frame.layers.clear();
        stage.emitter.addLayer(stage.frame, {.key = "embers"});
    };
    // One moment of them, as a list that is never written again. Its scroll changes, so that no frame is skipped.
    const auto still = [](ParticleStage& stage, int frame) {
        if (frame == 0) stage.emitter.addLayer(stage.frame, {.key = "embers"});
        stage.frame.layers[0].scroll = {frame % 2, 0};
    };
    return {particleSide("Weft", live), {particleSide("Weft, plain sprites", still)}};
}

const Workload particleWorkload{55, "particles", 0.7, particleContest};

}  // namespace
}  // namespace weft::bench
