// Depth scenes. A point is seen at (x, y / 2 - z).
#include "../check.h"

namespace released {

static_assert(Point3{1, 2} + Point3{1, 1, 1.5} * 2 - Point3{0, 0, 1} == Point3{3, 4, 2});
static_assert(DepthProjection{}.toScreen({1, 8, 3}) == Point{1, 1} &&
              DepthProjection{1}.toWorld({1, 1}) == Point3{1, 1});
static_assert(DepthProjection{}.toWorld({1, 1}, 3) == Point3{1, 8, 3});
static_assert(depthStepsPerPixel == 2 && groundDepth == 254 && depthHole == 0xFF000000 && isHole(depthHole));
static_assert(depthPixel(rgb(0x102030), 4) == 0x04102030 && depthOf(0x04102030) == 4 &&
              colorOf(0x04102030) == rgb(0x102030));

static Image pictureOfScene(const DepthScene& scene) { return Image{DepthRenderer{1}.render(scene, {16, 12})}; }

/// Steps above the position that the art is drawn at.
static int stepsUp(const DepthArt& art, int x, int y) {
    const DepthSheet& sheet = art.sheet();
    return (sheet.ground - depthOf(sheet.pixels.at(x, y))) * sheet.scale;
}

CASE(depthArt) {
    const Image tall{{4, 8}, red};
    CHECK(!DepthArt{} && stepsUp(DepthArt::floor(tall), 0, 0) == 0 &&
          DepthArt::floor(tall).sheet().origin == IntPoint{2, 8});
    CHECK(stepsUp(DepthArt::upright(tall), 0, 2) - stepsUp(DepthArt::upright(tall), 0, 3) == 2);
    CHECK(stepsUp(DepthArt::box(tall, 3), 0, 0) == 6 && stepsUp(DepthArt::box(tall, 3, {}), 0, 1) == 6);
    CHECK(stepsUp(DepthArt::inflated(tall), 2, 4) > stepsUp(DepthArt::inflated(tall, {}, 0), 2, 4));
    const DepthArt frames = DepthArt::floor(tall, {.frameSize = {4, 4}, .origin = IntPoint{1, 1}, .keepAlpha = true});
    CHECK(frames.sheet().frameCount == 2 && frames.sheet().frame(1) == IntRect{0, 4, 4, 4} &&
          frames.sheet().opacity.at(0, 0) == 255);
    CHECK_THROWS(std::invalid_argument, DepthArt::upright(tall, {{3, 3}}));

    const Image paint = loadPng("swatches.png").image;
    const Image heights = loadPng("heights.png").image;
    CHECK(stepsUp(DepthArt::fromHeights(paint, heights), 2, 0) == 4 &&
          stepsUp(DepthArt::fromHeights(paint, heights, {}, 255), 2, 0) == 8);
    CHECK(stepsUp(DepthArt::load("swatches.png", "heights.png"), 2, 0) == 4);
    CHECK(stepsUp(DepthArt::load("swatches.png", "heights.png", {}, 255), 2, 0) == 8);
    const DepthPixel pixel = depthPixel(red, 250);
    CHECK(stepsUp(DepthArt{{&pixel, 1, 1}}, 0, 0) == 4 && stepsUp(DepthArt{{&pixel, 1, 1}, {}, 251}, 0, 0) == 1);
}

CASE(depthScenes) {
    const DepthArt grass = DepthArt::floor(Image{{16, 6}, green});
    const DepthArt post = DepthArt::upright(Image{{2, 4}, red});
    const DepthArt glass = DepthArt::upright(Image{{2, 4}, blue});
    DepthScene scene{
        .tiles = {{.cells = std::vector<DepthTile>(2, {.art = &grass}), .columns = 1, .cellSize = {16, 6}}},
        .sprites = {{.art = &post, .position = {8, 16}}, {.art = &glass, .position = {8, 14}}}};
    Image picture = pictureOfScene(scene);
    CHECK(areaOfColor(picture, red) == IntRect{7, 4, 2, 4} && areaOfColor(picture, blue) == IntRect{7, 3, 2, 1});
    CHECK(areaOfColor(picture, green) == IntRect{0, 0, 16, 12} && pictureOfScene({}) == Image{{16, 12}});
    Stage stage;
    CHECK(stage.picture({.key = "world", .content = DepthContent{&scene}}) == picture);

    DepthRenderer renderer;
    renderer.render(scene, {16, 12});
    renderer.render(scene, {16, 12});
    CHECK(renderer.version() == 1);
    CHECK(areaOfColor(renderer.render(scene, {16, 12}, {2, 1}), red) == IntRect{5, 3, 2, 4} && renderer.version() == 2);

    scene.sprites[1] = {.art = &glass, .position = {8, 18}, .material = {.alpha = 0.4F}};
    CHECK(isAbout(pictureOfScene(scene).at(7, 6), {153, 0, 102}));
    CHECK(pick(scene, {7, 6})->index == 1 && pick(scene, {7, 6}, {.translucent = false})->index == 0 &&
          !pick(scene, {-9, 0}));
    const DepthHit hit = *pick(scene, {0, 7}, {.scroll = {1, 0}});
    CHECK(hit.kind == DepthHit::Kind::Tile && hit.cell == IntPoint{0, 1} && hit.position == Point3{1.5, 15, 0});

    scene.show = DepthBuffer::Depth;
    CHECK(pictureOfScene(scene).at(0, 0) == Rgba8{64, 64, 64});
    CHECK_THROWS(std::invalid_argument, pictureOfScene({.sprites = {{}}}));
}

CASE(depthLightAndFog) {
    const DepthArt ground = DepthArt::floor(Image{{64, 48}, {200, 200, 200}});
    DepthScene scene{.sprites = {{.art = &ground, .position = {8, 60}}}, .lighting = {.ambient = {51, 102, 0}}};
    // The pixel (8, 6) shows the ground at (8.5, 13).
    const auto middle = [&] { return pictureOfScene(scene).at(8, 6); };
    CHECK(isAbout(middle(), {40, 80, 0}));
    scene.lighting = {.ambient = black, .directional = {{.direction = {0, 0, 1}, .intensity = 0.5F}}};
    CHECK(isAbout(middle(), {100, 100, 100}, 2));
    // (1 - (8 / 16)^2)^2 is 0.5625.
    scene.lighting = {.ambient = black, .points = {{.position = {8.5, 13, 8}, .radius = 16, .color = red}}};
    CHECK(isAbout(middle(), {112, 0, 0}, 2));
    scene.lighting = {.enabled = false, .ambient = black};
    CHECK(middle() == Rgba8{200, 200, 200});

    scene.lighting = {};
    scene.sprites[0].material = {.reflectivity = 1};
    scene.reflections.sky = cyan;
    CHECK(isAbout(middle(), cyan));
    scene.sprites[0].material = {.tint = red};
    scene.volumes = {
        {.shape = VolumeShape::Box, .position = {8, 13, 0}, .size = {4, 8, 8}, .color = blue, .density = 9}};
    CHECK(isAbout(middle(), blue) && pictureOfScene(scene).at(0, 6) == Rgba8{200, 0, 0});
}

CASE(depthPainters) {
    double seenTime = 0;
    const DepthPainter fill = [&](const DepthCanvas& canvas) {
        seenTime = canvas.time;
        for (int y = 0; y < canvas.pixels.height; ++y)
            std::ranges::fill(canvas.pixels.row(y), depthPixel(red, groundDepth));
    };
    const auto drawn = [](const DepthArt& art) {
        return pictureOfScene({.sprites = {{.art = &art, .position = {8, 16}}}, .time = 2});
    };
    const DepthArt flat = DepthArt::floor(Image{{4, 2}, blue});
    CHECK(areaOfColor(drawn(DepthArt::procedural({4, 2}, fill)), red) == IntRect{6, 6, 4, 2} && seenTime == 2);
    CHECK(areaOfColor(drawn(flat.painted(fill)), red) == IntRect{6, 6, 4, 2} && flat.sheet().painter == nullptr);

    const WaterRipples calm{.crest = nothing, .trough = nothing};
    CHECK(areaOfColor(drawn(DepthArt::water({4, 2}, blue, calm)), blue) == IntRect{6, 6, 4, 2} &&
          drawn(flat.rippling(calm)) == drawn(flat));
    CHECK(drawn(DepthArt::water({4, 2}, blue)) == drawn(flat.rippling()));
}

}  // namespace released
