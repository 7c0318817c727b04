#include <weft/effects.h>
#include <weft/game_engine.h>
#include <weft/transitions.h>

#include "support/backends.h"
#include "support/heap.h"
#include "support/pictures.h"

namespace weft::shaders {
extern const ShaderVariants mirrorAndShutter;
}

namespace weft::test {
namespace {

using enum TransitionCover;
constexpr Rgba8 red = rgb(0xff0000), green = rgb(0x00ff00), blue = rgb(0x0000ff), yellow = rgb(0xffff00);
constexpr EasingCurve linear = EasingCurve::Linear;

/// Something of each kind: a frame, a sprite, and UI that reaches onto the bars and is finer than a viewport pixel.
struct Room : GameState {
    Room(std::string& journal, char letter) : log{journal}, name{letter} {}

    void update(const Input&) override { log += name; }
    void draw(FrameDrawState& frame) override { frame.background = red; }
    void drawSprites(SpriteBatch& batch) override { batch.drawRectangle({3, 2, 20, 15}, {.color = green}); }
    void drawUi(SpriteBatch& batch) override { batch.drawRectangle({1, 31, 60, 22}, {.color = blue}); }

    std::string& log;
    char name;
};

/// A 32x20 viewport at scale 3 in a window of 106x68, so with bars of 5 and 4 pixels. A tick is 0.1 s.
class Transitions : public BackendTest {
protected:
    static constexpr IntRect picture{5, 4, 96, 60};
    /// The viewport's pixels that the window touches.
    static constexpr IntRect cells{-2, -2, 36, 24};

    static EngineConfig config() {
        useTestDrivers();
        return {.viewport = {32, 20},
                .tickRate = 10,
                .backend = GetParam(),
                .display = DisplayKind::Headless,
                .threads = 1};
    }

    Transitions() {
        engine.window().size({106, 68});
        engine.renderer().composeScale(2);
        engine.states().push<Room>(log, 'a');
        engine.runTicks(1);
        window = engine.window().capture();
        screenshot = engine.screenshot();
        log.clear();
    }

    /// `shade(cell centre, colour)` gives each pixel, of the window and of a screenshot, from what it was.
    void expectPictures(const std::function<Rgba8(Point, Rgba8)>& shade, Tolerance tolerance = exact) {
        const auto shaded = [&](Image image, IntPoint corner, double scale) {
            for (int y = 0; y < image.height(); ++y) {
                for (int x = 0; x < image.width(); ++x) {
                    const Point centre{std::floor((x - corner.x) / scale) + 0.5,
                                       std::floor((y - corner.y) / scale) + 0.5};
                    image.at(x, y) = shade(centre, image.at(x, y));
                }
            }
            return image;
        };
        EXPECT_TRUE(samePicture(engine.window().capture(), shaded(window, picture.position(), 3), tolerance));
        EXPECT_TRUE(samePicture(engine.screenshot(), shaded(screenshot, {}, 2), tolerance));
    }

    /// Plays 7 ticks of closing, the change and 7 of opening, and calls `check(covered, opening)` after each.
    void playThrough(TransitionOptions options, const std::function<void(double, bool)>& check) {
        options.closeSeconds = options.openSeconds = 0.7;
        ASSERT_TRUE(playTransition(engine, options));
        for (int tick = 1; tick <= 15; ++tick) {
            SCOPED_TRACE(tick);
            EXPECT_TRUE(transitionPlaying(engine));
            engine.runTicks(1);
            check(std::min(tick, 15 - tick) / 7.0, tick > 8);
        }
        EXPECT_FALSE(transitionPlaying(engine));
    }

    /// Of a white fade, in 255ths: the blue of a pixel that is otherwise red.
    int whiteness() { return engine.screenshot().at(0, 0).b; }

    std::string log;
    GameEngine engine{config()};
    /// With no transition.
    Image window, screenshot;
};
WEFT_ON_EACH_BACKEND(Transitions);

TEST_P(Transitions, AFadeCoversTheFrameTheSpritesTheUiAndTheBars) {
    ASSERT_EQ(engine.window().pictureArea(), picture);
    for (const Rgba8 color : {red, green, blue, colors::black})
        ASSERT_GT(std::ranges::count(window.pixels(), color), 0);
    playThrough({.color = {255, 0, 255}, .easing = EasingCurve::InQuad}, [&](double time, bool) {
        const auto mixed = [&](int from, int to) {
            return std::uint8_t(std::lround(std::lerp(from, to, time * time)));
        };
        expectPictures([&](Point, Rgba8 c) { return Rgba8{mixed(c.r, 255), mixed(c.g, 0), mixed(c.b, 255)}; },
                       blends(1));
    });
}

TEST_P(Transitions, AWipeCrossesTheWindowTwiceTheSameWay) {
    for (const Vec2 way : {Vec2{1, 0}, {-1, 0}, {0, 1}, {0, -3}, {0.83, -1.37}}) {
        const auto along = [&](Point p) { return p.x * way.x + p.y * way.y; };
        const double reach = std::abs(way.x) * cells.width + std::abs(way.y) * cells.height;
        playThrough({.cover = Wipe, .color = yellow, .easing = linear, .direction = way},
                    [&](double covered, bool opening) {
                        expectPictures([&](Point centre, Rgba8 color) {
                            const double share = along(centre - Point{16, 10}) / reach + 0.5;
                            return (opening ? share > 1 - covered : share < covered) ? yellow : color;
                        });
                    });
    }
}

TEST_P(Transitions, AnIrisClosesOnItsCenter) {
    const std::pair<std::optional<Point>, double> irises[]{{std::nullopt, std::hypot(18, 12)},
                                                           {Point{7.5, 15.5}, std::hypot(26.5, 17.5)},
                                                           {Point{40, -5}, std::hypot(42, 27)}};
    for (const auto& iris : irises) {
        playThrough({.cover = Iris, .color = yellow, .easing = linear, .center = iris.first}, [&](double covered,
                                                                                                  bool) {
            expectPictures([&](Point centre, Rgba8 color) {
                return (centre - iris.first.value_or(Point{16, 10})).length() < iris.second * (1 - covered) ? color
                                                                                                            : yellow;
            });
        });
    }
}

TEST_P(Transitions, AGamesShaderWorksOnTheUiByViewportPixels) {
    const PostProcessStageId shader = engine.device().registerPostProcessStage(shaders::mirrorAndShutter);
    const auto effect = [&](float covered) {
        Effect made{.kind = ScreenSpaceEffectKind::Custom, .customShader = shader};
        made.arguments.set("lowered", covered);
        return made;
    };
    // Whole cells change places, and each keeps the finer pixels in it. `padding` is what lies off the image.
    const auto modelled = [](const Image& image, int scale, IntPoint padding, PixelSize site, double lowered) {
        Image result{image.size()};
        for (int y = 0; y < image.height(); ++y) {
            for (int x = 0; x < image.width(); ++x) {
                const IntPoint cell{(x + padding.x) / scale, (y + padding.y) / scale};
                const int from = x + (site.width - 1 - 2 * cell.x) * scale;
                const Rgba8 mirrored = from >= 0 && from < image.width() ? image.at(from, y) : colors::black;
                result.at(x, y) = (cell.y + 0.5) / site.height < lowered ? yellow : mirrored;
            }
        }
        return result;
    };
    playThrough({.cover = Custom, .easing = linear, .effect = effect}, [&](double covered, bool) {
        if (covered == 0) return expectPictures([](Point, Rgba8 color) { return color; });
        EXPECT_TRUE(samePicture(engine.window().capture(), modelled(window, 3, {1, 2}, cells.size(), covered)));
        EXPECT_TRUE(samePicture(engine.screenshot(), modelled(screenshot, 2, {}, {32, 20}, covered)));
        if (covered == 1) engine.device().simulateDeviceLoss();
    });
}

TEST_P(Transitions, ABuiltInEffectGoesUnderTheCover) {
    const auto fill = [](float) { return effects::colorFill({.color = blue}); };
    playTransition(engine, {.cover = Wipe, .color = yellow, .closeSeconds = 0.2, .effect = fill});
    engine.runTicks(1);
    expectPictures([](Point centre, Rgba8) { return centre.x < 16 ? yellow : blue; });
}

TEST_P(Transitions, NothingShowsThroughAtAnyFitOrSizeOfWindow) {
    const auto fill = [](float) { return effects::colorFill({.color = yellow}); };
    engine.renderer().fitMode(FitMode::Sharp);
    engine.renderer().pixelAspect(8.0 / 7);
    for (const TransitionCover cover : {Fade, Wipe, Iris, Custom}) {
        TransitionOptions options{
            .cover = cover, .color = yellow, .closeSeconds = 0, .holdSeconds = 9, .direction = {1, 1}};
        if (cover == Custom) options.effect = fill;
        ASSERT_TRUE(playTransition(engine, options));
        for (const PixelSize size : {PixelSize{131, 57}, {50, 99}, {17, 9}, {1, 40}}) {
            engine.window().size(size);
            engine.runTicks(1);
            EXPECT_TRUE(samePicture(engine.window().capture(), Image{size, yellow}));
            EXPECT_TRUE(samePicture(engine.screenshot(), Image{{64, 40}, yellow}));
        }
    }
}

TEST_P(Transitions, TheStateWaitsAndChangesOnceBehindTheCover) {
    engine.onUpdate([&](const Input&) { log += '.'; });
    const auto change = [&] {
        log += '!';
        EXPECT_EQ(whiteness(), 255) << "the last frame shown";
        engine.states().replace<Room>(log, 'b');
    };
    TransitionOptions options{.color = colors::white, .closeSeconds = 0.3, .holdSeconds = 0.2, .openSeconds = 0.2};
    EXPECT_TRUE(playTransition(engine, options, change));
    engine.runTicks(3);
    EXPECT_FALSE(playTransition(engine, {}, change)) << "the first has not made its change";
    engine.runTicks(6);
    EXPECT_EQ(log, "...!....b.b.b");

    log.clear();
    options.pausesState = false;
    playTransition(engine, options, change);
    engine.runTicks(5);
    EXPECT_EQ(log, ".b.b.b!.b.b");
}

TEST_P(Transitions, ASecondTakesOverFromWhatIsCovered) {
    const TransitionOptions fade{.color = colors::white, .closeSeconds = 0.5, .openSeconds = 0.5, .easing = linear};
    playTransition(engine, fade);
    engine.runTicks(9);
    EXPECT_NEAR(whiteness(), 102, 1);
    // Its change starts a third, which only opens.
    EXPECT_TRUE(playTransition(engine, fade, [&] {
        EXPECT_TRUE(playTransition(engine, {.cover = Wipe, .color = yellow, .openSeconds = 0.2}));
    }));
    for (const int expected : {153, 204, 255}) {
        engine.runTicks(1);
        EXPECT_NEAR(whiteness(), expected, 1);
    }
    engine.runTicks(3);
    expectPictures([](Point centre, Rgba8 color) { return centre.x > 16 ? yellow : color; });
}

TEST_P(Transitions, MoveBetweenTicks) {
    ManualClock clock;
    EngineConfig timed = config();
    timed.clock = &clock;
    GameEngine fast{timed};
    fast.timestep().setFrameLimit(40);
    playTransition(fast, {.color = colors::white, .closeSeconds = 1, .easing = linear});
    std::vector<int> levels;
    while (fast.ticks() < 8) {
        fast.timestep().startFrame();
        while (fast.timestep().shouldUpdate()) fast.update(0.1);
        fast.render();
        fast.present();
        fast.timestep().endFrame();
        levels.push_back(fast.screenshot().at(0, 0).r);
    }
    ASSERT_GT(levels.size(), 24U);
    for (std::size_t i = 1; i < levels.size(); ++i) EXPECT_NEAR(levels[i] - levels[i - 1], 255 / 40.0, 1) << i;
}

TEST_P(Transitions, AChangeThatThrowsLeavesTheCoverToLift) {
    playTransition(engine, {.closeSeconds = 0, .openSeconds = 0}, [] { throw std::runtime_error{"no such level"}; });
    EXPECT_THROW(engine.runTicks(1), std::runtime_error);
    engine.runTicks(1);
    EXPECT_FALSE(transitionPlaying(engine));
    expectPictures([](Point, Rgba8 color) { return color; });
}

TEST(TransitionsOnTheCpu, AllocateNothingOnceWarm) {
    if (builtBackends().front() != BackendKind::Cpu) GTEST_SKIP() << "the CPU back end was not built";
    GameEngine engine{{.tickRate = 10, .backend = BackendKind::Cpu, .display = DisplayKind::Headless, .threads = 1}};
    const auto blocks = [](float) { return effects::mosaic(); };
    playTransition(engine, {.cover = Iris, .closeSeconds = 2, .effect = blocks});
    engine.runTicks(12);
    EXPECT_EQ(allocationsIn([&] { engine.runTicks(12); }), 0U);
}

TEST_P(Transitions, RefuseWrongOptions) {
    const TransitionOptions wrong[]{
        {.cover = TransitionCover{4}}, {.cover = Custom},           {.closeSeconds = -1}, {.holdSeconds = NAN},
        {.openSeconds = INFINITY},     {.easing = EasingCurve{99}}, {.direction = {}},    {.direction = {NAN, 1}},
        {.center = Point{0, NAN}}};
    for (const TransitionOptions& options : wrong) EXPECT_THROW(playTransition(engine, options), std::invalid_argument);
    EXPECT_FALSE(transitionPlaying(engine));
}

}  // namespace
}  // namespace weft::test
