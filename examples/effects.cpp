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
        using enum ScreenSpaceEffectKind;
        const float seconds = static_cast<float>(engine.ticks()) / 60;
        town.addLayers(frame, camera);
        frame.postEffects.push_back({.kind = Bloom, .radius = 12, .threshold = 215, .intensity = 110});

        const ShapePoints flood = ShapePoints::rectangle({0, 152, 320, 28});
        const Effect waves{
            .kind = RowDisplacement, .amplitude = 2, .frequency = 16, .phase = seconds, .edge = Edge::Stretch};
        frame.regions.push_back({.shape = flood, .effects = {waves, {.kind = ColorFill, .fill = {50, 130, 220, 110}}}});

        const ShapePoints glass = ShapePoints::circle(lens, 34);
        frame.regions.push_back({.shape = glass, .effects = {{.kind = ColorSaturation, .saturation = 0}}});
        frame.regions.push_back({.shape = glass.stroked(2), .effects = {{.kind = ColorFill, .fill = colors::white}}});
    });
}
