// Indexed art that moves only because its palette does. Space fades it out and in.
#include <weft/weft.h>

#include <numbers>

using namespace weft;

int main() {
    GameEngine engine{{.title = "Palette", .viewport = {160, 90}}};
    const std::vector<Rgba8> fire{rgb(0x1a1236), rgb(0x4a1f5e), rgb(0x8c2f66), rgb(0xd1495b),
                                  rgb(0xf58549), rgb(0xffd275), rgb(0xd1495b), rgb(0x4a1f5e)};
    AnimatedPalette palette{engine.renderer(), fire, {{.first = 0, .count = 8, .ticksPerStep = 5, .smooth = true}}};

    std::vector<std::uint8_t> spiral;
    for (int y = -45; y < 45; ++y) {
        for (int x = -80; x < 80; ++x) {
            const double arms = 3 * std::atan2(y, x) / (2 * std::numbers::pi) + 2 * std::log1p(std::hypot(x, y));
            spiral.push_back(static_cast<int>(8 * (arms + 2)) % 8);
        }
    }
    const AtlasId art = engine.renderer().uploadAtlas(spiral.data(), 160, 90).atlasId;

    const auto update = [&](const Input& input) {
        if (input.pressed(Button::Space)) palette.fadeTo(colors::black, 30);
        if (input.released(Button::Space)) palette.fadeBack(30);
        palette.tick();
    };
    return engine.run(update, [&](FrameDrawState& frame) {
        frame.layers.push_back({.key = "spiral", .content = ImageContent{.atlas = art, .palette = palette.id()}});
    });
}
