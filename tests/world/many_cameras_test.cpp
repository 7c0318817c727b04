// Split screens and minimaps: several moving cameras on one map.
#include <weft/screen_pane.h>
#include <weft/texture.h>

#include <set>

#include "map_kit.h"
#include "support/heap.h"

namespace weft::test {
namespace {

class ManyCameras : public MapTest {
protected:
    static constexpr IntRect world{0, 0, 600, 600};
    static constexpr PixelSize viewSize{64, 8};

    /// Views that start together and part, and one that comes from afar and crosses another. `quarters` are of a tick.
    static IntRect viewAt(int player, int quarters) {
        constexpr IntPoint start[] = {{250, 250}, {250, 250}, {590, 252}};
        constexpr IntPoint step[] = {{5, 0}, {-4, 1}, {-7, 0}};
        return IntRect::of(viewSize).moved(start[player] + step[player] * quarters);
    }

    /// Moves the cameras, and calls `draw(options, quarters to expect)` for three frames on each tick.
    void play(const auto& draw) {
        renderer.viewport({viewSize.width, viewSize.height});
        for (const char* among : {"", "ground"}) {
            for (int tick = 0; tick < 10; ++tick) {
                for (int player = 0; player < 3; ++player) cameras[player].moveTo(viewAt(player, 4 * tick).position());
                for (const int quarter : {0, 1, 3}) {
                    renderer.setTick(firstTick_ + tick, quarter / 4.0);
                    const int shown = tick == 0 ? 0 : 4 * (tick - 1) + quarter;
                    SCOPED_TRACE(text("tick ", tick, " quarter ", quarter, " among ", among));
                    draw(MapDrawOptions{.among = among}, shown);
                    if (HasFailure()) return;
                }
            }
            firstTick_ += 100;
        }
    }

    const Map map = patterned(world);
    std::vector<Camera> cameras{3, Camera{{.viewport = {viewSize.width, viewSize.height}}}};
    FrameDrawState frame;

private:
    int firstTick_ = 0;
};
WEFT_ON_EACH_BACKEND(ManyCameras);

TEST_P(ManyCameras, EachIsRightInItsOwnTargetEvenIfItIsMadeAfreshForEachFrame) {
    std::vector<RenderTarget2D> targets;
    targets.reserve(3);
    for (int player = 0; player < 3; ++player) targets.emplace_back(renderer.device(), viewSize);
    Camera onlyAddress;
    for (const bool sharesAddress : {false, true}) {
        play([&](const MapDrawOptions& how, int quarters) {
            for (int player = 0; player < 3; ++player) {
                frame = {.background = colors::transparent};
                map.addLayers(frame, sharesAddress ? onlyAddress = cameras[player] : cameras[player], how);
                renderer.renderInto(frame, targets[player]);
                EXPECT_TRUE(samePicture(targets[player].getData(), patternIn(viewAt(player, quarters), world)));
            }
        });
    }
}

TEST_P(ManyCameras, EachIsRightInAnImage) {
    Image image{viewSize};
    play([&](const MapDrawOptions& how, int quarters) {
        for (int player = 0; player < 3; ++player) {
            frame = {.background = colors::transparent};
            map.addLayers(frame, cameras[player], how);
            renderer.renderInto(frame, image);
            EXPECT_TRUE(samePicture(image, patternIn(viewAt(player, quarters), world)));
        }
    });
}

TEST_P(ManyCameras, TwoAreRightInOneFrame) {
    Image image{viewSize};
    play([&](MapDrawOptions how, int quarters) {
        frame.clear();
        map.addLayers(frame, cameras[0], how);
        how.z = 100;
        map.addLayers(frame, cameras[1], how);
        frame.layers.back().size = {20, 8};
        renderer.renderInto(frame, image);
        Image expected = patternIn(viewAt(0, quarters), world);
        copyPixels(patternIn(viewAt(1, quarters), world).view().cropped({0, 0, 20, 8}),
                   expected.span().cropped({0, 0, 20, 8}));
        EXPECT_TRUE(samePicture(image, expected));
    });
}

TEST_P(ManyCameras, OneThatMovesToANewAddressOnEachTickIsStillEased) {
    Image image{viewSize};
    std::vector<Camera> copies;
    copies.reserve(100);
    play([&](const MapDrawOptions& how, int quarters) {
        frame.clear();
        map.addLayers(frame, copies.emplace_back(cameras[0]), how);
        renderer.renderInto(frame, image);
        EXPECT_TRUE(samePicture(image, patternIn(viewAt(0, quarters), world)));
    });
}

TEST_P(ManyCameras, PanesSplitTheScreen) {
    ScreenPane top{renderer, {1, 0, 64, 8}}, bottom{renderer, {3, 9, 64, 8}};
    for (const int scale : {1, 2}) {
        renderer.composeScale(scale);
        renderer.evaluationGrid(scale == 1 ? EvaluationGrid::Viewport : EvaluationGrid::Output);
        play([&](const MapDrawOptions& how, int quarters) {
            renderer.viewport({70, 18});
            frame.clear();
            top.addLayer(frame, {.key = "top"}, [&](FrameDrawState& own) { map.addLayers(own, cameras[0], how); });
            bottom.addLayer(frame, {.key = "bottom", .z = 1},
                            [&](FrameDrawState& own) { map.addLayers(own, cameras[1], how); });
            Image expected{{70, 18}, colors::black};
            copyPixels(patternIn(viewAt(0, quarters), world), expected.span().cropped(top.area()));
            copyPixels(patternIn(viewAt(1, quarters), world), expected.span().cropped(bottom.area()));
            EXPECT_TRUE(samePicture(capture(frame), expected));
        });
    }
}

TEST_P(ManyCameras, APaneThatFailsLeavesTheRendererAndTheFrameAsTheyWere) {
    EXPECT_THROW(ScreenPane(renderer, {0, 0, 0, 4}), std::invalid_argument);
    ScreenPane pane{renderer, {0, 0, 4, 4}};
    renderer.viewport({9, 9});
    EXPECT_THROW(pane.addLayer(frame, {}, [](FrameDrawState& own) { own.layers.emplace_back(); }),
                 std::invalid_argument);
    EXPECT_EQ(renderer.viewport(), (ViewportResolution{9, 9}));
    EXPECT_TRUE(frame.layers.empty());
}

TEST_P(ManyCameras, NoHoleOpensUnderZoomShakeParallaxOrSkippedTicks) {
    MapData data = map.data();
    data.layers[0].parallax = {1.5F, 0.5F};
    const Map drifting{renderer, data};
    renderer.viewport({32, 32});
    std::mt19937 random{3};
    const auto upTo = [&](double most) { return std::uniform_real_distribution{-most, most}(random); };
    cameras = {2, Camera{{.viewport = {32, 32}, .snapped = true}}};
    cameras[0].centerOn({200, 300});
    cameras[1].centerOn({230, 330});
    cameras[1].options({.viewport = {32, 32}});
    Image image{{32, 32}};
    for (int tick = 0; tick < 200; tick += 1 + static_cast<int>(random() % 3)) {
        renderer.setTick(tick, 0);
        for (Camera& camera : cameras) {
            camera.move({upTo(4), upTo(4)});
            camera.zoom(0.7 + upTo(0.08));
            camera.shake(2, 5);
            camera.update();
            frame = {.background = colors::transparent};
            drifting.addLayers(frame, camera, {.among = "ground"});
            renderer.renderInto(frame, image);
            ASSERT_EQ(std::ranges::count(image.pixels(), colors::transparent), 0) << tick;
        }
    }
}

TEST_P(ManyCameras, EachCostsWhatItWouldAlone) {
    // How many cells were laid out, and how many sprites made, as these cameras moved.
    const auto workOf = [&](std::initializer_list<int> players, std::string_view among) {
        const Map fresh{renderer, map.data()};
        std::set<std::uint64_t> versions;
        std::size_t work = 0;
        cameras[2].zoom(0.25);
        for (int tick = 0; tick < 60; ++tick) {
            renderer.setTick(tick, 0.5);
            for (const int player : players) {
                cameras[player].centerOn({100 + 2 * tick, 100 + 200 * player});
                frame.clear();
                fresh.addLayers(frame, cameras[player], {.among = among});
                const LayerContent& content = frame.layers.at(0).content;
                if (const auto* sprites = std::get_if<SpriteContent>(&content)) work += sprites->sprites.size();
                const auto* tiles = std::get_if<TileContent>(&content);
                if (tiles != nullptr && versions.insert(tiles->version.value()).second) work += tiles->cells.size();
            }
        }
        return work;
    };
    renderer.viewport({viewSize.width, viewSize.height});
    for (const char* among : {"", "ground"}) {
        const std::size_t apart = workOf({0}, among) + workOf({1}, among) + workOf({2}, among);
        EXPECT_LE(workOf({0, 1, 2}, among), apart + apart / 10) << among;
    }
}

TEST_P(ManyCameras, AWarmSplitScreenAllocatesNothing) {
    if (!onCpu()) return;  // A GPU driver allocates.
    ScreenPane pane{renderer, IntRect::of(viewSize)};
    int tick = 0;
    const auto run = [&] {
        for (int step = 0; step < 60; ++step) {
            renderer.setTick(++tick, 0.5);
            for (int player = 0; player < 2; ++player) {
                cameras[player].moveTo({2 * step, 300 * player});
                frame.clear();
                pane.addLayer(frame, {.key = 1}, [&](FrameDrawState& own) { map.addLayers(own, cameras[player]); });
            }
        }
    };
    run();
    run();
    EXPECT_EQ(allocationsIn(run), 0U);
}

}  // namespace
}  // namespace weft::test
