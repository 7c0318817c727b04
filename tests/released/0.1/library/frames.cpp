// The compositor. tiles.png has three 4x4 tiles: red, green with a white top left pixel, and blue.
#include "../check.h"

namespace released {

/// Only linked, since the checks run with no GPU.
Renderer rendererOnAGamesOwnDevice(SDL_GPUDevice* device, SDL_Window* window, bool defaults) {
    if (defaults) return Renderer{device, window};
    return {device, window, ViewportResolution::Snes, LayerKeyCollisionPolicy::Throw};
}

/// The top row of an atlas over black.
static std::vector<Rgba8> topRowOf(Stage& stage, AtlasId atlas, PaletteId palette = {}) {
    const Image picture = stage.picture({.key = "art", .content = ImageContent{atlas, palette}});
    return {picture.pixels().begin(), picture.pixels().begin() + stage.renderer.manifest(atlas).size.width};
}

CASE(indexedArt) {
    Stage stage;
    Renderer& renderer = stage.renderer;
    const std::uint8_t bytes[]{0, 1, 2};
    const std::uint16_t shorts[]{2, 1, 0};
    const std::uint32_t words[]{1, 9, 0};
    const std::array swatches{red, green, blue};
    const PaletteId palette = renderer.uploadPalette(swatches);
    const auto shown = [&](const AtlasManifest& art) { return topRowOf(stage, art.atlasId, palette); };

    CHECK(shown(renderer.uploadAtlas(bytes, 3, 1)) == std::vector{red, green, blue});
    CHECK(shown(renderer.uploadAtlas(shorts, 3, 1, TransparentIndices::Zero)) == std::vector{blue, green, black});
    CHECK(shown(renderer.uploadAtlas(words, 3, 1, {1, 1}, AtlasKind::Grid)) == std::vector{green, black, red});
    CHECK(shown(renderer.uploadAtlas(bytes, 3, 1, {3, 1}, AtlasKind::Single, {1, 2})) ==
          std::vector{red, black, black});
    CHECK(shown(renderer.uploadAtlas(bytes, {3, 1}, {{1, 1}}, {1})) == std::vector{red, black, blue});
    CHECK(TransparentIndices::None.indices().empty() &&
          TransparentIndices{std::vector{4U}}.indices() == std::vector{4U});
    CHECK(IndexPixels{shorts}.bytesEach == 2 && IndexPixels{words}.data == words);

    const AtlasManifest spaced = renderer.uploadAtlas(bytes, {3, 1}, {.slot = {1, 1}, .spacing = 1});
    CHECK(spaced.columns() == 2 && spaced.rows() == 1 && spaced.slotCount() == 2 && spaced[1] == IntRect{2, 0, 1, 1});
    CHECK_THROWS(std::invalid_argument, spaced.slot(2));

    renderer.updateAtlas(spaced.atlasId, {1, 0, 1, 1}, shorts);
    renderer.updatePalette(palette, std::array{yellow});
    renderer.updatePalette(palette, std::vector{cyan}, 2);
    CHECK(shown(spaced) == std::vector{yellow, cyan, cyan});
    const PaletteId deep = renderer.uploadPalette(std::vector<Rgba16>(3, {0x1010, 0x2020, 0x3030}));
    CHECK(topRowOf(stage, spaced.atlasId, deep)[0] == rgb(0x102030));
    CHECK(topRowOf(stage, spaced.atlasId, renderer.loadPaletteImage("swatches.png"))[1] == magenta);
}

CASE(artFromPicturesAndItsRelease) {
    Stage stage;
    Renderer& renderer = stage.renderer;
    const LoadedImage file = loadPng("tiles.png");
    const std::vector<std::uint8_t> bytes = bytesInFile("tiles.png");
    for (const AtlasManifest& art :
         {renderer.loadAtlas("tiles.png"), renderer.loadAtlasFromMemory(bytes), renderer.uploadAtlas(file)}) {
        CHECK(art.slotCount() == 1 && art.palette && topRowOf(stage, art.atlasId)[0] == red);
    }
    for (const AtlasManifest& art :
         {renderer.loadAtlas("tiles.png", {{4, 4}}, {0}), renderer.loadAtlasFromMemory(bytes, {{4, 4}}, {0}),
          renderer.uploadAtlas(file, {{4, 4}}, {0})}) {
        CHECK(art.slotCount() == 3 && art.size == PixelSize{12, 4} && topRowOf(stage, art.atlasId)[0] == black);
    }

    const AtlasId atlas = renderer.uploadAtlas(Image{{2, 1}, red}, {.slot = {1, 1}}).atlasId;
    renderer.updateAtlas(atlas, {1, 0}, Image{{1, 1}, {200, 100, 50, 128}});
    CHECK(topRowOf(stage, atlas) == std::vector{red, Rgba8{100, 50, 25}});
    CHECK(renderer.replaceAtlas(atlas, file).slotCount() == 48 && topRowOf(stage, atlas)[8] == blue);
    renderer.release(atlas);
    CHECK_THROWS(std::invalid_argument, stage.picture());

    const AtlasId owned = renderer.uploadAtlas(file.image).atlasId;
    const PaletteId first = renderer.uploadPalette(file.palette);
    const PaletteId second = renderer.uploadPalette(file.palette);
    std::vector<ArtOwner> owners{renderer.own(owned), renderer.own(first)};
    CHECK(renderer.manifest(owned).atlasId == owned);
    owners.clear();
    renderer.release(second);
    CHECK_THROWS(std::invalid_argument, renderer.manifest(owned));
    CHECK_THROWS(std::invalid_argument, renderer.updatePalette(first, file.palette));
    CHECK_THROWS(std::invalid_argument, renderer.updatePalette(second, file.palette));
    CHECK_THROWS(FileError, renderer.loadAtlas("absent.png"));
}

CASE(tileLayers) {
    Stage stage;
    const AtlasId atlas = stage.renderer.loadAtlas("tiles.png").atlasId;
    std::vector<TileCell> cells{{atlas, 0}, {.atlas = atlas, .tile = 1, .flipX = true}, {}, {atlas, 2}};
    TileContent tiles{cells, 2, {4, 4}};
    Image picture = stage.picture({.key = "ground", .content = tiles});
    CHECK(picture.at(0, 0) == red && picture.at(7, 0) == white && picture.at(0, 4) == black &&
          picture.at(12, 4) == blue);

    tiles.wrap = Wrap::Blank;
    CHECK(areaOfColor(stage.picture({.key = "ground", .scroll = {1, -2}, .content = tiles}), blue) ==
          IntRect{3, 6, 4, 4});
    cells[3].tile = 0;
    CHECK(stage.picture().at(3, 6) == red);
    CHECK(areaOfColor(stage.picture({.key = "ground", .size = {2, 3}, .content = tiles}), red) == IntRect{0, 0, 2, 3});

    tiles.wrap = Wrap::Clamp;
    tiles.substitutions = {{.atlas = atlas, .tile = 0, .shownTile = 2}};
    CHECK(stage.picture({.key = "ground", .content = tiles}).at(15, 11) == blue);
    picture = stage.picture(
        {.key = "ground",
         .content = TileContent{.cells = cells, .columns = 2, .tileSize = {4, 4}, .rowScroll = {0.F, 4.F}}});
    CHECK(picture.at(0, 0) == red && picture.at(0, 1) == green && picture.at(0, 2) == red);
    picture = stage.picture(
        {.key = "ground",
         .content = TileContent{.cells = cells, .columns = 2, .tileSize = {4, 4}, .columnScroll = {4.F}}});
    CHECK(picture.at(0, 0) == black && picture.at(1, 0) == red && cells[0] == cells[3]);
}

CASE(spriteLayers) {
    Stage stage;
    const AtlasManifest art = stage.renderer.loadAtlas("tiles.png", {.slot = {4, 4}});
    std::vector<Sprite> sprites{
        {.key = "hero", .position = {6.5, 5.4}, .atlas = art.atlasId, .source = art[1], .origin = {2, 2}}};
    Sprite& hero = sprites[0];
    // The layer borrows the vector, so each change below shows with no new layer.
    stage.frame.layers = {{.key = "actors", .scroll = {1, 0}, .content = SpriteContent{sprites}}};
    const auto mark = [&] { return areaOfColor(stage.picture(), white); };
    CHECK(mark() == IntRect{4, 3, 1, 1});
    hero.flipY = true;
    CHECK(mark() == IntRect{4, 6, 1, 1});
    hero.flipX = true;
    hero.turn = QuarterTurn::Right;
    CHECK(mark() == IntRect{4, 6, 1, 1});
    hero = {.position = {5, 4},
            .atlas = art.atlasId,
            .source = {4, 0, 4, 4},
            .pivot = {1, 1},
            .transform = Transform::scale(2)};
    CHECK(mark() == IntRect{3, 3, 2, 2});

    const Sprite front{.z = 1, .atlas = art.atlasId, .source = art[0]};
    const Sprite back{.atlas = art.atlasId, .source = art[2]};
    CHECK(stage.picture({.key = 1, .content = SpriteContent{{front, back}}}).at(0, 0) == red);
    CHECK(stage.picture({.key = 1, .content = SpriteContent{std::span{&back, 1}}}).at(0, 0) == blue);
    CHECK(stage.picture({.key = 1, .content = SpriteContent{std::vector{back}}, .tint = {0, 0, 51}}).at(0, 0) ==
          Rgba8{0, 0, 51});
    CHECK(isAbout(stage.picture({.key = 1, .alpha = 0.4F, .content = SpriteContent{{back}}}).at(0, 0), {0, 0, 102}));
    CHECK(areaOfColor(stage.picture({.key = 1, .content = SpriteContent{{back}}, .transform = Transform::scale(2)}),
                      blue) == IntRect{0, 0, 8, 8});
}

CASE(imageLayersAndBlending) {
    Stage stage;
    const Image art{{1, 1}, {100, 51, 0}};
    const ImageContent everywhere{.pixels = art, .version = 1, .wrapX = Wrap::Repeat, .wrapY = Wrap::Clamp};
    stage.frame.background = {200, 101, 50};
    const auto blended = [&](BlendMode mode) {
        return stage.picture({.key = "art", .blend = mode, .content = everywhere}).at(9, 9);
    };
    CHECK(blended(BlendMode::Normal) == Rgba8{100, 51, 0});
    CHECK(blended(BlendMode::Add) == Rgba8{255, 152, 50});
    CHECK(blended(BlendMode::Subtract) == Rgba8{100, 50, 50});
    CHECK(blended(BlendMode::Multiply) == Rgba8{78, 20, 0});
    CHECK(blended(BlendMode::Screen) == Rgba8{222, 132, 50});
    CHECK(blended(BlendMode::Half) == Rgba8{150, 76, 25});
    CHECK(blended(BlendMode::HalfSubtract) == Rgba8{50, 25, 25});

    const Texture2D texture{stage.device, Image{{2, 2}, blue}};
    stage.frame.layers = {{.key = "front", .z = 2, .content = ImageContent{.texture = &texture}},
                          {.key = "back", .z = -2, .content = everywhere}};
    CHECK(areaOfColor(stage.picture(), blue) == IntRect{0, 0, 2, 2});
    stage.frame.clear();
    CHECK(stage.picture() == Image{{16, 12}, black});
}

CASE(aDebugBuildThrowsOnALayerCollision) {
    Stage stage;
    CHECK(stage.renderer.layerCollisionPolicy() == LayerKeyCollisionPolicy::Throw);
    stage.frame.layers = {{.key = "a", .z = 0}, {.key = "a", .z = 1}};
    CHECK_THROWS(std::invalid_argument, stage.picture());
    stage.frame.layers = {{.key = "a"}, {.key = "b"}};
    CHECK_THROWS(std::invalid_argument, Renderer{stage.device}.captureViewport(stage.frame));

    Warnings warnings;
    stage.renderer.setLayerCollisionPolicy(LayerKeyCollisionPolicy::WarnAndResolve);
    stage.picture();
    stage.picture();
    CHECK(warnings.count == 1);
    CHECK(Renderer{stage.device, {1, 1}, LayerKeyCollisionPolicy::WarnAndResolve}.captureViewport(stage.frame).size() ==
          1);
}

CASE(whereThePictureGoes) {
    Stage stage;
    Renderer& renderer = stage.renderer;
    const FrameDrawState glass{.background = {255, 0, 0, 51}};
    CHECK(renderer.captureViewport(glass)[0] == Rgba8{255, 0, 0, 51} && renderer.captureViewport({}, 2).size() == 768);
    Image image{{32, 24}};
    renderer.renderInto(glass, image);
    CHECK(image.at(31, 23) == Rgba8{51, 0, 0, 51});
    RenderTarget2D target{stage.device, {16, 12}};
    renderer.renderInto(glass, target);
    CHECK(target.getData().at(0, 0) == Rgba8{51, 0, 0, 51});

    const FrameDrawState plain{.background = red};
    CHECK(areaOfColor(renderer.captureDisplay(plain, {40, 30}), red) == IntRect{4, 3, 32, 24});
    renderer.fitMode(FitMode::Sharp);
    CHECK(renderer.fitMode() == FitMode::Sharp && renderer.captureDisplay(plain, {40, 30}) == Image{{40, 30}, red});
    renderer.pixelAspect(2);
    CHECK(renderer.pixelAspect() == 2 && renderer.captureDisplay(plain, {32, 12}) == Image{{32, 12}, red});
    renderer.displayFilter({.vignette = 1});
    const Image filtered = renderer.captureDisplay(plain, {32, 12});
    CHECK(renderer.displayFilter().vignette == 1 && filtered.at(0, 0).r < 60 && filtered.at(16, 6).r > 245);

    renderer.viewport({3, 2});
    renderer.samplingMode(SamplingMode::Bilinear);
    renderer.evaluationGrid(EvaluationGrid::Output);
    const Renderer moved = std::move(renderer);
    CHECK(moved.viewport() == ViewportResolution{3, 2} && &moved.device() == &stage.device);
    CHECK(moved.samplingMode() == SamplingMode::Bilinear && moved.evaluationGrid() == EvaluationGrid::Output);
}

CASE(presentingAndSkipping) {
    Image shown;
    GraphicsDevice device{
        BackendKind::Cpu,
        {{.threads = 2, .screen = {[] { return PixelSize{8, 4}; }, [&](ImageView pixels) { shown = Image{pixels}; }}}}};
    Renderer renderer{device, {2, 2}};
    CHECK_THROWS(std::logic_error, renderer.screenshot());
    renderer.renderFrame({.background = red});
    const RenderStats first = renderer.renderStats();
    renderer.renderFrame({.background = red});
    const RenderStats second = renderer.renderStats();
    CHECK(first.composePasses == 1 && second.composePasses == 1 && second.composeSkips == 1 &&
          second.presentPasses == 2);
    CHECK(second.lastFrame.presented && second.lastFrame.composeSkipped &&
          areaOfColor(shown, red) == IntRect{2, 0, 4, 4});
    CHECK(renderer.composeScale() == 0 && renderer.frameScale() == 2);

    renderer.composeScale(1);
    int scale = 0;
    renderer.renderFrame({}, {.viewport = [&](int given) {
                             scale = given;
                             device.clear(blue);
                         }});
    CHECK(scale == 1 && renderer.screenshot() == Image{{2, 2}, blue});
    renderer.renderFrame({}, {.window = [&] { device.clear(green); }});
    CHECK(shown == Image{{8, 4}, green});
}

CASE(interpolation) {
    Stage stage;
    Renderer& renderer = stage.renderer;
    const AtlasId dot = renderer.uploadAtlas(Image{{1, 1}, white}).atlasId;
    Image image{{16, 12}};
    const auto drawnAt = [&](std::uint64_t tick, double x, bool teleported = false) {
        renderer.setTick(tick, 0.5);
        const Sprite hero{.key = "hero", .position = {x, 0}, .atlas = dot, .teleported = teleported};
        renderer.renderInto({.layers = {{.key = "actors", .content = SpriteContent{{hero}}}}}, image);
        return areaOfColor(image, white).x;
    };
    CHECK(renderer.automaticInterpolation() && renderer.tick() == 0);
    CHECK(drawnAt(1, 0) == 0);
    CHECK(drawnAt(2, 8) == 4 && renderer.tick() == 2 && renderer.tickAlpha() == 0.5);
    CHECK(drawnAt(3, 2, true) == 2);
    renderer.automaticInterpolation(false);
    CHECK(drawnAt(4, 10) == 10 && renderer.tickAlpha() == 1);
}

}  // namespace released
