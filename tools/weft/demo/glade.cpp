#include "glade.h"

#include "paint.h"

namespace weft::demo {
namespace {

constexpr int ballRadius = 12;
constexpr int pedestalHeight = 17;
constexpr Point pedestal{222, 130};

/// The place `z` above the ground that is seen at `spot`.
Point3 over(Point spot, double z = 0) { return DepthProjection{}.toWorld(spot) + Point3{0, 0, z}; }

}  // namespace

Glade::Glade() : glass_{keep(drawGlass(ballRadius))} {
    still_.push_back({.art = keep(drawGround()), .position = over({0, 0}, -bankHeight), .material = {.thickness = 3}});
    plantForest();
    plantGrass();
    buildRuin();
    fillPond();
    scene_.lighting = {.ambient = rgb(0x6C74B8),
                       .directional = {{.direction = {-1, 0.25, 0.85}, .color = rgb(0xA8D0FF), .intensity = 0.5F}},
                       .wrap = 0.6F,
                       .bands = 6,
                       .dither = 0.35F};
    scene_.occlusion = {.enabled = true, .radius = 5, .strength = 0.7F};
    scene_.reflections.sky = rgb(0x2C3F7A);
    scene_.shadows.reach = 80;
}

void Glade::plantForest() {
    const std::array pines{keep(drawPine(62, 1)), keep(drawPine(76, 2)), keep(drawPine(54, 3))};
    for (int rank = 0; rank < 3; ++rank) {
        const Rgba8 tint = std::array{rgb(0x8088B0), rgb(0xB0B8D8), colors::white}[rank];
        for (int i = -1; i < 13; ++i) {
            const double x = 28 * i + 13 * rank + 14 * scatter(i, rank);
            const double row = 20 + 15 * rank + 9 * scatter(rank, i) + std::pow((x - 160) / 160, 2) * 8 * rank;
            if (rank == 2 && scatter(i, 7) > 0.7) continue;
            still_.push_back({.art = pines[(i + 1 + rank) % 3],
                              .position = over({x, row}),
                              .material = {.tint = tint, .thickness = 8}});
        }
    }
    still_.push_back({.art = keep(drawOak(33, 40)), .position = over({16, 80}), .material = {.thickness = 10}});
    still_.push_back({.art = keep(drawOak(36, 60)), .position = over({292, 88}), .material = {.thickness = 10}});
    const std::array bushes{keep(drawBush(10, 80)), keep(drawBush(14, 90)), keep(drawBush(22, 100))};
    for (int i = 0;
         const Point spot : {Point{52, 68}, {70, 63}, {176, 62}, {196, 64}, {246, 70}, {312, 108}, {4, 116}}) {
        still_.push_back({.art = bushes[++i % 2], .position = over(spot), .material = {.thickness = 6}});
    }
    for (const Point spot : {Point{2, 184}, {34, 198}, {318, 186}, {288, 202}}) {
        still_.push_back(
            {.art = bushes[2], .position = over(spot), .material = {.tint = rgb(0x8890B8), .thickness = 0}});
    }
}

void Glade::plantGrass() {
    const DepthArt* low = keep(drawTufts(4, false));
    const DepthArt* tall = keep(drawTufts(9, false));
    const DepthArt* flowers = keep(drawFlowers());
    for (int i = 0; i < 3200; ++i) {
        const Point spot{gladeSize.width * scatter(i, 1), 62 + 124 * scatter(i, 2)};
        if (fromPond(spot) < 1.04 || wear(spot) > 0.4) continue;
        const auto meadow = [&](Point centre, Point half) {
            return 1 - std::hypot((spot.x - centre.x) / half.x, (spot.y - centre.y) / half.y);
        };
        const double lush =
            std::max({meadow({244, 90}, {46, 15}), meadow({34, 98}, {36, 22}), meadow({150, 184}, {170, 12}),
                      meadow({24, 146}, {36, 22}), meadow({306, 140}, {26, 28})});
        const double chance = scatter(i, 3);
        if (lush < 0 && chance > 0.16) continue;
        if (chance < 0.035) {
            still_.push_back({.art = flowers,
                              .frame = i % 3,
                              .position = over(spot),
                              .material = {.emissive = 0.25F, .thickness = 0}});
        } else if (chance < 0.7) {
            swaying_.push_back({.art = lush > 0.2 * scatter(i, 4) ? tall : low,
                                .frame = i % tuftKinds * swayFrames,
                                .position = over(spot),
                                .material = {.thickness = 0}});
        }
    }
}

void Glade::buildRuin() {
    const auto add = [&](DepthArt art, Point spot) {
        still_.push_back({.art = keep(std::move(art)), .position = over(spot), .material = {.thickness = 6}});
    };
    still_.push_back({.art = keep(drawArch()), .position = over({122, 86}), .material = {.thickness = 3}});
    add(drawColumn(22, true), {76, 87});
    add(drawColumn(38, false), {170, 85});
    add(drawColumn(27, true), {200, 87});
    add(drawBoulder({12, 8}, 1), {185, 89});
    add(drawBoulder({24, 15}, 2), {56, 122});
    add(drawBoulder({13, 9}, 3), {70, 116});
    add(drawBoulder({20, 12}, 4), {272, 117});
    const DepthArt* mushrooms = keep(drawMushrooms());
    for (int i = 0; const Point spot : {Point{36, 124}, {44, 128}, {30, 129}, {290, 118}, {297, 122}, {283, 123}}) {
        still_.push_back({.art = mushrooms,
                          .frame = i % 3,
                          .position = over(spot),
                          .material = {.emissive = 0.85F, .thickness = 0}});
        if (i++ % 3 != 0) continue;
        stillLights_.push_back({.position = over(spot + Point{0, 4}, 8),
                                .radius = 28,
                                .color = rgb(0x40D0FF),
                                .intensity = 0.7F,
                                .castsShadows = false});
    }
}

void Glade::fillPond() {
    still_.push_back({.art = keep(drawPond()),
                      .position = over({0, 0}, -bankHeight),
                      .material = {.emissive = 0.5F, .reflectivity = 0.62F, .thickness = 0}});
    still_.push_back({.art = keep(drawColumn(pedestalHeight, false)), .position = over(pedestal, -bankHeight)});
    const DepthArt* lilies = keep(drawLilies());
    for (int i = 0; const Point spot : {Point{92, 148},
                                        {104, 153},
                                        {84, 155},
                                        {116, 160},
                                        {128, 164},
                                        {100, 161},
                                        {250, 150},
                                        {240, 157},
                                        {258, 143},
                                        {186, 163}}) {
        still_.push_back({.art = lilies,
                          .frame = i++ % 3,
                          .position = over(spot, -bankHeight),
                          .bias = -1,
                          .material = {.emissive = 0.15F, .thickness = 0}});
    }
    const DepthArt* reeds = keep(drawTufts(17, true));
    for (int i = 0; const Point spot : {Point{62, 136},
                                        {68, 140},
                                        {58, 144},
                                        {74, 133},
                                        {66, 150},
                                        {272, 134},
                                        {278, 139},
                                        {266, 128},
                                        {274, 148},
                                        {210, 173},
                                        {220, 171},
                                        {228, 174}}) {
        swaying_.push_back({.art = reeds,
                            .frame = i++ % tuftKinds * swayFrames,
                            .position = over(spot, -bankHeight),
                            .material = {.thickness = 0}});
    }
}

void Glade::addTraveller(double seconds) {
    // Slower in angle along the ellipse's flat sides, so that the pace stays nearly even.
    const double laps = seconds / period;
    const double turns = laps + 0.052 * std::sin(2 * turn * laps);
    const Point path = onPath(turns);
    const Point feet{std::round(path.x), std::round(path.y)};
    const bool left = std::sin(turn * turns) < 0;
    const int step = static_cast<int>(static_cast<std::int64_t>(std::floor(seconds * 6)) & 3);
    scene_.sprites.push_back(
        {.art = walker_, .frame = step, .position = over(feet), .flipX = left, .material = {.emissive = 0.3F}});

    const Point hook = feet + Point{left ? -14 : 14, 0};
    const int hung = 16 + step % 2;
    scene_.sprites.push_back({.art = lantern_,
                              .position = over(hook, hung),
                              .bias = -2,
                              .flipX = left,
                              .material = {.emissive = 1, .thickness = 0}});
    const auto flicker = static_cast<float>(hills(std::fmod(seconds, 1000) * 7, 0, 1));
    scene_.lighting.points.push_back({.position = over(hook + Point{0, 3}, 22),
                                      .radius = 80 + 4 * flicker,
                                      .color = rgb(0xFF9A38),
                                      .intensity = 2.3F});
    scene_.volumes.push_back({.position = over(hook, hung + 3),
                              .size = {22, 20, 20},
                              .color = rgb(0xFFC060),
                              .density = 0.014F,
                              .emissive = 1});
}

void Glade::addGlassBall(double seconds) {
    const double bottom = pedestalHeight - bankHeight - 2;
    const Point3 centre = over(pedestal, bottom + ballRadius);
    // Height and ground both add to a ball's length on screen, so it is a little flattened to look round.
    const double across = 2 * ballRadius / std::hypot(1, 0.5);
    scene_.volumes.push_back({.position = centre,
                              .size = {2 * ballRadius, across, across},
                              .color = rgb(0x48C0E0),
                              .density = 0.026F,
                              .emissive = 1});
    scene_.sprites.push_back({.art = glass_, .position = over(pedestal, bottom), .material = {.emissive = 1}});
    scene_.sprites.push_back({.art = star_,
                              .position = centre + Point3{0, 0, 1.4 * std::sin(seconds * turn / 4) - 4},
                              .bias = -2,
                              .material = {.emissive = 1, .thickness = 0}});
    scene_.lighting.points.push_back({.position = centre + Point3{0, 14, 0},
                                      .radius = 58,
                                      .color = rgb(0x50E0FF),
                                      .intensity = 1.1F,
                                      .castsShadows = false});
}

void Glade::addMist(double seconds) {
    for (int i = 0; const Point spot : {Point{60, 70}, {250, 72}, {170, 58}, {250, 140}, {70, 168}}) {
        const double drift = 26 * std::sin(turn * seconds / period + 1.7 * i);
        scene_.volumes.push_back({.shape = VolumeShape::Art,
                                  .position = over(spot + Point{drift, 0}, spot.y > 100 ? -bankHeight : 0),
                                  .front = mists_[i++ % 2],
                                  .color = rgb(0xA8BCE8),
                                  .density = 0.011F,
                                  .emissive = 0.45F});
    }
}

void Glade::addFireflies(double seconds) {
    const double angle = turn * seconds / period;
    for (int i = 0; i < 26; ++i) {
        const double phase = turn * scatter(i, 11);
        const Point spot{gladeSize.width * scatter(i, 12) + 14 * std::sin(2 * angle + phase),
                         70 + 110 * scatter(i, 13) + 5 * std::cos(3 * angle + phase)};
        const auto glow = static_cast<float>(std::clamp(0.5 + 1.2 * std::sin(7 * angle + 5 * phase), 0.0, 1.0));
        scene_.sprites.push_back({.art = firefly_,
                                  .position = over(spot, 14 + 4 * std::sin(5 * angle + phase)),
                                  .material = {.alpha = glow, .additive = true, .emissive = 1}});
    }
}

DepthScene& Glade::at(double seconds) {
    scene_.time = seconds;
    scene_.sprites = still_;
    scene_.lighting.points = stillLights_;
    scene_.volumes.clear();
    for (DepthSprite tuft : swaying_) {
        const double gust = std::sin(turn * seconds / 3 - tuft.position.x / 22 + tuft.position.y / 40);
        tuft.frame += static_cast<int>(std::lround(1 + gust));
        scene_.sprites.push_back(tuft);
    }
    addTraveller(seconds);
    addGlassBall(seconds);
    addMist(seconds);
    addFireflies(seconds);
    return scene_;
}

}  // namespace weft::demo
