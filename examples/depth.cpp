// Flat art given a depth, lit by a lamp that circles and casts shadows.
#include <weft/weft.h>

using namespace weft;

int main() {
    GameEngine engine{{.title = "Depth", .viewport = {320, 180}}};
    const DepthArt grass = DepthArt::floor(Image{{16, 16}, rgb(0x6a9a52)});
    const DepthArt pond = DepthArt::water({16, 16}, rgb(0x2d5f9a));
    const DepthArt tree = DepthArt::inflated(loadPng(assetPath("wick/maple.png")).image);
    const DepthArt bush = DepthArt::inflated(loadPng(assetPath("wick/bush.png")).image);
    const DepthArt cottage = DepthArt::upright(loadPng(assetPath("wick/cottage.png")).image);

    std::vector<DepthTile> ground(20 * 12, {.art = &grass});
    std::fill(ground.begin() + 20 * 8, ground.end(), DepthTile{.art = &pond, .material = {.reflectivity = 0.6F}});
    DepthScene scene{
        .tiles = {{.cells = ground, .columns = 20}},
        .sprites = {{.art = &cottage, .position = {80, 170}},
                    {.art = &tree, .position = {230, 220}},
                    {.art = &bush, .position = {150, 240}}},
        .lighting = {.ambient = rgb(0x5a5a8c), .points = {{.radius = 220, .color = rgb(0xffd9a0), .intensity = 1.6F}}},
        .reflections = {.sky = rgb(0x2b2350)}};

    const auto update = [&](const Input&, double seconds) {
        scene.time += seconds;
        scene.lighting.points[0].position = {160 + 90 * std::cos(scene.time), 225 + 50 * std::sin(scene.time), 44};
    };
    return engine.run(update, [&](FrameDrawState& frame) {
        frame.layers.push_back({.key = "scene", .content = DepthContent{&scene}});
    });
}
