#include <weft/error.h>
#include <weft/png.h>

#include "core/files.h"
#include "depth/stage.h"
#include "support/places.h"

namespace weft::test {
namespace {

double heightAt(const DepthArt& art, int x, int y) {
    const DepthSheet& sheet = art.sheet();
    return (sheet.ground - depthOf(sheet.pixels.at(x, y))) * sheet.scale / 2.0;
}

Image disc(int radius) {
    Image image{{2 * radius, 2 * radius}};
    for (int y = 0; y < 2 * radius; ++y) {
        for (int x = 0; x < 2 * radius; ++x) {
            if (std::hypot(x + 0.5 - radius, y + 0.5 - radius) < radius) image.at(x, y) = red;
        }
    }
    return image;
}

TEST(DepthProjection, GoesToTheScreenAndBack) {
    EXPECT_EQ(DepthProjection{2}.toScreen({10, 40, 6}), Point(10, 14));
    EXPECT_EQ(DepthProjection{1}.toScreen({10, 40, 6}), Point(10, 34));
    for (const double ratio : {1.0, 1.25, 2.0}) {
        const DepthProjection projection{ratio};
        EXPECT_EQ(projection.toWorld(projection.toScreen({-3, 45, 7}), 7), Point3(-3, 45, 7));
    }
}

TEST(DepthArt, PacksPixelsAsArgb) {
    EXPECT_EQ(depthPixel({0x11, 0x22, 0x33}, 0x44), 0x44112233U);
    EXPECT_EQ(colorOf(0x44112233), rgb(0x112233));
    EXPECT_TRUE(isHole(0xFF112233));
    EXPECT_FALSE(isHole(0xFEFFFFFF));
}

TEST(DepthArt, FloorsLieAndCardsStandInEveryFrame) {
    const Image colors{{8, 12}, red};
    EXPECT_EQ(heightAt(DepthArt::floor(colors), 3, 2), 0);
    const DepthArt cards = DepthArt::upright(colors, {.frameSize = {4, 6}, .origin = {{2, 5}}});
    EXPECT_EQ(cards.sheet().frameCount, 4);
    EXPECT_EQ(cards.sheet().frame(3), (IntRect{4, 6, 4, 6}));
    for (const int top : {0, 6}) {
        EXPECT_EQ(heightAt(cards, 5, top), 4.5);
        EXPECT_EQ(heightAt(cards, 5, top + 4), 0.5);
        EXPECT_EQ(heightAt(cards, 5, top + 5), 0);
    }
}

TEST(DepthArt, BoxWallsRiseFromEachColumnsOwnFoot) {
    Image colors{{2, 10}, red};
    colors.at(1, 9) = colors.at(1, 8) = colors::transparent;
    const DepthArt box = DepthArt::box(colors, 4);
    EXPECT_EQ(heightAt(box, 0, 7), 2.5);
    EXPECT_EQ(heightAt(box, 1, 7), 0.5);
    EXPECT_EQ(heightAt(box, 0, 0), 4);
    EXPECT_EQ(heightAt(box, 1, 3), 4);
    EXPECT_TRUE(isHole(box.sheet().pixels.at(1, 8)));
}

TEST(DepthArt, ADiscInflatesToABall) {
    const DepthArt ball = DepthArt::inflated(disc(20));
    for (const int x : {4, 10, 19, 28}) {
        const double swell = heightAt(ball, x, 19) - 20.5;
        EXPECT_NEAR(swell, std::sqrt(20 * 20 - (x - 19.5) * (x - 19.5)) / 2, 0.6) << x;
    }
}

TEST(DepthArt, TallArtKeepsItsHeightInCoarserSteps) {
    EXPECT_EQ(card({1, 127}, red).sheet().scale, 1);
    const DepthArt tower = card({1, 300}, red);
    EXPECT_NEAR(heightAt(tower, 0, 0), 299.5, 0.75);
    EXPECT_NEAR(heightAt(tower, 0, 200), 99.5, 0.75);
}

TEST(DepthArt, LoadsAColourAndHeightPair) {
    const ScratchDir folder;
    savePng(folder / "colors.png", Image{{4, 1}, {red, green, {9, 9, 9, 100}, blue}});
    savePng(folder / "heights.png", Image{{4, 1}, {rgb(0), rgb(0x141414), rgb(0), rgb(0xFFFFFF)}});
    savePng(folder / "small.png", Image{{2, 1}});
    const DepthArt art = DepthArt::load(folder / "colors.png", folder / "heights.png");
    EXPECT_EQ(art.sheet().pixels.at(0, 0), depthPixel(red, 254));
    EXPECT_EQ(art.sheet().pixels.at(1, 0), depthPixel(green, 234));
    EXPECT_TRUE(isHole(art.sheet().pixels.at(2, 0)));
    EXPECT_EQ(art.sheet().pixels.at(3, 0), depthPixel(blue, 0));
    EXPECT_EQ(heightAt(DepthArt::load(folder / "colors.png", folder / "heights.png", {}, 16), 3, 0), 16);
    const auto bytes = [&](const char* name) { return detail::readFile(folder / name); };
    EXPECT_EQ(DepthArt::loadFromMemory(bytes("colors.png"), bytes("heights.png")).sheet().pixels.at(1, 0),
              depthPixel(green, 234));
    EXPECT_THROW(DepthArt::loadFromMemory(bytes("colors.png"), bytes("small.png")), FileError);
    EXPECT_THROW(DepthArt::load(folder / "colors.png", folder / "small.png"), FileError);
    EXPECT_THROW(DepthArt::load(folder / "colors.png", folder / "missing.png"), FileError);
}

TEST(DepthArt, RefusesWhatCannotBeArt) {
    const Image colors{{8, 8}, red};
    EXPECT_THROW(DepthArt::floor(Image{}), std::invalid_argument);
    EXPECT_THROW(DepthArt::floor(colors, {.frameSize = {3, 8}}), std::invalid_argument);
    EXPECT_THROW(DepthArt::box(colors, -1), std::invalid_argument);
    EXPECT_THROW(DepthArt::inflated(colors, {}, NAN), std::invalid_argument);
    EXPECT_THROW(DepthArt::fromHeights(colors, Image{{8, 7}}), std::invalid_argument);
    EXPECT_THROW(DepthArt::procedural({8, 8}, {}), std::invalid_argument);
    EXPECT_THROW(DepthArt::water({8, 8}, blue, {.wavelength = 0}), std::invalid_argument);
    EXPECT_THROW(DepthArt{}.rippling(), std::invalid_argument);
}

using DepthPainters = DepthStage;

TEST_F(DepthPainters, AreGivenJustThePartInView) {
    const DepthArt art = DepthArt::procedural({40, 40}, [](const DepthCanvas& canvas) {
        EXPECT_TRUE(isHole(canvas.pixels.at(0, 0)));
        EXPECT_LT(canvas.pixels.width, 40);
        for (int y = 0; y < canvas.pixels.height; ++y) {
            for (int x = 0; x < canvas.pixels.width; ++x) {
                const Rgba8 color{static_cast<std::uint8_t>(canvas.offset.x + x),
                                  static_cast<std::uint8_t>(canvas.corner.x + x),
                                  static_cast<std::uint8_t>(canvas.time)};
                canvas.pixels.at(x, y) = depthPixel(color, groundDepth);
            }
        }
    });
    scene.sprites = {{.art = &art, .position = {100, 80}}, {.art = &art, .position = {900, 80}}};
    scene.time = 7;
    EXPECT_EQ(draw({100, 0}).at(5, 5), (Rgba8{25, 105, 7}));
}

TEST_F(DepthPainters, RunInOrderOverTheFlippedArt) {
    const auto copy = [](int from, int to) {
        return [=](const DepthCanvas& canvas) { canvas.pixels.at(to, 0) = canvas.pixels.at(from, 0); };
    };
    const DepthArt art =
        DepthArt::floor(Image{{4, 1}, {red, red, green, blue}}).painted(copy(0, 2)).painted(copy(2, 3));
    scene.sprites = {{.art = &art, .position = {2, 2}, .flipX = true}};
    EXPECT_TRUE(samePicture(draw().view().cropped({0, 0, 4, 1}), Image{{4, 1}, {blue, green, blue, blue}}));
}

TEST_F(DepthPainters, WaterMovesAndItsTilesHaveNoSeams) {
    layGround(DepthArt::water({16, 16}, blue));
    const Image before = draw();
    scene.time = 0.5;
    const Image tiled = draw();
    EXPECT_NE(tiled, before);

    const DepthArt lake = DepthArt::water({100, 100}, blue);
    scene.tiles.clear();
    scene.sprites = {{.art = &lake, .position = {33, 170}}};
    EXPECT_TRUE(samePicture(draw(), tiled));
}

TEST_F(DepthPainters, AFaultReachesTheCallerAndKeepsTheLastPicture) {
    layGround(red);
    const ImageView picture = renderer.render(scene, {64, 64});
    const DepthArt art = DepthArt::procedural({4, 4}, [](const DepthCanvas& canvas) { canvas.relief.at(1, 1) = NAN; });
    scene.sprites = {{.art = &art, .position = {20, 20}}};
    EXPECT_THROW(renderer.render(scene, {128, 128}), std::invalid_argument);
    EXPECT_TRUE(samePicture(picture, Image{{64, 64}, red}));
}

TEST_F(DepthPainters, AGamesOwnCountAsChangedUnlessItGivesAVersion) {
    int calls = 0;
    const DepthArt art = DepthArt::procedural({4, 4}, [&](const DepthCanvas&) { ++calls; });
    scene.sprites = {{.art = &art, .position = {20, 20}}};
    const auto callsAfterTwoPictures = [&] {
        draw();
        draw();
        return calls;
    };
    EXPECT_EQ(callsAfterTwoPictures(), 2);
    scene.painterVersion = 1;
    EXPECT_EQ(callsAfterTwoPictures(), 3);
    scene.painterVersion = 2;
    EXPECT_EQ(callsAfterTwoPictures(), 4);
    scene.time = 1;
    EXPECT_EQ(callsAfterTwoPictures(), 5);
}

}  // namespace
}  // namespace weft::test
