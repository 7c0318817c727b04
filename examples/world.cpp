// A Tiled world of four maps, each loaded as the camera nears it. Left and right run, and up jumps. A plant that the
// box has picked stays picked.
#include <weft/weft.h>

using namespace weft;

int main() {
    GameEngine engine{{.title = "World", .viewport = {320, 180}}};
    MapWorld world = loadMapWorld(engine.renderer(), assetPath("examples/towns.world"));
    const MapCollider ground{world, {.layers = {"Ground"}, .walledIn = true}};
    const MapCollider plants{world, {.layers = {"Plants"}}};
    const AtlasId crate = engine.renderer().uploadAtlas(Image{{10, 14}, rgb(0xf4e8d0)}).atlasId;

    Camera camera{{.bounds = world.bounds()}};
    Rect box{610, 100, 10, 14};
    double fall = 0;

    const auto update = [&](const Input& input) {
        world.loadNear(box);
        const MapMove move = ground.walk(box, {2 * input.direction().x, fall});
        box = move.box;
        fall = move.floor || move.ceiling ? 0 : fall + 0.2;
        if (move.floor && input.direction().y < 0) fall = -4;
        if (const auto hit = plants.overlap(box)) world.load(hit->level->iid).setCell("Plants", hit->at, {});
        camera.follow(box.position());
    };
    return engine.run(update, [&](FrameDrawState& frame) {
        const Sprite hero{.key = "box", .position = {box.x, box.bottom()}, .atlas = crate, .origin = {0, 14}};
        world.addLayers(frame, camera, {.sprites = {&hero, 1}, .among = "Scenery"});
    });
}
