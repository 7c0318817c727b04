// What page.js calls: Weft's side of a scene, and the same scene as pictures and places for a canvas.
#include <emscripten.h>

#include "peers.h"
#include "stage.h"

namespace weft::bench {
namespace {

struct Opened {
    explicit Opened(const char* name) : stage{plainScene(name), BackendKind::Cpu, 1} {}

    Stage stage;
    Image drawn{stage.scene.viewport};
    Image look;
    std::vector<int> list;
};

std::optional<Opened> opened;

}  // namespace

extern "C" {

/// Gives the width, the height, the number of looks, and the background as 0xRRGGBB or -1 if tiles hide it.
EMSCRIPTEN_KEEPALIVE const int* openScene(const char* name) {
    const Scene& scene = opened.emplace(name).stage.scene;
    constexpr Rgba8 color = Scene::background;
    opened->list = {scene.viewport.width, scene.viewport.height, static_cast<int>(scene.looks.size()),
                    scene.layers.empty() ? color.r << 16 | color.g << 8 | color.b : -1};
    return opened->list.data();
}

EMSCRIPTEN_KEEPALIVE const Rgba8* drawFrame(int frame) {
    opened->stage.advance(frame);
    opened->stage.renderer.renderInto(opened->stage.frame, opened->drawn);
    return opened->drawn.pixels().data();
}

EMSCRIPTEN_KEEPALIVE int lookSide(int look) {
    const Scene& scene = opened->stage.scene;
    return scene.sheets[scene.looks[look].sheet].side;
}

EMSCRIPTEN_KEEPALIVE const Rgba8* lookPixels(int look) {
    opened->look = opened->stage.scene.pictureOf(opened->stage.scene.looks[look]);
    return opened->look.pixels().data();
}

/// Gives a look, an x and a y for each picture from back to front, and then -1.
EMSCRIPTEN_KEEPALIVE const int* listDraws(int frame) {
    const Scene& scene = opened->stage.scene;
    std::vector<int>& list = opened->list;
    const auto add = [&](int look, IntPoint at) {
        for (const int number : {look, at.x, at.y}) list.push_back(number);
    };
    list.clear();
    forEachTile(scene, frame, add);
    const std::span<const IntPoint> places = scene.placesAt(frame);
    for (std::size_t i = 0; i < places.size(); ++i) add(scene.movers[i].look, places[i]);
    list.push_back(-1);
    return list.data();
}
}

}  // namespace weft::bench
