#include "scene.h"

namespace wick {
namespace {

using enum ScreenSpaceEffectKind;

constexpr Rect screen{0, 0, viewWidth, viewHeight};

/// From 0 to 1 in the two seconds after the lighthouse is lit.
double nightfall(const World& world) {
    return world.finishedAt ? std::min((world.ticks - *world.finishedAt) / (2.0 * ticksPerSecond), 1.0) : 0;
}

void append(std::vector<Sprite>& sprites, const std::vector<Actor>& actors) {
    for (const Actor& actor : actors) sprites.push_back(actor.sprite);
}

DrawLayer spriteLayer(const World& world, Key key, int z, const std::vector<Sprite>& sprites) {
    return world.camera.place({.key = key, .z = z, .content = SpriteContent{sprites}});
}

}  // namespace

void Scene::describe(FrameDrawState& frame, const World& world) {
    game_->level.addLayers(frame, world.camera, {.tick = world.ticks});
    addActors(frame, world);
    addLights(frame, world);
    addWater(frame, world);
    if (world.finishedAt) addNight(frame, world);
}

void Scene::addActors(FrameDrawState& frame, const World& world) {
    buildings_.assign(1, world.lighthouse.sprite);
    frame.layers.push_back(spriteLayer(world, "buildings", game_->level.zAbove("Scenery"), buildings_));

    actors_.clear();
    append(actors_, world.mushrooms);
    append(actors_, world.beetles);
    append(actors_, world.specks);
    actors_.push_back(world.hero.sprite);
    frame.layers.push_back(spriteLayer(world, "actors", game_->level.zAbove("Ground") + 1, actors_));
}

void Scene::addLights(FrameDrawState& frame, const World& world) {
    lights_.clear();
    append(lights_, world.lanterns);
    append(lights_, world.fireflies);

    // At the end, the fireflies that were caught spiral out round the lamp.
    for (int i = 0; world.finishedAt && i < world.caught; ++i) {
        const double angle = world.ticks / 70.0 + i * 2.4;
        const double reach = (26 + 9 * std::sqrt(i)) * nightfall(world);
        const Point offset{reach * std::cos(angle), reach * 0.5 * std::sin(angle) + i};
        Sprite& firefly = lights_.emplace_back(
            Sprite{.key = {"freed", i}, .position = middle(world.lighthouse.part("lamp")) + offset, .origin = {6, 6}});
        game_->firefly.apply(firefly, static_cast<int>((world.ticks / 4 + i) % std::ssize(game_->firefly.frames())));
    }

    DrawLayer layer = spriteLayer(world, "lights", game_->level.zAbove("Ground"), lights_);
    if (game_->enabled(glowOption)) {
        // The threshold picks out the flames and leaves the posts.
        layer.effects = {{.kind = Glow,
                          .fill = rgb(0xFFB040),
                          .fillIntensity = 4,
                          .radius = 12,
                          .threshold = 190,
                          .intensity = 255}};
    }
    frame.layers.push_back(std::move(layer));
}

void Scene::addWater(FrameDrawState& frame, const World& world) const {
    const Point scroll = shownScroll(world);
    DrawLayer layer{.key = "water", .z = game_->level.zAbove("Ground") + 2};
    for (const MapObject& pool : game_->level.layer("Water").objects) {
        const Rect box = pool.box().moved(-scroll);
        // Crests rise a little above the surface.
        const Rect area = Rect::fromEdges(box.x, box.y - 2, box.right(), screen.bottom());
        if (!area.overlaps(screen)) continue;
        const ScreenSpaceEffect water{.kind = Custom,
                                      .customShader = game_->water,
                                      .edge = Edge::Stretch,
                                      .scope = EffectScope::Below,
                                      .view = {viewWidth, viewHeight},
                                      .shore = Vec2{box.position()},
                                      .seconds = static_cast<float>(world.ticks) / ticksPerSecond};
        layer.regions.push_back({.shape = ShapePoints::rectangle(area), .effects = {water}});
    }
    frame.layers.push_back(std::move(layer));
}

void Scene::addNight(FrameDrawState& frame, const World& world) const {
    const auto darkness = static_cast<float>(nightfall(world));
    // The sun sets, and the sky goes down with it and uncovers the stars.
    const auto sky = std::ranges::find(frame.layers, game_->level.zOf("Sky"), &DrawLayer::z);
    if (sky != frame.layers.end()) sky->scroll.y -= 64 * darkness;

    const int z = game_->level.zAbove("Forest");
    frame.layers.push_back({.key = "night",
                            .z = z,
                            .alpha = darkness,
                            .blend = BlendMode::Multiply,
                            .effects = {{.kind = ColorFill, .scope = EffectScope::Below, .fill = rgb(0x7888D0)}}});

    // Two beams sweep the sky, each three wedges deep so that it is brightest along its middle.
    const Point lamp = middle(world.lighthouse.part("lamp")) - shownScroll(world);
    const Point reach{viewWidth, 60 * std::sin((world.ticks - *world.finishedAt) / 90.0)};
    DrawLayer beams{.key = "beams", .z = z + 1};
    const Effect light{.kind = ColorFill, .scope = EffectScope::Below, .fill = rgb(0xFFC050)};
    for (const int size : {1, 2, 3}) {
        const Point spread{0, 14 * size};
        for (const ShapePoints& shape : {ShapePoints::triangle(lamp, lamp + reach - spread, lamp + reach + spread),
                                         ShapePoints::triangle(lamp, lamp - reach - spread, lamp - reach + spread),
                                         ShapePoints::circle(lamp, static_cast<float>(8 + 7 * size))}) {
            beams.regions.push_back(
                {.shape = shape, .effects = {light}, .alpha = 0.13F * darkness, .blend = BlendMode::Add});
        }
    }
    frame.layers.push_back(std::move(beams));
}

void Scene::addIris(FrameDrawState& frame, const World& world) const {
    const int age = world.ticks - world.startedAt;
    const float radius = 14 + 0.25F * static_cast<float>(std::pow(age, 2));
    if (radius > viewWidth) return;
    const Point center = middle(world.hero.body()) - shownScroll(world);
    frame.regions.push_back({.shape = ShapePoints::circle(center, radius).inverted(),
                             .effects = {{.kind = ColorFill, .fill = rgb(0x1A1226)}}});
}

Point Scene::shownScroll(const World& world) const {
    return world.lastScroll + (world.camera.scroll() - world.lastScroll) * game_->engine.renderer().tickAlpha();
}

}  // namespace wick
