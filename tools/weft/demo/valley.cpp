#include "valley.h"

#include <weft/graphics_device.h>

#include "assets.h"
#include "page.h"
#include "paint.h"

namespace weft::demo {
namespace {

constexpr double trailStart = 150;
constexpr double trailEnd = 912;
/// Above the water. Higher ones are off the top of the screen.
constexpr double highestLedge = 84;
constexpr int restTicks = 150;
constexpr int runTicks = 600;

/// How far along its trail the fox is, from 0 to 1. It rests at each end.
double progress(int tick) {
    const int leg = tick / (restTicks + runTicks);
    const double run = std::max(0, tick % (restTicks + runTicks) - restTicks) / double{runTicks};
    return leg % 2 == 0 ? run : 1 - run;
}

double foxAt(int tick) { return std::lerp(trailStart, trailEnd, progress(std::max(0, tick))); }

}  // namespace

Sprite posed(const SpriteSheet& sheet, std::string_view tag, int tick, Point feet) {
    const AnimationTag& frames = *sheet.findTag(tag);
    const int step = tick / std::max(1, sheet.frames()[frames.first].milliseconds * ticksPerSecond / 1000);
    Sprite sprite{.position = feet, .origin = {sheet.frameSize().width / 2, sheet.frameSize().height}};
    sheet.apply(sprite, frames.first + step % (frames.last - frames.first + 1));
    return sprite;
}

Valley::Valley(Renderer& renderer)
    : map_{loadMap(renderer, "level.tmx", {.files = assets()})},
      fox_{assetSheet(renderer, "fox.aseprite")},
      beetle_{assetSheet(renderer, "beetle.aseprite")},
      firefly_{assetSheet(renderer, "firefly.aseprite")},
      lantern_{assetSheet(renderer, "lantern.aseprite")},
      water_{renderer.device().registerPostProcessStage("examples/platformer/water.frag.hlsl")},
      camera_{{.viewport = viewport, .bounds = map_.bounds()}} {
    findLedges(trailStart - 32, trailEnd + 16);
}

void Valley::findLedges(double from, double to) {
    const double waterLevel = map_.layer("Water").objects.front().position.y;
    const int size = map_.data().tilesets.front().tileSize.width;
    for (int x = static_cast<int>(from) / size * size; x < to; x += size) {
        // The top of the lowest stack of tiles that stands clear of the water.
        std::optional<double> top;
        double bottom = -1;
        for (const PlacedCell& cell : map_.cellsIn("Ground", {x + 1.0, waterLevel - highestLedge, 1, highestLedge})) {
            if (cell.box.y != bottom) top = cell.box.y;
            bottom = cell.box.bottom();
        }
        if (!top) continue;
        const bool joins = !ledges_.empty() && ledges_.back().right == x && ledges_.back().y == *top;
        if (!joins) ledges_.push_back({static_cast<double>(x), 0, *top});
        ledges_.back().right = x + size;
    }
    // Leave room to take off and to land: more where the ledge ends at a wall.
    double lastRight = 0;
    for (std::size_t i = 0; i < ledges_.size(); ++i) {
        Ledge& ledge = ledges_[i];
        const bool wallBefore = i > 0 && lastRight == ledge.left && ledges_[i - 1].y < ledge.y;
        const bool wallAfter =
            i + 1 < ledges_.size() && ledges_[i + 1].left == ledge.right && ledges_[i + 1].y < ledge.y;
        const double middle = (ledge.left + ledge.right) / 2;
        lastRight = ledge.right;
        ledge.left = std::min(middle, ledge.left + (wallBefore ? 26 : 6));
        ledge.right = std::max(middle, ledge.right - (wallAfter ? 26 : 6));
    }
}

std::pair<double, bool> Valley::trailAt(double x) const {
    const auto next = std::ranges::lower_bound(ledges_, x, {}, &Ledge::right);
    if (next == ledges_.end()) return {ledges_.back().y, true};
    if (next == ledges_.begin() || x >= next->left) return {next->y, true};
    const Ledge& last = next[-1];
    const double gap = next->left - last.right;
    const double along = (x - last.right) / gap;
    const double lift = 0.25 * gap + 0.45 * std::abs(next->y - last.y);
    return {std::lerp(last.y, next->y, along) - 4 * lift * along * (1 - along), false};
}

Sprite Valley::foxSprite(int tick) const {
    const double x = foxAt(tick);
    const double next = foxAt(tick + 1);
    const auto [y, grounded] = trailAt(x);
    const std::string_view tag = next == x ? "idle" : grounded ? "run" : trailAt(next).first < y ? "jump" : "fall";
    Sprite fox = posed(fox_, tag, tick, {x, y});
    fox.key = "fox";
    fox.flipX = tick / (restTicks + runTicks) % 2 == 1;
    return fox;
}

void Valley::addThings(std::vector<Sprite>& figures, std::vector<Sprite>& lights, int tick) const {
    for (const MapObject& thing : map_.layer("Things").objects) {
        const double phase = tick / 70.0 + thing.id;
        if (thing.type == "beetle") {
            figures.push_back(posed(beetle_, "walk", tick, thing.position + Point{16 * std::sin(phase), 0}));
            figures.back().key = thing.id;
            figures.back().flipX = std::cos(phase) < 0;
        } else if (thing.type == "lantern") {
            lights.push_back(posed(lantern_, "lit", tick, thing.position));
        } else if (thing.type == "firefly") {
            const Point wander{7 * std::cos(phase), 4 * std::sin(2.3 * phase) - 6};
            lights.push_back(posed(firefly_, "fly", tick + 7 * thing.id, thing.position + wander));
            lights.back().key = thing.id;
        }
    }
}

void Valley::addWater(FrameDrawState& frame, int tick) const {
    DrawLayer layer{.key = "water", .z = map_.zAbove("Ground") + 3};
    for (const MapObject& pool : map_.layer("Water").objects) {
        const Rect box = pool.box().moved(-camera_.scroll());
        if (!box.overlaps(screen)) continue;
        Effect ripples{.kind = ScreenSpaceEffectKind::Custom,
                       .customShader = water_,
                       .edge = Edge::Stretch,
                       .scope = EffectScope::Below};
        ripples.arguments.set("view", viewport.size());
        ripples.arguments.set("shore", box.position());
        ripples.arguments.set("seconds", tick / double{ticksPerSecond});
        const Rect withCrests = Rect::fromEdges(box.x, box.y - 2, box.right(), screen.bottom());
        layer.regions.push_back({.shape = ShapePoints::rectangle(withCrests), .effects = {ripples}});
    }
    frame.layers.push_back(std::move(layer));
}

void Valley::addLayers(FrameDrawState& frame, int tick, std::span<const Effect> onFigures) {
    // The mean of where the fox will be and has been: a camera that eases, and needs no memory.
    double x = 0;
    constexpr int spread = 40;
    for (int offset = -spread; offset < spread; ++offset) x += foxAt(tick + offset + 12) / (2 * spread);
    camera_.centerOn({x, map_.data().parallaxOrigin.y});
    map_.addLayers(frame, camera_, {.tick = tick});

    const int z = map_.zAbove("Ground");
    std::vector<Sprite>& figures = frame.addSprites(
        camera_.place({.key = "figures", .z = z + 1, .effects = {onFigures.begin(), onFigures.end()}}));
    const Effect glow = effects::glow({.color = rgb(0xFFB040), .radius = 12, .threshold = 0.745, .intensity = 4});
    std::vector<Sprite>& lights = frame.addSprites(camera_.place({.key = "lights", .z = z + 2, .effects = {glow}}));
    addThings(figures, lights, tick);
    figures.push_back(foxSprite(tick));
    addWater(frame, tick);
}

void Valley::addNight(FrameDrawState& frame) const {
    frame.layers.push_back({.key = "night",
                            .z = map_.zAbove("Ground"),
                            .blend = BlendMode::Multiply,
                            .effects = {effects::colorFill({.color = rgb(0x7088E0), .scope = EffectScope::Below})}});
}

}  // namespace weft::demo
