// Translucency, light, shadow and reflection against values worked out by formula.
#include <numbers>
#include <random>

#include "depth/stage.h"

namespace weft::test {
namespace {

/// The length of a line of sight for each pixel that it climbs.
const double slant = std::sqrt(5.0);

DepthVolume slab(double bottom, double top, Rgba8 color, float density) {
    return {.shape = VolumeShape::Box,
            .position = {0, 0, (bottom + top) / 2},
            .size = {1000, 1000, top - bottom},
            .color = color,
            .density = density};
}

using DepthTranslucency = DepthStage;

TEST_F(DepthTranslucency, ThreeHundredLayersResolveInAnyOrder) {
    layGround(colors::black);
    const DepthArt pane = DepthArt::floor(Image{{4, 4}, colors::white});
    std::mt19937 random{1};
    Point3 expected;
    for (int layer = 0; layer < 300; ++layer) {
        // Faint enough that the farthest layers, the only red ones, still show.
        const Rgba8 tint{static_cast<std::uint8_t>(layer < 20 ? 255 : 0), static_cast<std::uint8_t>(random()),
                         static_cast<std::uint8_t>(layer * 255 / 299), static_cast<std::uint8_t>(1 + layer % 2)};
        scene.sprites.push_back({.art = &pane, .position = {10, 24}, .bias = -layer, .material = {.tint = tint}});
        expected = expected * (1 - tint.a / 255.0) + Point3{tint.r, tint.g, tint.b} * (tint.a / 255.0);
    }
    ASSERT_GT(expected.x, 4);
    const Image inOrder = draw();
    EXPECT_TRUE(near(inOrder.at(10, 10), expected.x, expected.y, expected.z));
    std::ranges::shuffle(scene.sprites, random);
    EXPECT_TRUE(samePicture(draw(), inOrder));
}

TEST_F(DepthTranslucency, SheetsThatCrossAreOrderedAtEachPixel) {
    const DepthArt wall = card({8, 20}, red);
    const DepthArt shelf = DepthArt::floor(Image{{8, 20}, blue});
    scene.sprites = {{.art = &wall, .position = {20, 80}, .material = {.alpha = 0.6F}},
                     {.art = &shelf, .position = {20, 100, 10}, .material = {.alpha = 0.6F}}};
    const Image picture = draw();
    EXPECT_TRUE(near(picture.at(20, 29), 153, 0, 61.2, 214.2));
    EXPECT_TRUE(near(picture.at(20, 30), 61.2, 0, 153, 214.2));
}

TEST_F(DepthTranslucency, TheLaterSheetWinsATieAndSolidsHideSheets) {
    const DepthArt pane = card({8, 8}, colors::white);
    const DepthArt post = card({2, 8}, green);
    scene.sprites = {{.art = &pane, .position = {20, 80}, .material = {.tint = red, .alpha = 0.6F}},
                     {.art = &pane, .position = {20, 80}, .material = {.tint = blue, .alpha = 0.6F}},
                     {.art = &post, .position = {22, 82}}};
    const Image picture = draw();
    EXPECT_TRUE(near(picture.at(18, 36), 61.2, 0, 153, 214.2));
    EXPECT_EQ(picture.at(22, 36), green);
}

TEST_F(DepthTranslucency, SoftArtKeepsItsAlphaAndAdditiveArtHidesNothing) {
    layGround({100, 0, 0});
    const DepthArt soft = DepthArt::upright(Image{{2, 1}, {{0, 255, 0, 51}, {0, 255, 0, 204}}}, {.keepAlpha = true});
    scene.sprites = {{.art = &soft, .position = {1, 2}, .flipX = true},
                     {.art = &soft, .position = {1, 4}, .material = {.additive = true}}};
    const Image picture = draw();
    EXPECT_TRUE(near(picture.at(0, 0), 20, 204, 0));
    EXPECT_TRUE(near(picture.at(0, 1), 100, 51, 0));
}

TEST_F(DepthTranslucency, FogIsCutBySolidGround) {
    layGround(blue);
    const DepthArt wall = card({8, 30}, blue);
    scene.sprites = {{.art = &wall, .position = {20, 80}}};
    scene.volumes = {slab(-50, 20, red, 0.03F)};
    const Image picture = draw();
    const auto fogged = [&](int x, int y, double depth) {
        const double clear = std::exp(-0.03 * slant * depth);
        return near(picture.at(x, y), 255 * (1 - clear), 0, 255 * clear);
    };
    EXPECT_TRUE(fogged(40, 30, 20));
    EXPECT_TRUE(fogged(20, 25, 20 - 14.5));
    EXPECT_TRUE(fogged(20, 15, 0));
}

TEST_F(DepthTranslucency, BallThenBallAndFogThenFogThenGround) {
    layGround(green);
    const DepthVolume ball{.position = {32.5, 105, 20}, .size = {24, 24, 24}, .color = blue, .density = 0.04F};
    scene.volumes = {ball, slab(0, 20, red, 0.01F)};
    // The pixel's line of sight goes through the ball's centre, which is on the fog's surface.
    const double inBall = std::exp(-0.04 * 12);
    const double inBoth = std::exp(-0.05 * 12);
    const double inFog = std::exp(-0.01 * (20 * slant - 12));
    const Point3 expected = Point3{0, 0, 255} * (1 - inBall) + Point3{51, 0, 204} * (inBall * (1 - inBoth)) +
                            (Point3{255, 0, 0} * (1 - inFog) + Point3{0, 255, 0} * inFog) * (inBall * inBoth);
    const Image picture = draw();
    EXPECT_TRUE(near(picture.at(32, 32), expected.x, expected.y, expected.z));
    std::swap(scene.volumes[0], scene.volumes[1]);
    EXPECT_TRUE(samePicture(draw(), picture));
}

TEST_F(DepthTranslucency, ASheetInFogIsDimmedOnlyByTheFogInFront) {
    const DepthArt shelf = DepthArt::floor(Image{{8, 8}, green});
    scene.sprites = {{.art = &shelf, .position = {20, 80, 6}, .material = {.alpha = 0.6F}}};
    scene.volumes = {slab(0, 10, red, 0.05F)};
    const double above = std::exp(-0.05 * slant * 4);
    const double below = std::exp(-0.05 * slant * 6);
    EXPECT_TRUE(near(draw().at(20, 30), 255 * (1 - above + above * 0.4 * (1 - below)), 153 * above, 0,
                     255 * (1 - above * 0.4 * below)));
}

TEST_F(DepthTranslucency, ArtGivesAVolumeItsNearAndFarSides) {
    const DepthArt front = DepthArt::fromHeights(Image{{2, 1}, red}, Image{{2, 1}, {{20, 0, 0}, {60, 0, 0}}});
    const DepthArt back = DepthArt::fromHeights(Image{{2, 1}, red}, Image{{2, 1}, {10, 0, 0}});
    scene.volumes = {{.shape = VolumeShape::Art, .position = {1, 2}, .front = &front, .back = &back},
                     {.shape = VolumeShape::Art, .position = {1, 4}, .front = &front}};
    const Image picture = draw();
    for (const auto& [x, y, depth] : {std::tuple{0, 0, 5}, {1, 0, 25}, {0, 1, 10}, {1, 1, 30}}) {
        const double level = 255 * (1 - std::exp(-0.02 * slant * depth));
        EXPECT_TRUE(near(picture.at(x, y), level, level, level, level));
    }
}

class DepthLight : public DepthStage {
protected:
    DepthLight() {
        layGround(colors::white);
        scene.lighting = {.ambient = colors::black, .wrap = 0};
    }

    /// It is 20 high, and stands on rows 34 to 39 of columns 8 to 11.
    void raisePost() { scene.sprites = {{.art = &post, .position = {10, 80}}}; }
    int darkPixelsRightOfThePost(int row) {
        const Image picture = draw();
        return static_cast<int>(std::ranges::count(picture.view().row(row).subspan(12), colors::black));
    }

    DepthArt post = DepthArt::box(Image{{4, 26}, colors::white}, 20);
};

TEST_F(DepthLight, TheSunLightsFloorsAndWallsByTheirNormals) {
    raisePost();
    scene.lighting.ambient = {0, 0, 40};
    scene.lighting.directional = {{.direction = {0, 3, 4}, .color = {255, 128, 0}}};
    for (const double ratio : {1.0, 1.6, 2.0}) {
        scene.projection.ratio = ratio;
        scene.sprites[0].position.y = 40 * ratio;
        const Image picture = draw();
        EXPECT_TRUE(near(picture.at(40, 30), 255 * 0.8, 128 * 0.8, 40));
        EXPECT_TRUE(near(picture.at(10, 30), 255 * 0.6, 128 * 0.6, 40));
    }
}

TEST_F(DepthLight, ALampFallsOffWithDistanceAndAngle) {
    scene.lighting.points = {{.position = {20.5, 61, 12}, .radius = 40, .color = {255, 0, 100}}};
    const Image picture = draw();
    for (const auto& [x, y] : {std::pair{20, 30}, {36, 30}, {20, 38}, {63, 30}}) {
        const double distance = std::hypot(x - 20, 2 * (y - 30), 12);
        const double amount = std::pow(std::max(0.0, 1 - distance * distance / 1600), 2) * 12 / distance;
        EXPECT_TRUE(near(picture.at(x, y), 255 * amount, 0, 100 * amount));
    }
}

TEST_F(DepthLight, BandsLeaveOnlyThatManyLevels) {
    scene.lighting.points = {{.position = {32, 64, 12}, .radius = 40}};
    scene.lighting.bands = 3;
    scene.lighting.dither = 1;
    const Image picture = draw();
    EXPECT_TRUE(std::ranges::all_of(picture.pixels(), [](Rgba8 pixel) { return pixel.r % 85 == 0; }));
    EXPECT_GT(picture.at(32, 32).r, 85);
}

TEST_F(DepthLight, EmissiveArtNeedsNoLight) {
    raisePost();
    scene.sprites[0].material.emissive = 0.4F;
    EXPECT_TRUE(near(draw().at(10, 30), 102, 102, 102));
}

TEST_F(DepthLight, APostsShadowHasTheLengthThatTheSunsAngleGives) {
    raisePost();
    for (const double degrees : {25.0, 35.0, 45.0, 60.0, 70.0}) {
        const double rise = std::tan(degrees * std::numbers::pi / 180);
        scene.lighting.directional = {{.direction = {-1, 0, rise}}};
        // The shadow ends in the pixel where that of the post's top pixel falls.
        EXPECT_GE(darkPixelsRightOfThePost(37), std::floor(19 / rise)) << degrees;
        EXPECT_LE(darkPixelsRightOfThePost(37), 20 / rise) << degrees;
        EXPECT_EQ(darkPixelsRightOfThePost(42), 0);
    }
}

TEST_F(DepthLight, ALampsShadowFollowsSimilarTriangles) {
    raisePost();
    scene.lighting.points = {{.position = {-18, 75, 50}, .radius = 200}};
    EXPECT_NEAR(darkPixelsRightOfThePost(37), 30.0 * 20 / (50 - 20), 2);
}

TEST_F(DepthLight, APostOffScreenCastsItsShadowOnlyWithAMargin) {
    raisePost();
    scene.lighting.directional = {{.direction = {-2, 0, 1}}};
    EXPECT_EQ(draw({20, 0}).at(5, 37), colors::black);
    scene.margin = 0;
    EXPECT_NE(draw({20, 0}).at(5, 37), colors::black);
}

TEST_F(DepthLight, ShadowsTurnOffForTheSceneALightOrAThing) {
    raisePost();
    scene.lighting.directional = {{.direction = {-1, 0, 1}}};
    const DepthScene casting = scene;
    scene.shadows.enabled = false;
    EXPECT_EQ(darkPixelsRightOfThePost(37), 0);
    scene = casting;
    scene.lighting.directional[0].castsShadows = false;
    EXPECT_EQ(darkPixelsRightOfThePost(37), 0);
    scene = casting;
    scene.sprites[0].material.thickness = 0;
    EXPECT_EQ(darkPixelsRightOfThePost(37), 0);
    scene = casting;
    scene.lighting.enabled = false;
    EXPECT_TRUE(samePicture(draw(), Image{{64, 64}, colors::white}));
}

TEST_F(DepthLight, OcclusionDarkensTheFootOfAWallAndNotOpenGround) {
    const DepthArt wall = card({30, 20}, colors::white);
    scene.sprites = {{.art = &wall, .position = {20, 80}}};
    scene.lighting.ambient = colors::white;
    scene.occlusion.enabled = true;
    const Image picture = draw();
    EXPECT_LT(picture.at(20, 40).r, 220);
    EXPECT_LT(picture.at(20, 41).r, picture.at(20, 43).r);
    EXPECT_EQ(picture.at(20, 50), colors::white);
    EXPECT_EQ(picture.at(20, 19), colors::white) << "the wall's top is far from the ground behind it";
    scene.show = DepthBuffer::Occlusion;
    EXPECT_TRUE(samePicture(draw(), picture));
}

TEST_F(DepthLight, ShowsItsDepthAndNormals) {
    raisePost();
    scene.show = DepthBuffer::Depth;
    EXPECT_EQ(draw().at(40, 30), rgb(0x404040));
    EXPECT_EQ(draw().at(10, 30).g, 64 + 19);
    scene.show = DepthBuffer::Normals;
    EXPECT_TRUE(near(draw().at(40, 30), 127.5, 127.5, 255));
    EXPECT_TRUE(near(draw().at(10, 30), 127.5, 255, 127.5));
}

using DepthReflection = DepthStage;

TEST_F(DepthReflection, ALevelMirrorShowsACardUpsideDown) {
    layGround(blue, {.reflectivity = 1});
    Image colors{{6, 12}};
    for (std::uint32_t i = 0; Rgba8& pixel : colors.pixels()) pixel = rgb(++i * 0x030201);
    const DepthArt art = DepthArt::upright(colors);
    scene.sprites = {{.art = &art, .position = {23, 60}}};
    Image expected{{64, 64}, scene.reflections.sky};
    for (int y = 0; y < 12; ++y) {
        for (int x = 0; x < 6; ++x) expected.at(20 + x, 18 + y) = expected.at(20 + x, 41 - y) = colors.at(x, y);
    }
    // The row that touches the card is a crease, whose normal leans.
    const Image picture = draw();
    EXPECT_TRUE(samePicture(picture.view().cropped({0, 31, 64, 33}), expected.view().cropped({0, 31, 64, 33})));
}

TEST_F(DepthReflection, ASpriteOffScreenAppearsLitInTheWater) {
    layGround(DepthArt::water({16, 16}, colors::black, {.crest = colors::transparent, .trough = colors::transparent}),
              {.reflectivity = 0.6F});
    const DepthArt tower = card({12, 30}, red);
    scene.sprites = {{.art = &tower, .position = {32, -10}}};
    scene.lighting.ambient = {200, 200, 200};
    scene.reflections.sky = green;
    EXPECT_TRUE(near(draw().at(32, 10), 120, 0, 0));
    scene.margin = 0;
    EXPECT_TRUE(near(draw().at(32, 10), 0, 153, 0));
    scene.reflections.enabled = false;
    EXPECT_EQ(draw().at(32, 10), colors::black);
}

}  // namespace
}  // namespace weft::test
