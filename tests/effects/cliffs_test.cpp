// What keeps an effect's cost in step with its pixels: that the picture is right, and that the work is bounded.
#include <weft/effects.h>

#include <numbers>
#include <random>

#include "backends/factory.h"
#include "device/piece_cache.h"
#include "effect_test.h"
#include "effects/records.h"
#include "support/heap.h"
#include "support/recording_backend.h"

namespace weft::test {

using namespace detail;

namespace {

std::vector<Rgba8> randomPalette(int count, unsigned seed, std::uint32_t bits = 0xffffff) {
    std::mt19937 random{seed};
    std::vector<Rgba8> palette(count);
    for (Rgba8& color : palette) color = rgb(random() & bits);
    return palette;
}

ShapePoints flower(Point center, double radius, int corners, double spikes = 0) {
    ShapePoints shape;
    for (int i = 0; i < corners; ++i) {
        const double angle = 2 * std::numbers::pi * i / corners;
        const double reach = radius * (0.8 + 0.2 * std::cos(5 * angle) - spikes * (i % 2));
        shape.points.push_back(center + Point{std::cos(angle), std::sin(angle)} * reach);
    }
    return shape;
}

Image cutOutArt(PixelSize size) {
    Image art = testArt(size);
    for (Rgba8& pixel : art.pixels()) pixel.a = pixel.a == 255 ? 255 : 0;
    return art;
}

using Cliffs = EffectTest;
WEFT_ON_EACH_BACKEND(Cliffs);

TEST_P(Cliffs, APaintedEffectIsWhatItsShadersDraw) {
    const std::pair<Effect, Tolerance> cases[]{{effects::colorFill({.color = {200, 90, 20}}), exact},
                                               {effects::colorFill({.color = {200, 90, 20, 131}}), {1}},
                                               {effects::colorFill({.color = {200, 90, 20}, .intensity = 1.7}), {1}},
                                               {effects::outline({.color = {10, 200, 90}}), {1}},
                                               {effects::outline({.color = {10, 200, 90, 180}, .radius = 7.3}), {1}},
                                               {effects::glow({.radius = 0.4}), {1}},
                                               {effects::glow({.radius = 6, .intensity = 2}), {1}},
                                               {effects::glow({.radius = 11}), {1}},
                                               {effects::glow({.radius = 20}), {1}},
                                               {effects::glow({.radius = 32, .intensity = 3}), {1}}};
    for (const AtlasId art : {upload(testArt({21, 17})), upload(cutOutArt({21, 17}))}) {
        for (int way = 0; const auto& [one, tolerance] : cases) {
            for (const Rgba8 tint : {colors::white, Rgba8{90, 255, 170, 200}}) {
                ++way;
                Sprite sprite{.position = {20, 14},
                              .atlas = art,
                              .source = {1, 2, 19, 14},
                              .tint = tint,
                              .flipX = way % 3 == 0,
                              .turn = static_cast<QuarterTurn>(way / 2 % 4),
                              .effects = {one}};
                if (way % 5 == 0) sprite.transform = Transform::rotation(20);
                const std::uint64_t before = renderer.renderStats().effectPasses;
                const Image painted = render(frameOf({sprite}), 2);
                EXPECT_EQ(renderer.renderStats().effectPasses, before);
                // A second effect that changes nothing sends it through the shaders.
                sprite.effects.push_back({});
                EXPECT_TRUE(samePicture(painted, render(frameOf({sprite}), 2), tolerance)) << way;
                EXPECT_GT(renderer.renderStats().effectPasses, before);
            }
        }
    }
}

TEST_P(Cliffs, FillsAndOutlinesOfCutOutsFoldIntoTheDrawInTheirOrder) {
    const Effect flash = effects::colorFill({.color = {250, 240, 9}}),
                 blush = effects::colorFill({.color = {250, 9, 9, 77}});
    const Effect rim = effects::outline({.color = {10, 200, 90, 180}, .radius = 2});
    const std::vector<Effect> chains[]{{rim}, {}, {flash, rim}, {rim, flash}, {flash}, {blush, rim}};
    const AtlasId art = upload(cutOutArt({14, 12}));
    std::vector<Sprite> sprites;
    sprites.reserve(30);
    for (int i = 0; i < 30; ++i) {
        sprites.push_back({.position = {i * 17 % 80 - 15, i * 11 % 61 - 13},
                           .z = static_cast<float>(i % 4),
                           .atlas = art,
                           .alpha = i % 5 == 0 ? 0.5F : 1,
                           .blend = i % 7 == 0 ? BlendMode::Add : BlendMode::Normal,
                           .effects = chains[i % 6]});
    }
    const Image folded = render(frameOf(sprites), 2);
    EXPECT_EQ(renderer.renderStats().effectPasses, 0);
    for (Sprite& sprite : sprites) sprite.regions.push_back({});
    EXPECT_TRUE(samePicture(folded, render(frameOf(sprites), 2)));
    EXPECT_GT(renderer.renderStats().effectPasses, 0);
}

TEST_P(Cliffs, AKeptResultFollowsItsArtAndSurvivesLoss) {
    const std::array<std::uint8_t, 6> indices{0, 1, 2, 1, 1, 9};
    for (const Effect& one : {effects::colorFill(), effects::outline(), effects::glow(), effects::bloom()}) {
        const PaletteId palette = renderer.uploadPalette(std::array{red, green, blue});
        const AtlasId art = renderer.uploadAtlas(indices.data(), 3, 2, TransparentIndices::Zero).atlasId;
        const Sprite sprite{.position = {20, 20}, .atlas = art, .palette = palette, .effects = {one}};
        const std::function<void()> changes[]{
            [] {}, [&] { renderer.updatePalette(palette, std::array{Rgba8{255, 255, 0, 99}}, 1); },
            [&] { renderer.updateAtlas(art, {0, 0, 1, 1}, &indices[2]); }, [&] { device.simulateDeviceLoss(); }};
        for (const auto& change : changes) {
            change();
            Sprite plain = sprite;
            plain.effects = {};
            FrameDrawState bare = frameOf({plain}), frame = frameOf({sprite});
            bare.background = frame.background = colors::transparent;
            const Image expected = modelled(render(bare), {one}, {.paints = false});
            for (int again = 0; again < 2; ++again) EXPECT_TRUE(samePicture(render(frame), expected, effect));
        }
    }
}

TEST_P(Cliffs, ACostlyEffectRunsOnlyForTheSpritesThatChanged) {
    const AtlasId art = upload(testArt({8, 8}));
    std::vector<Sprite> sprites;
    sprites.reserve(40);
    for (int i = 0; i < 40; ++i)
        sprites.push_back({.position = {i, i}, .atlas = art, .effects = {effects::ripple({.phase = i / 50.0})}});
    const auto pixelsShaded = [&] {
        const std::uint64_t before = renderer.renderStats().effectPixels;
        for (Sprite& sprite : sprites) sprite.position.x += 1;
        render(frameOf(sprites));
        return renderer.renderStats().effectPixels - before;
    };
    const std::uint64_t all = pixelsShaded();
    EXPECT_EQ(pixelsShaded(), 0);
    sprites[7].effects[0].phase = 0.99F;
    EXPECT_EQ(pixelsShaded(), all / 40);

    // The passes of a frame that is refused never run, so what they would have made is not there to be found.
    sprites[7].effects[0].phase = 0.93F;
    FrameDrawState refused = frameOf(sprites);
    refused.layers.push_back(spriteLayer({{.position = {NAN, 0}, .atlas = art}}, 9));
    WEFT_EXPECT_REFUSED(render(refused), "finite");
    const Image after = render(frameOf(sprites));
    device.simulateDeviceLoss();
    EXPECT_TRUE(samePicture(after, render(frameOf(sprites))));
}

TEST_P(Cliffs, AWideOutlineFollowsItsFormula) {
    renderer.viewport({150, 80});
    std::vector<Sprite> sprites;
    for (const Point at : {Point{-3, 30}, {120, 58}, {60, -2}})
        sprites.push_back({.position = at, .atlas = upload(testArt({9, 8}))});
    FrameDrawState frame = frameOf(sprites);
    frame.background = {40, 50, 60, 200};
    const Image under = render(frame);
    for (const double radius : {1.5, 5.0, 16.0}) {
        frame.postEffects = {effects::outline({.color = red, .radius = radius})};
        const Image expected = modelled(under, {frame.postEffects[0]}, {.backdrop = frame.background});
        EXPECT_TRUE(samePicture(render(frame), expected, effect)) << radius;
    }
}

TEST_P(Cliffs, ALongPaletteGivesTheNearestColourAndTheFirstOfATie) {
    renderer.viewport({128, 64});
    const Image source{{128, 64}, randomPalette(128 * 64, 9)};
    FrameDrawState frame{.layers = {{.key = "noise", .content = ImageContent{.atlas = upload(source)}}}};
    // Few bits make ties, and dark colours leave most of the cube far from them all.
    for (const std::uint32_t bits : {0xffffffU, 0xe0e0c0U, 0x3f1f3fU}) {
        const std::vector<Rgba8> palette = randomPalette(256, 1, bits);
        Image expected = source;
        for (Rgba8& pixel : expected.pixels()) {
            pixel = std::ranges::min(palette, {}, [&](Rgba8 c) {
                return (c.r - pixel.r) * (c.r - pixel.r) + (c.g - pixel.g) * (c.g - pixel.g) +
                       (c.b - pixel.b) * (c.b - pixel.b);
            });
        }
        frame.postEffects = {effects::paletteQuantize({.palette = palette})};
        EXPECT_TRUE(samePicture(render(frame), expected)) << bits;

        // A small region is searched without a grid.
        for (const double dither : {1.0, 60.0}) {
            frame.postEffects = {effects::paletteQuantize({.palette = palette, .dither = dither})};
            const Image whole = render(frame);
            FrameDrawState corner{
                .layers = frame.layers,
                .regions = {{.shape = ShapePoints::rectangle({0, 0, 48, 48}), .effects = frame.postEffects}}};
            EXPECT_TRUE(
                samePicture(render(corner).view().cropped({0, 0, 48, 48}), whole.view().cropped({0, 0, 48, 48})));
        }
    }
}

TEST_P(Cliffs, AShapeOfManyCornersCoversWhatItContains) {
    renderer.viewport({120, 70});
    const ShapePoints smooth = flower({61.3, 33.1}, 45, 150), spiky = flower({50.2, 40.7}, 60, 60, 0.5);
    ShapePoints shrunk = smooth, grown = spiky, knotted;
    shrunk.radius = -6.3F;
    grown.radius = 2.2F;
    for (int i = 0; i < 41; ++i) knotted.points.push_back(smooth.points[i * 59 % 150]);
    const ShapePoints shapes[]{
        smooth,
        spiky.inverted(),
        shrunk,
        grown,
        knotted,
        smooth.stroked(3.3F),
        smooth.transformed(Transform::rotation(31).then(Transform::scale(1.3, -0.7)).about({60, 35})),
        spiky.transformed(Transform::perspective(0.002, 0.02)),
        flower({-40, -40}, 58, 50),
        ShapePoints::fromCurve(Curve::cubic({5, 5}, {200, 20}, {-60, 50}, {110, 66}), 2.7F)};
    for (const ShapePoints& shape : shapes) {
        Image expected{{120, 70}, blue};
        for (int i = 0; i < 120 * 70; ++i) {
            if (shape.contains(Point{i % 120, i / 120} + Point{0.5, 0.5})) expected.pixels()[i] = colors::black;
        }
        for (const Effect& blacken :
             {effects::colorFill({.color = colors::black}), effects::paletteQuantize({.palette = {colors::black}})}) {
            const FrameDrawState frame{.regions = {{.shape = shape, .effects = {blacken}}}, .background = blue};
            EXPECT_TRUE(samePicture(render(frame), expected)) << &shape - shapes;
        }
    }
}

class CliffBounds : public testing::Test {
protected:
    const seam::ShaderPass& lastPassOf(const FrameDrawState& frame) {
        recording.forget();
        renderer.renderFrame(frame);
        return std::get<seam::ShaderPass>(recording.passes.back());
    }

    Recording recording;
    GraphicsDevice device = recordingDevice(recording);
    Renderer renderer{device, {480, 270}};
};

TEST_F(CliffBounds, AThousandCornersTakeFewerEdgeTestsThanEight) {
    const auto edgeTests = [&](int corners) {
        const seam::ShaderPass& pass = lastPassOf(
            {.regions = {{.shape = flower({240, 135}, 130, corners), .effects = {effects::colorSaturation()}}}});
        std::int64_t tests = 0;
        for (const auto& [area, record] : pass.rects) {
            const std::uint32_t mask = pass.data[record + offsetof(StageRecord, mask) / 4];
            if (mask != 0) tests += area.size().area() * pass.data[mask + offsetof(MaskHeader, bodyWords) / 4];
        }
        return tests;
    };
    EXPECT_LT(edgeTests(1000), edgeTests(8));
}

TEST_F(CliffBounds, APixelIsComparedWithAFewColoursOfALongPalette) {
    const seam::ShaderPass& pass =
        lastPassOf({.postEffects = {effects::paletteQuantize({.palette = randomPalette(256, 1)})}});
    const std::uint32_t table = pass.data[pass.rects[0].record + offsetof(StageRecord, table) / 4];
    std::uint32_t listed = 0;
    for (const std::uint32_t list : pass.data.subspan(table + 2, 4096)) listed += list & 511;
    EXPECT_LT(listed, 5 * 4096);
}

TEST(CliffMemory, SpritesWhoseEffectsAlwaysChangeAllocateNothingOnceWarm) {
    GraphicsDevice device{BackendKind::Cpu};
    Renderer renderer{device, {64, 48}};
    const AtlasId art = renderer.uploadAtlas(cutOutArt({16, 16}).view()).atlasId;
    std::vector<Sprite> sprites;
    for (const Effect& one : {effects::colorFill(), effects::outline(), effects::glow(), effects::gleam()})
        sprites.insert(sprites.end(), 3, {.atlas = art, .effects = {one}});
    const FrameDrawState frame{.layers = {{.key = "sprites", .content = SpriteContent{sprites}}}};
    Image picture{{64, 48}};
    std::uint32_t color = 0;
    const auto play = [&](int frames) {
        for (int i = 0; i < frames; ++i) {
            for (Sprite& sprite : sprites) {
                sprite.effects[0].fill = rgb(++color);
                sprite.effects[0].sweep += 1e-3F;
            }
            renderer.renderInto(frame, picture);
        }
    };
    play(12);
    EXPECT_EQ(allocationsIn([&] { play(400); }), 0);
}

TEST(CliffUploads, AFadingFlashOnCutOutsSendsNothingAndRoundsOnce) {
    Recording recording;
    GraphicsDevice device = recordingDevice(recording, [] { return makeBackend(BackendKind::Cpu, {}); });
    Renderer renderer{device, {40, 30}};
    const Image art = cutOutArt({21, 17});
    const AtlasId atlas = renderer.uploadAtlas(art.view()).atlasId;
    // A few are drawn back to front, and a pile front to back.
    for (const auto& [count, blend] :
         {std::pair{3, BlendMode::Normal}, {256, BlendMode::Normal}, {9, BlendMode::Screen}}) {
        std::vector<Sprite> flashing, byHand;
        for (int i = 0; i < count; ++i) {
            const Rgba8 color = straightTint(rgb(static_cast<std::uint32_t>(i + 1) * 0x9e3779 & 0xffffff),
                                             static_cast<float>(i * 77 % 255) / 255);
            Image filled = art;
            for (Rgba8& pixel : filled.pixels()) {
                const auto mixed = [&](int from, int to) {
                    return static_cast<std::uint8_t>(std::lround(from + (to - from) * color.a / 255.0));
                };
                pixel = {mixed(pixel.r, color.r), mixed(pixel.g, color.g), mixed(pixel.b, color.b), pixel.a};
            }
            Sprite sprite{.position = {i * 17 % 45 - 12, i * 11 % 37 - 9},
                          .atlas = renderer.uploadAtlas(filled.view()).atlasId,
                          .blend = blend,
                          .flipX = i % 2 == 0};
            byHand.push_back(sprite);
            sprite.atlas = atlas;
            sprite.effects = {effects::colorFill({.color = color})};
            flashing.push_back(sprite);
        }
        for (const int scale : {1, 3}) {
            const auto drawn = [&](const std::vector<Sprite>& sprites) {
                Image picture{{40 * scale, 30 * scale}};
                renderer.renderInto(
                    {.layers = {{.key = "sprites", .content = SpriteContent{sprites}}}, .background = blue}, picture);
                return picture;
            };
            const Image expected = drawn(byHand);
            recording.forget();
            EXPECT_TRUE(samePicture(drawn(flashing), expected)) << count;
            EXPECT_TRUE(recording.uploads.empty());
            EXPECT_EQ(recording.passes.size(), 1U);
        }
    }
}

TEST(PieceCache, GivesUpOnlyWhatIsIdleAndNothingOfThisRound) {
    const GraphicsDevice device{BackendKind::Cpu};
    PieceCache cache{*coreOf(device), seam::TextureUse::Target};
    const auto has = [&](std::uint64_t key) { return cache.find(key).texture != seam::TextureId::None; };
    std::uint64_t passing = 1000;
    int rebuilt = 0;
    for (std::uint64_t round = 1; round <= 50; ++round) {
        cache.beginRound(round);
        for (std::uint64_t key = 1; key <= 128; ++key) {
            if (has(key)) continue;
            cache.add(key, {64, 64});
            ++rebuilt;
        }
        const std::uint64_t first = passing;
        for (int i = 0; i < 100; ++i) cache.add(passing++, {64, 64});
        for (std::uint64_t key = first; key < passing; ++key) ASSERT_TRUE(has(key));
    }
    EXPECT_EQ(rebuilt, 128);
}

}  // namespace
}  // namespace weft::test
