// A box that walks through a map, and a ray from it to the mouse. Left and right run, and up jumps.
#include <weft/weft.h>

using namespace weft;

int main() {
    GameEngine engine{{.title = "Collision", .viewport = {320, 180}}};
    const Map town = loadMap(engine.renderer(), assetPath("examples/town.tmx"));
    const MapCollider solids{town, {.layers = {"Ground"}, .walledIn = true}};
    const AtlasId crate = engine.renderer().uploadAtlas(Image{{10, 14}, rgb(0xf4e8d0)}).atlasId;
    const AtlasId spark = engine.renderer().uploadAtlas(Image{{3, 3}, rgb(0xff5040)}).atlasId;

    Camera camera{{.bounds = town.bounds()}};
    Rect box{120, 40, 10, 14};
    double fall = 0;
    Point seen;

    const auto update = [&](const Input& input) {
        const MapMove move = solids.walk(box, {2 * input.direction().x, fall});
        box = move.box;
        fall = move.floor || move.ceiling ? 0 : fall + 0.2;
        if (move.floor && input.direction().y < 0) fall = -4;
        camera.follow(box.position());

        const Point mouse = camera.toWorld(input.mousePosition());
        const std::optional<MapHit> hit = solids.castRay(box.position() + Point{5, 3}, mouse);
        seen = hit ? hit->position : mouse;
    };
    return engine.run(update, [&](FrameDrawState& frame) {
        const Sprite sprites[]{{.key = "box", .position = box.position(), .atlas = crate},
                               {.position = seen, .atlas = spark, .origin = {1, 1}}};
        town.addLayers(frame, camera, {.sprites = sprites});
    });
}
