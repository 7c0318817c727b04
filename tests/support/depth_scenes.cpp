#include "support/depth_scenes.h"

#include <random>

namespace weft::test {
namespace {

class Dice {
public:
    explicit Dice(unsigned seed) : engine_{seed} {}

    int below(int count) { return static_cast<int>(engine_() % count); }
    bool oneIn(int count) { return below(count) == 0; }
    float from(float least, float most) { return std::lerp(least, most, below(1 << 20) / float{1 << 20}); }
    Rgba8 color() { return rgb(engine_() | 0x303030); }
    Point3 place(PixelSize size, float highest) {
        return {from(-8, size.width + 8), from(-16, 2 * size.height + 32), from(0, highest)};
    }

    /// Speckled. With an `edge`, an ellipse in each frame whose alpha rises that steeply from its rim.
    Image picture(PixelSize frame, int frames, float edge = 0) {
        Image image{{frame.width * frames, frame.height}};
        const Rgba8 base = color();
        for (int y = 0; y < image.height(); ++y) {
            for (int x = 0; x < image.width(); ++x) {
                const Vec2 out{(2 * (x % frame.width) + 1.0) / frame.width - 1, (2 * y + 1.0) / frame.height - 1};
                const float alpha = edge == 0 ? 1 : std::clamp((1 - out.length()) * edge, 0.0F, 1.0F);
                const auto grey = static_cast<std::uint8_t>(192 + below(64));
                image.at(x, y) = modulate(base, {grey, grey, grey, static_cast<std::uint8_t>(255 * alpha)});
            }
        }
        return image;
    }

private:
    std::mt19937 engine_;
};

const DepthArt* keep(std::deque<DepthArt>& store, DepthArt art) { return &store.emplace_back(std::move(art)); }

DepthTiles terrain(PixelSize size, Dice& dice, std::deque<DepthArt>& store) {
    const DepthArt* ground = keep(store, DepthArt::floor(dice.picture({16, 16}, 4), {.frameSize = {16, 16}}));
    const DepthArt* block = keep(store, DepthArt::box(dice.picture({16, 26}, 1), 10));
    const DepthArt* water = keep(store, DepthArt::water({16, 16}, rgb(0x204878)));
    const IntPoint count{size.width / 16 + 9, size.height / 16 + 9};
    std::vector<DepthTile> cells;
    for (int y = 0; y < count.y; ++y) {
        for (int x = 0; x < count.x; ++x) {
            if (std::sin(x * 0.31) * std::sin(y * 0.27) > 0.5) {
                cells.push_back({.art = water, .material = {.reflectivity = 0.6F}});
            } else if (dice.oneIn(24)) {
                cells.push_back({.art = block, .elevation = dice.below(3), .material = {.thickness = 16}});
            } else {
                cells.push_back({.art = ground, .frame = dice.below(4), .flipX = dice.oneIn(2)});
            }
        }
    }
    return {.cells = std::move(cells), .columns = count.x, .position = {-64, -128}};
}

void addSprites(DepthScene& scene, const DepthCrowd& crowd, Dice& dice, std::deque<DepthArt>& store) {
    const std::vector<const DepthArt*> solids{
        keep(store, DepthArt::upright(dice.picture({9, 12}, 2, 99), {.frameSize = {9, 12}})),
        keep(store, DepthArt::inflated(dice.picture({16, 16}, 2, 99), {.frameSize = {16, 16}})),
        keep(store, DepthArt::inflated(dice.picture({19, 24}, 2, 99), {.frameSize = {19, 24}, .origin = {{7, 22}}})),
        keep(store, DepthArt::box(dice.picture({12, 14}, 2, 99), 8, {.frameSize = {12, 14}}))};
    const std::vector<const DepthArt*> sheets{
        keep(store, DepthArt::upright(dice.picture({24, 32}, 2), {.frameSize = {24, 32}})),
        keep(store, DepthArt::inflated(dice.picture({32, 32}, 2, 2), {.frameSize = {32, 32}, .keepAlpha = true}))};
    for (int i = 0; i < crowd.sprites + crowd.translucent; ++i) {
        const bool solid = i < crowd.sprites;
        scene.sprites.push_back({.art = solid ? solids[dice.below(4)] : sheets[dice.below(2)],
                                 .frame = dice.below(2),
                                 .position = dice.place(crowd.size, solid ? 2 : 24),
                                 .bias = dice.below(7) - 3,
                                 .flipX = dice.oneIn(2),
                                 .material = {.tint = dice.oneIn(4) ? dice.color() : colors::white,
                                              .alpha = solid ? 1 : dice.from(0.2F, 0.8F),
                                              .additive = !solid && dice.oneIn(4),
                                              .emissive = dice.oneIn(8) ? dice.from(0, 1) : 0,
                                              .thickness = dice.below(8)}});
    }
}

void addVolumes(DepthScene& scene, const DepthCrowd& crowd, Dice& dice, std::deque<DepthArt>& store) {
    const float across = crowd.size.width / 4.0F;
    const Image blob = dice.picture({crowd.size.width / 4, crowd.size.height / 4}, 1, 99);
    const DepthArt* front = keep(store, DepthArt::inflated(blob));
    const DepthArt* back = keep(store, DepthArt::upright(blob));
    for (int i = 0; i < crowd.volumes; ++i) {
        const auto shape = static_cast<VolumeShape>(i % 3);
        scene.volumes.push_back(
            {.shape = shape,
             .position = dice.place(crowd.size, 12),
             .size = {dice.from(across, 2 * across), dice.from(across, 2 * across), dice.from(16, 48)},
             .front = shape == VolumeShape::Art ? front : nullptr,
             .back = i % 6 == 2 ? back : nullptr,
             .color = dice.color(),
             .density = dice.from(0.004F, 0.02F),
             .emissive = dice.oneIn(3) ? 0.5F : 0});
    }
}

}  // namespace

RandomDepthScene::RandomDepthScene(const DepthCrowd& crowd) {
    Dice dice{crowd.seed};
    scene.tiles.push_back(terrain(crowd.size, dice, art_));
    addSprites(scene, crowd, dice, art_);
    addVolumes(scene, crowd, dice, art_);
    scene.lighting.ambient = rgb(0x505868);
    scene.lighting.directional.push_back(
        {.direction = {dice.from(-1, 1), dice.from(-1, 1), dice.from(0.4F, 0.9F)}, .intensity = 0.5F});
    for (int i = 0; i < crowd.lights; ++i) {
        scene.lighting.points.push_back({.position = dice.place(crowd.size, 16) + Point3{0, 0, 12},
                                         .radius = dice.from(48, 96),
                                         .color = dice.color()});
    }
    scene.occlusion.enabled = true;
    start_ = scene;
}

void RandomDepthScene::moveTo(int frame) {
    scene.time = frame / 60.0;
    const auto swing = [&](auto& items, const auto& starts) {
        for (int i = 0; i < std::ssize(items); ++i) {
            const int step = std::abs((frame + i) % 32 - 16) - 8;
            items[i].position = starts[i].position + Point3{step, i % 3 * step};
        }
    };
    swing(scene.sprites, start_.sprites);
    swing(scene.volumes, start_.volumes);
    swing(scene.lighting.points, start_.lighting.points);
}

}  // namespace weft::test
