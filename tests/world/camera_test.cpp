#include <limits>
#include <set>

#include "map_kit.h"

namespace weft::test {
namespace {

constexpr ViewportResolution viewport{100, 60};

TEST(Cameras, StartAtTheOriginAndCentreByWholePixels) {
    Camera camera{{.viewport = {101, 61}}};
    EXPECT_EQ(camera.view(), (Rect{0, 0, 101, 61}));
    camera.centerOn({200, 100.25});
    EXPECT_EQ(camera.position(), (Point{150, 70.25}));
    camera.move({-50, 0.75});
    EXPECT_EQ(camera.toViewport({100, 71}), (Point{0, 0}));
}

TEST(Cameras, FollowOnlyOutsideTheDeadZone) {
    Camera camera{{.viewport = viewport, .deadZone = {20, 10}}};
    camera.follow({60, 25});
    EXPECT_EQ(camera.center(), (Point{50, 30}));
    camera.follow({63, 20});
    EXPECT_EQ(camera.center(), (Point{53, 25}));
}

TEST(Cameras, AnEasedFollowComesToRestOnItsTarget) {
    Camera camera{{.viewport = viewport, .followRate = 0.25}};
    camera.follow({150, 30});
    EXPECT_EQ(camera.center().x, 75);
    for (int tick = 0; tick < 60; ++tick) camera.follow({150, 30});
    EXPECT_EQ(camera.center().x, 150);
}

TEST(Cameras, StayInBoundsAtAnyZoomAndCentreOnSmallOnes) {
    Camera camera{{.viewport = viewport, .bounds = Rect{-10, 0, 310, 40}}};
    camera.centerOn({-500, 500});
    EXPECT_EQ(camera.view(), (Rect{-10, -10, 100, 60}));
    camera.zoom(2);
    camera.centerOn({500, 500});
    EXPECT_EQ(camera.view(), (Rect{250, 10, 50, 30}));
}

TEST(Cameras, ZoomKeepsItsAnchorStill) {
    Camera camera{{.viewport = viewport}};
    camera.zoom(4);
    EXPECT_EQ(camera.center(), (Point{50, 30}));
    const Point under = camera.toWorld({10, 50});
    camera.zoomAt(0.5, {10, 50});
    EXPECT_EQ(camera.transform().apply(under), (Point{10, 50}));
    EXPECT_EQ(camera.toViewport(under), (Point{10, 50}));
}

TEST(Cameras, ParallaxAndSnappingShapeTheScroll) {
    Camera camera{{.viewport = viewport}};
    camera.moveTo({41, -1.5});
    EXPECT_EQ(camera.scroll({0.5, 0}), (Point{20.5, 0}));
    EXPECT_EQ(camera.place({.scroll = {1, 1}}).scroll, (Point{42, -0.5}));
    camera.options({.viewport = viewport, .snapped = true});
    EXPECT_EQ(camera.scroll({0.5, 1}), (Point{21, -1}));
}

TEST(Cameras, AShakeIsBoundedRepeatableAndEnds) {
    Camera camera{{.viewport = viewport}};
    camera.shake(8, 16);
    Camera twin = camera;
    camera.shake(1, 100);
    std::set<double> seen;
    for (int tick = 0; tick < 16; ++tick, camera.update(), twin.update()) {
        EXPECT_LE(std::max(std::abs(camera.scroll().x), std::abs(camera.scroll().y)), 8 - tick / 2.0);
        EXPECT_EQ(camera.scroll(), twin.scroll());
        EXPECT_EQ(camera.position(), Point{});
        seen.insert(camera.scroll().x);
    }
    EXPECT_EQ(seen.size(), 16U);
    EXPECT_EQ(camera.scroll(), Point{});
}

TEST(Cameras, ACutMarksLayersUntilTheNextTickIsOver) {
    Camera camera;
    camera.cutTo({900, 0});
    camera.update();
    EXPECT_TRUE(camera.place({}).teleported);
    camera.update();
    EXPECT_FALSE(camera.place({}).teleported);
}

TEST(Cameras, RefuseWildNumbersAndStayPut) {
    Camera camera{{.viewport = viewport}};
    EXPECT_THROW(camera.move({std::numeric_limits<double>::quiet_NaN(), 0}), std::invalid_argument);
    EXPECT_THROW(camera.zoom(0), std::invalid_argument);
    EXPECT_THROW(camera.shake(-1, 1), std::invalid_argument);
    EXPECT_THROW(camera.options({.followRate = 0}), std::invalid_argument);
    EXPECT_THROW(camera.bounds(Rect{0, 0, -1, 1}), std::invalid_argument);
    EXPECT_EQ(camera.view(), (Rect{0, 0, 100, 60}));
}

using CameraPictures = MapTest;
WEFT_ON_EACH_BACKEND(CameraPictures);

TEST_P(CameraPictures, AFollowedSpriteNeverMovesOnScreen) {
    for (const int side : {16, 31}) {
        const AtlasId art = renderer.uploadAtlas(Image{{side, side}, colors::white}.view()).atlasId;
        Camera camera = cameraOn({0, 0, 65, 48});
        std::optional<Image> first;
        for (int step = -32; step <= 32; ++step) {
            const Sprite sprite{.position = Point{step, step} / 8, .atlas = art, .origin = Vec2{side, side} / 2};
            camera.follow(sprite.position);
            const Image image =
                capture({.layers = {camera.place({.key = "hero", .content = SpriteContent{{sprite}}})}});
            ASSERT_EQ(image.at(32, 24), colors::white);
            ASSERT_TRUE(samePicture(image, first ? *first : first.emplace(image))) << side << ' ' << step;
        }
    }
}

TEST_P(CameraPictures, ZoomEnlargesALayerAfterItsOwnTransform) {
    const ImageContent content{renderer.uploadAtlas(picture("ABCD").view()).atlasId};
    Camera camera = cameraOn({0, 0, 4, 1});
    camera.zoom(2);
    camera.moveTo({1, 0});
    EXPECT_EQ(letters(capture({.layers = {camera.place({.key = 1, .content = content})}})), "BBCC");
    const Transform mirror = Transform::scale(-1, 1).about({2, 0});
    EXPECT_EQ(letters(capture({.layers = {camera.place({.key = 1, .content = content, .transform = mirror})}})),
              "CCBB");
}

}  // namespace
}  // namespace weft::test
