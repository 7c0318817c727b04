// Effects on the whole frame and inside shapes. The lens follows the mouse.
#include <weft/weft.h>

using namespace weft;

int main() {
    GameEngine engine{{.title = "Effects", .viewport = {320, 180}}};
    const Map town = loadMap(engine.renderer(), assetPath("examples/town.tmx"));
    const Camera camera;
    Point lens{70, 100};

    const auto update = [&](const Input& input) {
        if (input.mouse()) lens = input.mousePosition();
    };
    return engine.run(update, [&](FrameDrawState& frame) {
        town.addLayers(frame, camera);
        frame.postEffects.push_back(effects::bloom({.radius = 12, .threshold = 0.85, .intensity = 0.4}));

        const double seconds = static_cast<double>(engine.ticks()) / 60;
        const Effect waves =
            effects::rowDisplacement({.amplitude = 2, .frequency = 16, .phase = seconds, .edge = Edge::Stretch});
        const Effect blue = effects::colorFill({.color = straightTint(rgb(0x3282dc), 0.43F)});
        frame.regions.push_back({.shape = ShapePoints::rectangle({0, 152, 320, 28}), .effects = {waves, blue}});

        const ShapePoints glass = ShapePoints::circle(lens, 34);
        frame.regions.push_back({.shape = glass, .effects = {effects::colorSaturation({.saturation = 0})}});
        frame.regions.push_back({.shape = glass.stroked(2), .effects = {effects::colorFill({.color = colors::white})}});
    });
}
