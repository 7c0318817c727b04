// A tile layer laid flat as a floor. Left and right turn.
#include <weft/weft.h>

using namespace weft;

int main() {
    GameEngine engine{{.title = "Perspective", .viewport = {320, 180}}};
    const AtlasId sky = engine.renderer().loadAtlas(assetPath("wick/sky.png")).atlasId;
    const AtlasId paint =
        engine.renderer().uploadAtlas(Image{{2, 1}, {rgb(0x4a2f72), rgb(0xc85a7c)}}, {{1, 1}}).atlasId;
    const std::vector<TileCell> checks{{paint, 0}, {paint, 1}, {paint, 1}, {paint, 0}};
    Point place;
    double heading = 20;

    const auto update = [&](const Input& input) {
        heading += 2 * input.direction().x;
        place += Transform::rotation(heading).apply({0, -0.05});
    };
    return engine.run(update, [&](FrameDrawState& frame) {
        frame.layers.push_back({.key = "sky", .content = ImageContent{.atlas = sky}});
        // A perspective of -1/h puts the horizon h pixels above the point that stays put.
        const Transform floor = Transform::translation(-place)
                                    .then(Transform::rotation(-heading))
                                    .then(Transform::scale(48, 24))
                                    .then(Transform::perspective(0, -1.0 / 76))
                                    .then(Transform::translation(160, 180));
        frame.layers.push_back({.key = "floor",
                                .z = 1,
                                .content = TileContent{.cells = frame.keep(checks), .columns = 2, .tileSize = {1, 1}},
                                .transform = floor});
    });
}
