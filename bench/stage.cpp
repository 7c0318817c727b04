#include "stage.h"

namespace weft::bench {

Stage::Stage(Scene ofScene, BackendKind backend, int threads)
    : scene{std::move(ofScene)},
      device{backend, {.backend = {.threads = threads}}},
      renderer{device, {scene.viewport.width, scene.viewport.height}} {
    std::vector<AtlasManifest> atlases;
    for (const Sheet& sheet : scene.sheets) {
        const AtlasGrid grid{{sheet.side, sheet.side}};
        atlases.push_back(sheet.indices.empty() ? renderer.uploadAtlas(sheet.colors.view(), grid)
                                                : renderer.uploadAtlas(sheet.indices.data(), sheet.size(), grid,
                                                                       TransparentIndices::Zero));
    }
    std::vector<PaletteId> palettes;
    palettes.reserve(scene.palettes.size());
    for (const std::vector<Rgba8>& palette : scene.palettes) palettes.push_back(renderer.uploadPalette(palette));
    std::vector<TileCell> looks;
    for (const Look& look : scene.looks) {
        const PaletteId palette = scene.sheets[look.sheet].indices.empty() ? PaletteId{} : palettes[look.palette];
        looks.push_back({atlases[look.sheet].atlasId, look.slot, palette, look.flipX, look.flipY});
    }

    frame.background = Scene::background;
    int z = 0;
    for (const TileLayer& layer : scene.layers) {
        std::vector<TileCell>& cells = cells_.emplace_back();
        cells.reserve(layer.cells.size());
        for (const int look : layer.cells) cells.push_back(look < 0 ? TileCell{} : looks[look]);
        const TileContent content{.cells = cells,
                                  .columns = layer.cellsAcross,
                                  .tileSize = {layer.tileSide, layer.tileSide},
                                  .contentChanged = false};
        frame.layers.push_back({.key = {"tiles", z}, .z = z, .content = content});
        ++z;
    }
    for (const Mover& mover : scene.movers) {
        const Look& look = scene.looks[mover.look];
        const double middle = scene.sheets[look.sheet].side / 2.0;
        sprites.push_back({.key = scene.lifelike ? Key{sprites.size()} : Key{},
                           .atlas = looks[mover.look].atlas,
                           .source = atlases[look.sheet][look.slot],
                           .palette = looks[mover.look].palette,
                           .tint = mover.tint,
                           .pivot = {middle, middle}});
    }
    frame.layers.push_back({.key = "sprites", .z = z, .content = SpriteContent{sprites}});
}

void Stage::advance(int number) {
    advancedTo_ = number;
    for (std::size_t i = 0; i < scene.layers.size(); ++i) {
        if (scene.floor) {
            frame.layers[i].transform = scene.floorView(number);
        } else {
            frame.layers[i].scroll = scene.layers[i].scrollAt(number);
        }
    }
    const std::span<const IntPoint> places = scene.placesAt(number);
    for (std::size_t i = 0; i < places.size(); ++i) sprites[i].position = places[i];
    if (scene.lifelike) {
        for (Sprite& sprite : sprites) sprite.z = static_cast<float>(sprite.position.y);
        renderer.setTick(number, 0.5);
    }
    for (std::size_t i = 0; scene.turned && i < places.size(); ++i) {
        const Mover& mover = scene.movers[i];
        sprites[i].transform = Transform::scale(mover.scale).then(Transform::rotation(mover.angleAt(number)));
    }
}

}  // namespace weft::bench
