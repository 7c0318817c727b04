// Workloads for effects. The CPU back end and lavapipe both use every processor.
#include <weft/effects.h>

#include <random>

#include "stage.h"

namespace weft::bench {
namespace {

std::shared_ptr<Stage> cpuStage(Scene scene) { return std::make_shared<Stage>(std::move(scene), BackendKind::Cpu, 0); }

/// `side`, with `animate(frame number)` called before each frame.
Side animated(Side side, const std::function<void(int)>& animate) {
    side.draw = [draw = side.draw, animate](int number) {
        animate(number);
        draw(number);
    };
    return side;
}

/// Tiles, 500 sprites of which 50 glow, each in a colour of its own; wavy water over the bottom third, and bloom.
Side showcase(BackendKind backend, const char* name, int composeScale = 1) {
    const bool onCpu = backend == BackendKind::Cpu;
    const std::shared_ptr<Stage> stage = (onCpu ? cpuStage : lavapipeStage)(tilesScene({.sprites = 500}));
    for (std::size_t i = 0; i < 50; ++i) {
        const Rgba8 color{255, static_cast<std::uint8_t>(5 * i), 60};
        stage->sprites[10 * i].effects = {effects::glow({.color = color, .radius = 6, .intensity = 0.627})};
    }
    const Effect waves =
        effects::rowDisplacement({.amplitude = 3, .frequency = 12, .edge = Edge::Stretch, .scope = EffectScope::Below});
    const Effect depth = effects::colorFill({.color = {20, 80, 200, 90}, .scope = EffectScope::Below});
    stage->frame.layers.push_back(
        {.key = "water",
         .z = 100,
         .regions = {{.shape = ShapePoints::rectangle({0, 180, 480, 90}), .effects = {waves, depth}}}});
    stage->frame.postEffects = {effects::bloom({.radius = 12, .threshold = 0.706, .intensity = 0.55})};
    return animated(onCpu ? weftSide(stage, name, composeScale) : gpuSide(stage, name, composeScale),
                    [stage](int number) {
                        stage->frame.layers.back().regions[0].effects[0].phase = 0.01F * static_cast<float>(number);
                    });
}

Side bloom(float radius, const char* name) {
    const std::shared_ptr<Stage> stage = cpuStage(tilesScene());
    stage->frame.postEffects = {effects::bloom({.radius = radius, .threshold = 0.627, .intensity = 0.784})};
    return weftSide(stage, name);
}

/// Regions on layers of their own share no pass, which is the one-at-a-time path.
Side regions(bool together, const char* name) {
    const std::shared_ptr<Stage> stage = lavapipeStage({.viewport = {480, 270}});
    std::mt19937 random{1};
    for (int i = 0; i < 1000; ++i) {
        const Point at{random() % 470, random() % 260};
        const Region region{.shape = i % 2 == 0 ? ShapePoints::circle(at, 5) : ShapePoints::rectangle(at, 10, 8),
                            .effects = {effects::colorFill({.color = rgb(random()), .scope = EffectScope::Below})},
                            .alpha = i % 3 == 0 ? 0.5F : 1};
        if (together && i > 0) {
            stage->frame.layers.back().regions.push_back(region);
        } else {
            stage->frame.layers.push_back({.key = i, .z = 1 + i, .regions = {region}});
        }
    }
    return animated(gpuSide(stage, name),
                    [stage](int number) { stage->frame.background.r = static_cast<std::uint8_t>(number); });
}

Contest idle() {
    Side still = showcase(BackendKind::Cpu, "Weft");
    still.draw = [draw = still.draw](int) { draw(0); };
    return {std::move(still), {showcase(BackendKind::Cpu, "Weft, moving")}};
}

Contest showcaseAt(int composeScale) {
    return {showcase(BackendKind::Cpu, "Weft", composeScale), {showcase(BackendKind::Gpu, "lavapipe", composeScale)}};
}

const Workload effectWorkloads[]{
    {41, "showcase", 8, [] { return showcaseAt(1); }},
    {42, "showcase-scaled", 8, [] { return showcaseAt(2); }},
    {43, "bloom-radius", 0.8, [] { return Contest{bloom(20, "Weft"), {bloom(2, "Weft, radius 2")}}; }},
    {44, "regions", 5, [] { return Contest{regions(true, "Weft"), {regions(false, "Weft, one at a time")}}; }},
    {45, "idle", 20, idle},
};

}  // namespace
}  // namespace weft::bench
