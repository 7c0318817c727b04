#include "stage.h"

#include <SDL3/SDL_stdinc.h>
#include <weft/texture.h>

#include <cstdlib>

#include "reference.h"
#include "support/pictures.h"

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

Expectation Stage::expectation(int composeScale) const {
    const bool fills = !frame.regions.empty() || !frame.layers.back().regions.empty();
    const test::Tolerance tolerance = !frame.postEffects.empty()    ? test::effect.resampled()
                                      : fills                       ? test::effect
                                      : scene.turned || scene.floor ? test::exact.resampled()
                                                                    : test::exact;
    // Everything lies on whole viewport pixels, so a larger compose scale only enlarges the picture.
    return {
        [=, this](int) { return test::enlarged(referencePicture(scene, advancedTo_, frame, sprites), composeScale); },
        tolerance};
}

Side weftSide(const std::shared_ptr<Stage>& stage, std::string name, int composeScale) {
    const PixelSize viewport = stage->scene.viewport;
    const auto image =
        std::make_shared<Image>(PixelSize{viewport.width * composeScale, viewport.height * composeScale});
    const auto draw = [=](int number) {
        stage->advance(number);
        stage->renderer.renderInto(stage->frame, *image);
    };
    return {std::move(name), draw, [=] { return *image; }, stage->expectation(composeScale), stage->device.hardware()};
}

Side weftSide(Scene scene, int threads, std::string name) {
    return weftSide(std::make_shared<Stage>(std::move(scene), BackendKind::Cpu, threads), std::move(name));
}

std::shared_ptr<Stage> lavapipeStage(Scene scene) {
    const char* vulkan = std::getenv("WEFT_VULKAN_DIR");
    if (vulkan == nullptr) throw Unavailable{"needs the lavapipe of ./run's environment"};
    // The loader reads this when the device starts. Later workloads must see the machine's own drivers again.
    constexpr const char* variable = "VK_DRIVER_FILES";
    const char* given = std::getenv(variable);
    const std::string before = given != nullptr ? given : "";
    SDL_setenv_unsafe(variable, (std::string{vulkan} + "/icd.d").c_str(), 1);
    const auto stage = std::make_shared<Stage>(std::move(scene), BackendKind::Gpu, 0);
    before.empty() ? SDL_unsetenv_unsafe(variable) : SDL_setenv_unsafe(variable, before.c_str(), 1);
    return stage;
}

Side gpuSide(const std::shared_ptr<Stage>& stage, std::string name, int composeScale) {
    const PixelSize viewport = stage->scene.viewport;
    const auto target = std::make_shared<RenderTarget2D>(
        stage->device, PixelSize{viewport.width * composeScale, viewport.height * composeScale});
    const auto draw = [=](int number) {
        stage->advance(number);
        stage->renderer.renderInto(stage->frame, *target);
        stage->device.finish();
    };
    return {std::move(name), draw, [=] { return target->getData(); }, stage->expectation(composeScale),
            stage->device.hardware()};
}

}  // namespace weft::bench
