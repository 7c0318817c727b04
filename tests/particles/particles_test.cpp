#include <weft/graphics_device.h>
#include <weft/particles.h>
#include <weft/png.h>
#include <weft/sprite_batch.h>

#include <bit>

#include "support/backends.h"
#include "support/heap.h"
#include "support/pictures.h"
#include "support/places.h"

namespace weft::test {
namespace {

using Options = SpriteEmitterOptions;
constexpr Rgba8 red = rgb(0xff0000), green = rgb(0x00ff00), blue = rgb(0x0000ff);

struct EmitterStage {
    explicit EmitterStage(BackendKind kind = builtBackends().front())
        : device{kind, {.backend = backendOptions(), .presentation = {.size = {32, 24}}}} {}

    /// Square frames of 2 pixels, each of one colour.
    SpriteSheet sheetOf(const std::vector<Rgba8>& frames) {
        saveFrames(frames);
        return loadSpriteSheet(renderer, scratch / "frames.png",
                               {.grid = {{2, 2}}, .tags = {{"back", 1, 2, PlayDirection::Reverse}}});
    }
    void saveFrames(const std::vector<Rgba8>& frames) const {
        Image art{{2 * static_cast<int>(frames.size()), 2}};
        for (int x = 0; x < art.width(); ++x) art.at(x, 0) = art.at(x, 1) = frames[x / 2];
        savePng(scratch / "frames.png", art);
    }
    Image pictureOf(SpriteEmitter& emitter, Point scroll = {}) {
        FrameDrawState frame;
        emitter.addLayer(frame, {.key = "particles", .scroll = scroll});
        Image picture{renderer.viewport().size()};
        renderer.renderInto(frame, picture);
        return picture;
    }

    ScratchDir scratch;
    GraphicsDevice device;
    Renderer renderer{device, {32, 24}};
};

void run(SpriteEmitter& emitter, int ticks) {
    for (int i = 0; i < ticks; ++i) emitter.tick();
}

std::vector<Point> placesOf(SpriteEmitter& emitter) {
    std::vector<Point> places;
    for (const Sprite& sprite : emitter.sprites()) places.push_back(sprite.position);
    return places;
}

/// Kolmogorov and Smirnov's test, at a level that an even spread fails once in a thousand times.
testing::AssertionResult evenlySpread(const std::vector<Point>& places, const auto& shareOf) {
    std::vector<double> shares(places.size());
    std::ranges::transform(places, shares.begin(), shareOf);
    std::ranges::sort(shares);
    if (shares.front() < -1e-5 || shares.back() > 1 + 1e-5) return testing::AssertionFailure() << "one lies outside";
    const auto count = static_cast<double>(shares.size());
    double widest = 0, rank = 0;
    for (const double share : shares) widest = std::max(widest, std::abs(share - (rank++ + 0.5) / count));
    return widest < 1.95 / std::sqrt(count) ? testing::AssertionSuccess() : testing::AssertionFailure() << widest;
}

double degreesOf(Point way) { return degreesFromRadians(std::atan2(way.y, way.x)); }

struct Emitters : testing::Test, EmitterStage {};

TEST_F(Emitters, FlyByTheClosedFormAtAnyTickRate) {
    for (const int tickRate : {10, 60, 144}) {
        for (const float drag : {0.0F, 0.001F, 2.5F, 900.0F}) {
            renderer.tickRate(tickRate);
            SpriteEmitter emitter{renderer,
                                  {.life = 3, .speed = 100, .direction = -30, .gravity = {-7, 90}, .drag = drag}};
            emitter.burst(1, {5, 6});
            run(emitter, 2 * tickRate);
            const Point start{50 * std::sqrt(3), -50}, gravity{-7, 90};
            const double k = drag, t = 2;
            const Point flown = k == 0 ? start * t + gravity * (t * t / 2)
                                       : gravity * (t / k) - (start - gravity / k) * (std::expm1(-k * t) / k);
            EXPECT_LT((placesOf(emitter)[0] - Point{5, 6} - flown).length(), 2e-3) << tickRate << " Hz, drag " << drag;
        }
    }
}

TEST_F(Emitters, KeepTheirRateAndTheirLife) {
    for (const double rate : {0.5, 6.0, 25.0, 60.0, 777.0}) {
        SpriteEmitter emitter{renderer, {.rate = rate, .life = 0.5}};
        const auto bornBy = [&](int tick) { return static_cast<int>(rate * std::max(tick, 0) / 60); };
        for (int tick = 1; tick <= 600; ++tick) {
            emitter.tick();
            ASSERT_EQ(emitter.count(), bornBy(tick) - bornBy(tick - 30)) << rate << " a second, on tick " << tick;
        }
    }
}

TEST_F(Emitters, BurstOnTimeUntilStopped) {
    renderer.tickRate(10);
    SpriteEmitter emitter{renderer, {.bursts = {{.count = 1}, {.count = 2, .at = 0.2, .every = 0.3}}, .life = 0}};
    const auto counts = [&](int ticks) {
        std::string seen;
        for (int i = 0; i < ticks; ++i) {
            emitter.tick();
            seen += std::to_string(emitter.count());
        }
        return seen;
    };
    EXPECT_EQ(counts(10), "1020020020");
    emitter.stop();
    emitter.burst(7, {});
    EXPECT_FALSE(emitter.emitting());
    EXPECT_EQ(emitter.count(), 7);
    EXPECT_EQ(counts(5), "70000");
    emitter.start();
    EXPECT_EQ(counts(3), "102");
    emitter.clear();
    EXPECT_TRUE(emitter.sprites().empty());
}

TEST_F(Emitters, SpreadEvenlyOverTheirShapesAndRanges) {
    const auto after = [&](Options options, int ticks) {
        options.capacity = 4000;
        SpriteEmitter emitter{renderer, options};
        emitter.burst(4000, {});
        run(emitter, ticks);
        return placesOf(emitter);
    };
    const std::vector<Point> box = after({.shape = {.box = {40, 10}}}, 0);
    EXPECT_TRUE(evenlySpread(box, [](Point p) { return p.x / 40 + 0.5; }));
    EXPECT_TRUE(evenlySpread(box, [](Point p) { return p.y / 10 + 0.5; }));
    EXPECT_TRUE(evenlySpread(box, [](Point p) { return std::fmod(p.x / 40 - p.y / 10 + 1, 1); })) << "apart";

    const std::vector<Point> band = after({.shape = {.radius = {3, 5}}}, 0);
    EXPECT_TRUE(evenlySpread(band, [](Point p) { return (p.x * p.x + p.y * p.y - 9) / 16; })) << "by area";
    EXPECT_TRUE(evenlySpread(band, [](Point p) { return degreesOf(p) / 360 + 0.5; }));

    const std::vector<Point> fan = after({.speed = {10, 30}, .direction = {-120, -60}}, 60);
    EXPECT_TRUE(evenlySpread(fan, [](Point p) { return (p.length() - 10) / 20; }));
    EXPECT_TRUE(evenlySpread(fan, [](Point p) { return (degreesOf(p) + 120) / 60; }));

    for (const Point p : after({.shape = {.radius = 20}, .outwardSpeed = -15}, 60)) ASSERT_NEAR(p.length(), 5, 1e-4);
    EXPECT_NEAR(after({.life = {1, 3}}, 91).size(), 3000, 100) << "three quarters outlive 1.5 s";
}

TEST_F(Emitters, LeaveATrailUnlessCut) {
    SpriteEmitter emitter{renderer, {.rate = 240, .life = 0}};
    emitter.moveTo({100, 0});
    emitter.tick();
    EXPECT_EQ(placesOf(emitter), std::vector(4, Point{100, 0})) << "none from where it was made";
    emitter.moveTo({108, 4});
    emitter.tick();
    EXPECT_EQ(placesOf(emitter), (std::vector<Point>{{102, 1}, {104, 2}, {106, 3}, {108, 4}}));
    emitter.cutTo({-3, 9});
    emitter.tick();
    EXPECT_EQ(placesOf(emitter), std::vector(4, emitter.position()));
}

TEST_F(Emitters, MoveBetweenTicksAndStandStillWhenPaused) {
    SpriteEmitter emitter{renderer, {.speed = 240, .direction = 0}};
    const auto shownAt = [&](int tick, double alpha) {
        renderer.setTick(tick, alpha);
        return placesOf(emitter)[0].x;
    };
    emitter.burst(1, {});
    EXPECT_EQ(shownAt(0, 0.5), 0) << "it waits for its first tick";
    for (int tick = 1; tick <= 3; ++tick) {
        emitter.tick();
        for (const double alpha : {0.0, 0.25, 1.0}) EXPECT_NEAR(shownAt(tick, alpha), 4 * (tick - 1 + alpha), 1e-5);
    }
    for (const int tick : {4, 5}) EXPECT_NEAR(shownAt(tick, 0.25), 12, 1e-5);
    emitter.tick();
    renderer.automaticInterpolation(false);
    EXPECT_NEAR(shownAt(6, 0.25), 16, 1e-5);
}

TEST_F(Emitters, ChangeColorAndSizeOverLife) {
    renderer.tickRate(255);
    SpriteEmitter emitter{renderer,
                          {.colorOverLife = {red, {0, 255, 0, 55}, blue},
                           .size = 3,
                           .sizeOverLife = {1, 5},
                           .sheet = sheetOf({red, green, blue})}};
    emitter.burst(1, {});
    for (int tick = 1; tick <= 255; ++tick) {
        emitter.tick();
        const Sprite sprite = emitter.sprites()[0];
        const double share = tick / 255.0, middle = 1 - std::abs(2 * share - 1);
        EXPECT_NEAR(sprite.tint.r, 255 * std::max(0.0, 1 - 2 * share), 0.501);
        EXPECT_NEAR(sprite.tint.g, 255 * middle, 0.501);
        EXPECT_NEAR(sprite.tint.b, 255 * std::max(0.0, 2 * share - 1), 0.501);
        EXPECT_NEAR(sprite.tint.a, 255 - 200 * middle, 0.501);
        EXPECT_NEAR(sprite.transform->m[0], 3 + 12 * share, 1e-5);
        EXPECT_EQ(sprite.source.x / 2, (tick - 1) / 85);
    }
}

TEST_F(Emitters, PlayATagOrKeepARandomFrameAndFollowAReload) {
    renderer.tickRate(4);
    SpriteSheet sheet = sheetOf({red, green, blue});
    const auto framesOf = [](SpriteEmitter& emitter) {
        emitter.tick();
        std::string frames;
        for (const Sprite& sprite : emitter.sprites()) frames += std::to_string(sprite.source.x / 2);
        return frames;
    };
    SpriteEmitter tagged{renderer, {.rate = 4, .sheet = sheet, .tag = "back"}};
    run(tagged, 5);
    EXPECT_EQ(framesOf(tagged), "1122");

    SpriteEmitter random{renderer, {.sheet = sheet, .randomFrame = true}};
    random.burst(900, {});
    const std::string first = framesOf(random);
    for (const char frame : {'0', '1', '2'}) EXPECT_NEAR(std::ranges::count(first, frame), 300, 45);
    EXPECT_EQ(framesOf(random), first);

    saveFrames({red, green, blue, red});
    sheet.reload(renderer);
    EXPECT_NE(framesOf(random).find('3'), std::string::npos);
}

TEST_F(Emitters, StayWithinTheirCapacityAndTakeNewOptions) {
    Options options{.rate = 1e9, .speed = 60, .direction = 0, .capacity = 5};
    SpriteEmitter emitter{renderer, options};
    emitter.burst(2, {0, 50});
    run(emitter, 30);
    EXPECT_EQ(emitter.count(), 5);
    options.capacity = 3;
    options.gravity = {0, 80};
    options.sizeOverLife = {9};
    emitter.options(options);
    run(emitter, 30);
    ASSERT_EQ(emitter.count(), 3);
    for (const Sprite& sprite : emitter.sprites()) {
        EXPECT_LT((sprite.position - Point{60, 10}).length(), 1e-4) << "the oldest went, and gravity began halfway";
        EXPECT_EQ(sprite.source.width, 9);
    }
}

const Options everything{.rate = 500,
                         .bursts = {{40, 0.1, 0.7}},
                         .shape = {{9, 5}, {1, 6}},
                         .life = {0.2, 1.7},
                         .speed = {3, 40},
                         .outwardSpeed = {-5, 9},
                         .gravity = {1.5, 20},
                         .drag = 0.8,
                         .colorOverLife = {red, green, {0, 0, 255, 0}},
                         .size = {0.5, 3},
                         .sizeOverLife = {1, 2, 0},
                         .seed = 7};

TEST_F(Emitters, GiveTheSameBitsForASeedOnEveryPlatform) {
    const auto digestOf = [&](std::uint64_t seed, bool watched) {
        Options options = everything;
        options.seed = seed;
        SpriteEmitter emitter{renderer, options};
        for (int tick = 0; tick < 200; ++tick) {
            emitter.moveTo({tick * 0.25, 0});
            emitter.tick();
            if (watched) emitter.sprites();
        }
        std::uint64_t digest = 0;
        for (const Point p : placesOf(emitter)) {
            for (const double v : {p.x, p.y}) digest = std::rotl(digest, 7) + std::bit_cast<std::uint64_t>(v);
        }
        return digest;
    };
    // The other tests say that these places are right. This one holds every compiler and processor to the same ones.
    EXPECT_EQ(digestOf(7, false), 12939848900320251218U);
    EXPECT_EQ(digestOf(7, true), digestOf(7, false));
    EXPECT_NE(digestOf(8, false), digestOf(7, false));
}

TEST_F(Emitters, AllocateNothingOnceWarm) {
    Options scaled = everything;
    scaled.sheet = sheetOf({red, green, blue});
    for (const Options& options : {everything, scaled}) {
        SpriteEmitter emitter{renderer, options};
        EXPECT_EQ(allocationsIn([&] {
                      for (int tick = 0; tick < 100; ++tick) {
                          emitter.burst(tick == 50 ? 1000 : 0, {});
                          emitter.tick();
                          emitter.sprites();
                      }
                      emitter.options(options);
                  }),
                  0U)
            << "the emitter itself, from its first tick";

        if (device.backend() != BackendKind::Cpu) continue;
        emitter.cutTo({16, 12});
        FrameDrawState frame;
        Image picture{{32, 24}};
        const auto play = [&] {
            emitter.burst(1000, {16, 12});
            for (int tick = 0; tick < 150; ++tick) {
                emitter.tick();
                renderer.setTick(renderer.tick() + 1, 0.5);
                frame.clear();
                emitter.addLayer(frame, {.key = "particles"});
                renderer.renderInto(frame, picture);
            }
        };
        play();
        play();
        EXPECT_EQ(allocationsIn(play), 0U) << "whole frames";
    }
}

TEST_F(Emitters, RefuseWrongOptionsAndKeepTheirOwn) {
    SpriteEmitter emitter{renderer, {.rate = 60}};
    const Options wrong[]{{.rate = -1},
                          {.rate = NAN},
                          {.bursts = {{-1}}},
                          {.bursts = {{1, NAN}}},
                          {.bursts = {{1, 0, -1}}},
                          {.shape = {.box = {1, -1}}},
                          {.shape = {.radius = {2, 1}}},
                          {.life = {1, INFINITY}},
                          {.speed = NAN},
                          {.direction = {NAN, 0}},
                          {.outwardSpeed = 1e30},
                          {.gravity = {0, NAN}},
                          {.drag = -1},
                          {.size = -1},
                          {.sizeOverLife = {1, NAN}},
                          {.size = 9, .sizeOverLife = {8}},
                          {.tag = "back"},
                          {.sheet = sheetOf({red, green, blue}), .tag = "forth"},
                          {.capacity = -1},
                          {.capacity = INT32_MAX}};
    for (const Options& options : wrong) {
        EXPECT_THROW(emitter.options(options), std::invalid_argument) << &options - wrong;
    }
    EXPECT_THROW(emitter.moveTo({NAN, 0}), std::invalid_argument);
    EXPECT_THROW(emitter.burst(-1, {}), std::invalid_argument);
    EXPECT_THROW(emitter.burst(1, {0, INFINITY}), std::invalid_argument);
    FrameDrawState frame;
    EXPECT_THROW(emitter.addLayer(frame, {.key = "taken", .content = SpriteContent{}}), std::invalid_argument);
    emitter.tick();
    EXPECT_EQ(placesOf(emitter), std::vector{Point{}});

    const SpriteEmitter taken = std::move(emitter);
    // NOLINTBEGIN(bugprone-use-after-move)
    EXPECT_EQ(emitter.count(), 0);
    EXPECT_THROW(emitter.tick(), std::logic_error);
    // NOLINTEND(bugprone-use-after-move)
    EXPECT_EQ(taken.count(), 1);
}

struct ParticlePictures : BackendTest, EmitterStage {
    ParticlePictures() : EmitterStage{GetParam()} {}

    /// Both ways of drawing.
    void expectPicture(SpriteEmitter& emitter, const Image& expected, Tolerance tolerance = exact) {
        EXPECT_TRUE(samePicture(pictureOf(emitter), expected, tolerance));
        SpriteBatch batch{device};
        device.clear();
        batch.begin({.sampler = SamplerState::PointClamp});
        emitter.draw(batch);
        batch.end();
        EXPECT_TRUE(samePicture(device.getBackBufferData(), expected, tolerance));
    }
};
WEFT_ON_EACH_BACKEND(ParticlePictures);

TEST_P(ParticlePictures, DotsAreRound) {
    const std::vector<std::string> dots[]{
        {}, {"#"}, {"##", "##"}, {" # ", "###", " # "}, {" ## ", "####", "####", " ## "}};
    for (const std::vector<std::string>& dot : dots) {
        const auto width = static_cast<int>(dot.size());
        SpriteEmitter emitter{renderer, {.colorOverLife = {{255, 100, 0, 51}}, .size = width + 0.3}};
        emitter.burst(1, {10, 8});
        Image expected{{32, 24}, colors::black};
        for (int i = 0; i < width * width; ++i) {
            const IntPoint at = IntPoint{10, 8} + IntPoint{i % width, i / width} - IntPoint{width, width} / 2;
            if (dot[i / width][i % width] == '#') expected.at(at.x, at.y) = {51, 20, 0};
        }
        expectPicture(emitter, expected, blends(1));
    }
}

TEST_P(ParticlePictures, FramesGrowAboutTheirMiddleAndTheYoungestIsInFront) {
    renderer.tickRate(3);
    SpriteEmitter emitter{renderer, {.rate = 3, .sizeOverLife = {4, 1}, .sheet = sheetOf({red, green, blue})}};
    for (const int x : {10, 12, 15}) {
        emitter.cutTo({x, 8});
        emitter.tick();
    }
    Image expected{{32, 24}, colors::black};
    for (const auto& [x, half, color] : {std::tuple{10, 1, blue}, {12, 2, green}, {15, 3, red}}) {
        copyPixels(Image{{2 * half, 2 * half}, color}, expected.span().cropped(IntRect{x, 8}.grown(half)));
    }
    expectPicture(emitter, expected);
}

TEST_P(ParticlePictures, AreTheSameFarFromTheOrigin) {
    const auto pictureAt = [&](Point corner) {
        SpriteEmitter emitter{renderer, everything};
        emitter.moveTo(corner + Point{16, 12});
        run(emitter, 40);
        return pictureOf(emitter, corner);
    };
    const Image atOrigin = pictureAt({});
    EXPECT_NE(atOrigin.at(16, 12), colors::black);
    EXPECT_TRUE(samePicture(pictureAt({16'777'217, -320'000}), atOrigin));
}

}  // namespace
}  // namespace weft::test
