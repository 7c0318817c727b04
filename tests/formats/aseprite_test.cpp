#include <weft/png.h>

#include <array>
#include <random>

#include "support/aseprite_builder.h"
#include "support/corpus.h"
#include "support/damage.h"
#include "support/pictures.h"
#include "support/places.h"

namespace weft::test {
namespace {

using Kind = AsepriteLayerKind;
using Mode = AsepriteBlendMode;

constexpr Rgba8 red = rgb(0xFF0000), green = rgb(0x00FF00), blue = rgb(0x0000FF), none = colors::transparent;

LoadedImage drawn(const AsepriteBuilder& file, int frame = 0) { return flatten(decodeAseprite(file.bytes()), frame); }
Rgba8 pixel(const AsepriteBuilder& file, int frame = 0) { return drawn(file, frame).image.at(0, 0); }

testing::AssertionResult refused(const Bytes& bytes, std::string_view cause = {}) {
    return refuses([&] { decodeAseprite(bytes, "a.ase"); }, "a.ase: ", cause);
}

/// Forgets the colour of transparent pixels, and changes no other.
Image visible(Image image) {
    std::ranges::replace_if(image.pixels(), [](Rgba8 c) { return c.a == 0; }, none);
    return image;
}

AsepriteBuilder indexedSprite(PixelSize size) {
    AsepriteBuilder file{size, AsepriteColorMode::Indexed};
    file.palette({colors::white, red, red, blue});
    return file;
}

TEST(Aseprite, RealFilesMatchAsepritesOwnExports) {
    const auto cases = corpusCases("aseprite");
    WEFT_NEEDS(!cases.empty(), "the corpus");
    for (const CorpusCase& c : cases) {
        const LoadedImage flat = flatten(loadAseprite(c.input), c.frame);
        EXPECT_TRUE(samePicture(visible(flat.image), visible(loadPng(c.expected).image))) << c.input << ' ' << c.frame;
        EXPECT_EQ(flat.indexed(), c.features.starts_with("indexed")) << c.input;
    }
}

TEST(Aseprite, ALinkedFrameEqualsItsOriginalAndAnEmptyOneKeepsItsSlot) {
    AsepriteBuilder builder{{2, 1}, AsepriteColorMode::Rgba, 40};
    builder.layer().fill({.at = {1, 0}}, red).frame(250).frame(0).linkedCel({.at = {1, 0}}, 0);
    const AsepriteFile file = decodeAseprite(builder.bytes());
    ASSERT_EQ(file.frames.size(), 3);
    EXPECT_EQ(flatten(file, 0).image, (Image{{2, 1}, {none, red}}));
    EXPECT_EQ(flatten(file, 1).image, (Image{{2, 1}}));
    EXPECT_EQ(flatten(file, 2).image, flatten(file, 0).image);
    EXPECT_EQ(file.frames[0].milliseconds, 40);
    EXPECT_EQ(file.frames[1].milliseconds, 250);
    EXPECT_EQ(file.frames[2].milliseconds, 70) << "a frame with no duration takes the header's";
    EXPECT_THROW(flatten(file, 3), std::invalid_argument);
}

TEST(Aseprite, CelsAreClippedToTheCanvas) {
    AsepriteBuilder file{{2, 1}};
    file.layer().rawCel({.at = {-1, -1}, .size = {2, 2}}, bytesOf({red, red, red, blue}));
    file.layer().fill({.layer = 1, .at = {32767, -32768}}, green);
    EXPECT_EQ(drawn(file).image, (Image{{2, 1}, {blue, none}}));
}

TEST(Aseprite, HiddenAndReferenceLayersAreNotDrawn) {
    AsepriteBuilder builder{{1, 1}};
    builder.layer().layer({.flags = 0}).layer({.flags = 65}).layer({.flags = 0, .kind = Kind::Group});
    builder.layer({.kind = Kind::Group, .level = 1}).layer({.level = 2});
    builder.fill({}, red).fill({.layer = 1}, blue).fill({.layer = 2}, blue).fill({.layer = 5}, green);
    AsepriteFile file = decodeAseprite(builder.bytes());
    EXPECT_EQ(flatten(file).image.at(0, 0), red);
    file.layers[3].visible = true;
    EXPECT_EQ(flatten(file).image.at(0, 0), green);
    file.images.clear();
    EXPECT_THROW(flatten(file), std::invalid_argument);
}

TEST(Aseprite, OpacitiesMultiplyWhenTheHeaderSaysLayersHaveThem) {
    AsepriteBuilder file{{1, 1}};
    file.layer({.opacity = 128}).fill({.opacity = 128}, red);
    EXPECT_EQ(pixel(file), (Rgba8{255, 0, 0, 64}));
    file.flags = 0;
    EXPECT_EQ(pixel(file), (Rgba8{255, 0, 0, 128}));
}

TEST(Aseprite, AGroupIsDrawnApartOnlyWhenTheHeaderSaysSo) {
    AsepriteBuilder file{{1, 1}};
    file.layer().layer({.kind = Kind::Group, .blend = Mode::Addition, .opacity = 51});
    file.layer({.level = 1}).layer({.level = 1}).fill({}, red).fill({.layer = 2}, green).fill({.layer = 3}, blue);
    EXPECT_EQ(pixel(file), blue);
    file.flags = 3;
    EXPECT_EQ(pixel(file), (Rgba8{255, 0, 51}));
}

TEST(Aseprite, ZIndexMovesACelAndBreaksTies) {
    const auto top = [](int lowerZ, int upperZ) {
        AsepriteBuilder file{{1, 1}};
        file.layer().layer().layer().fill({.zIndex = lowerZ}, red).fill({.layer = 2, .zIndex = upperZ}, blue);
        return pixel(file);
    };
    EXPECT_EQ(top(1, 0), blue);
    EXPECT_EQ(top(2, 0), red);
    EXPECT_EQ(top(0, -1), blue);
    EXPECT_EQ(top(0, -2), red);
}

TEST(Aseprite, GreyHasAlphaAndNoHue) {
    AsepriteBuilder file{{1, 1}, AsepriteColorMode::Grayscale};
    EXPECT_EQ(pixel(file.layer().cel({}, {90, 200})), (Rgba8{90, 90, 90, 200}));
    EXPECT_EQ(pixel(file.layer({.blend = Mode::Hue}).cel({.layer = 1}, {30, 255})), rgb(0x1E1E1E));
}

TEST(Aseprite, IndicesSurviveStackedLayers) {
    AsepriteBuilder file = indexedSprite({4, 1});
    file.transparentIndex = 3;
    file.layer().layer().cel({.size = {4, 1}}, {0, 1, 1, 3}).cel({.layer = 1, .size = {4, 1}}, {3, 3, 2, 3});
    const LoadedImage flat = drawn(file);
    EXPECT_EQ(flat.indices, (Bytes{0, 1, 2, 3}));
    EXPECT_EQ(flat.palette, (std::vector<Rgba8>{colors::white, red, red, {0, 0, 255, 0}}));
    EXPECT_TRUE(samePicture(visible(flat.image), Image{{4, 1}, {colors::white, red, red, none}}));
}

TEST(Aseprite, ABackgroundShowsTheTransparentIndex) {
    AsepriteBuilder file = indexedSprite({2, 1});
    file.layer({.flags = 9}).layer().cel({.size = {2, 1}}, {0, 1}).cel({.layer = 1, .size = {2, 1}}, {0, 0});
    EXPECT_EQ(drawn(file).image, (Image{{2, 1}, {colors::white, red}}));
    EXPECT_EQ(drawn(file).indices, (Bytes{0, 1}));
}

TEST(Aseprite, BlendingTurnsAnIndexedFrameToTrueColour) {
    const LoadedImage flat =
        drawn(indexedSprite({1, 1}).layer().layer({.opacity = 51}).cel({}, {1}).cel({.layer = 1}, {3}));
    EXPECT_FALSE(flat.indexed());
    EXPECT_EQ(flat.image.at(0, 0), (Rgba8{204, 0, 51}));
}

TEST(Aseprite, APaletteHoldsFromItsFrameOn) {
    AsepriteBuilder file = indexedSprite({1, 1});
    file.layer().cel({}, {3}).frame().palette({green}, 3).linkedCel({}, 0).frame().linkedCel({}, 0);
    EXPECT_EQ(pixel(file, 0), blue);
    EXPECT_EQ(pixel(file, 1), green);
    EXPECT_EQ(pixel(file, 2), green);
}

TEST(Aseprite, OldPalettesCountOnlyWithoutANewOne) {
    const Bytes oneColourAtThree{1, 0, 3, 1, 63, 21, 0};
    AsepriteBuilder old{{1, 1}, AsepriteColorMode::Indexed};
    EXPECT_EQ(pixel(old.layer().cel({}, {3}).chunk(0x0011, oneColourAtThree)), (Rgba8{255, 85, 0}));
    EXPECT_EQ(pixel(old.chunk(0x0004, oneColourAtThree)), (Rgba8{63, 21, 0}));
    EXPECT_EQ(pixel(indexedSprite({1, 1}).layer().cel({}, {3}).chunk(0x0004, oneColourAtThree)), blue);
}

TEST(Aseprite, TilesFlipDiagonallyFirst) {
    constexpr auto x = AsepriteBuilder::flipX, y = AsepriteBuilder::flipY, d = AsepriteBuilder::flipDiagonal;
    const std::pair<std::uint32_t, Bytes> cases[] = {{1, {1, 2, 3, 4}},         {1 | x, {2, 1, 4, 3}},
                                                     {1 | y, {3, 4, 1, 2}},     {1 | x | y, {4, 3, 2, 1}},
                                                     {1 | d, {1, 3, 2, 4}},     {1 | d | x | y, {4, 2, 3, 1}},
                                                     {1 | d | x, {3, 1, 4, 2}}, {1 | d | y, {2, 4, 1, 3}},
                                                     {0, {0, 0, 0, 0}},         {2, {0, 0, 0, 0}}};
    for (const auto& [tile, expected] : cases) {
        AsepriteBuilder file = indexedSprite({2, 2});
        file.palette({green}, 4).tileset(7, {2, 2}, 2, {1, 1, 1, 1, 1, 2, 3, 4});
        file.layer({.kind = Kind::Tilemap, .tileset = 7}).tilemapCel({.at = {-2, 0}, .size = {2, 1}}, {1, tile});
        EXPECT_EQ(drawn(file).indices, expected) << std::hex << tile;
    }
}

/// Every kind of chunk that the reader knows.
AsepriteBuilder everything() {
    AsepriteBuilder file = indexedSprite({6, 4});
    file.flags = 3;
    file.note("sprite").tileset(0, {2, 2}, 2, {0, 0, 0, 0, 1, 2, 3, 1}).note("tileset");
    file.layer({.name = "body", .kind = Kind::Group}).layer({.level = 1, .blend = Mode::Hue}).note("skin");
    file.layer({.kind = Kind::Tilemap, .level = 1}).chunk(0x7777, {1, 2, 3});
    file.tags({{"walk", 0, 1, PlayDirection::PingPong, 3}, {"rest", 1, 9}}).note("first").note("second");
    file.slice({"hit", {{0, {1, -2, 3, 4}, IntRect{1, 1, 1, 2}, IntPoint{2, 3}}, {1, {}, IntRect{}, IntPoint{}}}});
    file.rawCel({.layer = 1, .size = {2, 2}}, {0, 1, 2, 3}).chunk(0x2006, Bytes(36)).note("step");
    return file.tilemapCel({.layer = 2, .size = {2, 1}}, {1, 0}).frame().linkedCel({.layer = 1}, 0);
}

TEST(Aseprite, TagsSlicesAndNotesAreRead) {
    const AsepriteFile file = decodeAseprite(everything().bytes());
    ASSERT_EQ(file.tags.size(), 2);
    EXPECT_EQ(file.tags[0].name, "walk");
    EXPECT_EQ(file.tags[0].direction, PlayDirection::PingPong);
    EXPECT_EQ(file.tags[0].repeat, 3);
    EXPECT_EQ(file.tags[1].last, 1) << "a tag is cut to the frames that there are";
    EXPECT_EQ(file.tags[0].note + file.tags[1].note, "firstsecond");
    EXPECT_EQ(file.layers[0].note + file.layers[1].note + file.frames[1].cels[0].note, "skinstep");
    const SliceKey hit = file.slices.at(0).at(0).value();
    EXPECT_EQ(hit.bounds, (IntRect{1, -2, 3, 4}));
    EXPECT_EQ(hit.center, (IntRect{1, 1, 1, 2}));
    EXPECT_EQ(hit.pivot, IntPoint(2, 3));
    EXPECT_FALSE(file.slices[0].at(1));
}

TEST(Aseprite, DecodeImageTellsFormatsByContent) {
    const Image picture{{1, 1}, red};
    EXPECT_EQ(decodeImage(encodePng(picture)).image, picture);
    EXPECT_EQ(decodeImage(AsepriteBuilder{{1, 1}}.layer().fill({}, red).bytes()).image, picture);
}

using Rgb = std::array<double, 3>;

double lum(Rgb c) { return 0.3 * c[0] + 0.59 * c[1] + 0.11 * c[2]; }

/// The hue of `hue` at the saturation of `sat` and the luminosity of `light`, scaled towards grey until it fits.
Rgb combine(Rgb hue, Rgb sat, Rgb light) {
    const auto range = [](Rgb c) { return std::ranges::max(c) - std::ranges::min(c); };
    const double hueLum = lum(hue);
    const double grey = lum(light);
    double scale = range(sat) / range(hue);
    for (const double c : hue) scale = std::min(scale, (c > hueLum ? 1 - grey : grey) / std::abs(c - hueLum));
    for (double& c : hue) c = grey + (c - hueLum) * scale;
    return hue;
}

/// The W3C's formulas, for an opaque source on an opaque backdrop.
double formula(Mode mode, Rgb backdrop, Rgb source, int channel) {
    const double b = backdrop[channel];
    const double s = source[channel];
    const double d = b <= 0.25 ? 16 * b * b * b - 12 * b * b + 4 * b : std::sqrt(b);
    const double byMode[] = {s,
                             b * s,
                             1 - (1 - b) * (1 - s),
                             b <= 0.5 ? 2 * b * s : 1 - 2 * (1 - b) * (1 - s),
                             std::min(b, s),
                             std::max(b, s),
                             b / (1 - s),
                             1 - (1 - b) / s,
                             s <= 0.5 ? 2 * b * s : 1 - 2 * (1 - b) * (1 - s),
                             s <= 0.5 ? b - (1 - 2 * s) * b * (1 - b) : b + (2 * s - 1) * (d - b),
                             std::abs(b - s),
                             b + s - 2 * b * s,
                             combine(source, backdrop, backdrop)[channel],
                             combine(backdrop, source, backdrop)[channel],
                             combine(source, source, backdrop)[channel],
                             combine(backdrop, backdrop, source)[channel],
                             b + s,
                             b - s,
                             b / s};
    return std::clamp(byMode[static_cast<int>(mode)], 0.0, 1.0);
}

TEST(Aseprite, AllNineteenBlendModesFollowTheirFormulas) {
    constexpr int count = 200;
    std::mt19937 random{1};
    const auto colors = [&] {
        std::vector<Rgba8> row;
        while (row.size() < count) {
            const Rgba8 c = rgb((1 + random() % 254) << 16 | (1 + random() % 254) << 8 | (1 + random() % 254));
            // Channels that tie are where Aseprite's hue and saturation went wrong before 1.3.15.1.
            row.push_back(std::array{c, Rgba8{c.g, c.g, c.b}, Rgba8{c.r, c.g, c.g}}[random() % 3]);
            if (row.back().r == row.back().g && row.back().g == row.back().b) row.pop_back();
        }
        return row;
    };
    const auto unit = [](Rgba8 c) { return Rgb{c.r / 255.0, c.g / 255.0, c.b / 255.0}; };
    for (int number = 0; number < 19; ++number) {
        const auto mode = static_cast<Mode>(number);
        const std::vector<Rgba8> under = colors(), over = colors();
        AsepriteBuilder file{{count, 1}};
        file.layer().layer({.blend = mode}).cel({.size = {count, 1}}, bytesOf(under));
        const Image image = drawn(file.cel({.layer = 1, .size = {count, 1}}, bytesOf(over))).image;
        for (int i = 0; i < count * 3; ++i) {
            const double expected = formula(mode, unit(under[i / 3]), unit(over[i / 3]), i % 3);
            ASSERT_NEAR(unit(image.at(i / 3, 0))[i % 3] * 255, expected * 255, 1.001) << "mode " << number;
        }
    }
}

TEST(AsepriteBadInput, EveryTruncationIsRefused) {
    const Bytes whole = everything().bytes();
    for (auto end = whole.begin(); end != whole.end(); ++end) EXPECT_TRUE(refused({whole.begin(), end}));
}

TEST(AsepriteBadInput, ADamagedFileIsRefusedOrDrawsConsistently) {
    const Bytes whole = everything().bytes();
    int loaded = 0;
    for (unsigned seed = 0; seed < 5000; ++seed) {
        const auto load = [&] {
            const AsepriteFile file = decodeAseprite(damaged(whole, seed), "a.ase");
            ++loaded;
            for (const AnimationTag& tag : file.tags) EXPECT_LT(tag.frameAt(seed), std::ssize(file.frames));
            if (file.size.area() > 4096) return;
            const LoadedImage flat = flatten(file, static_cast<int>(seed % file.frames.size()));
            EXPECT_EQ(flat.image.size(), file.size);
            for (std::size_t i = 0; i < flat.indices.size(); ++i) {
                ASSERT_EQ(flat.palette.at(flat.indices[i]), flat.image.pixels()[i]) << seed;
            }
        };
        ASSERT_TRUE(loadsOrRefuses(load, "a.ase: ")) << seed;
    }
    EXPECT_GT(loaded, 1000);
}

TEST(AsepriteBadInput, DecompressionBombsAreRefusedByName) {
    const Bytes zeros(1 << 22);
    EXPECT_TRUE(refused(AsepriteBuilder{{8, 8}}.layer().cel({.size = {8, 8}}, zeros).bytes(), "size limit of 256"));
    EXPECT_TRUE(refused(AsepriteBuilder{{8, 8}}.layer().cel({.size = {16000, 16000}}, {}).bytes(), "past the limit"));
    EXPECT_TRUE(refused(AsepriteBuilder{{8, 8}}.tileset(0, {65535, 65535}, 1 << 30, {0}).bytes(), "past the limit"));
    EXPECT_TRUE(refused(AsepriteBuilder{{65535, 65535}}.bytes(), "image size limit"));
    AsepriteBuilder many{{4096, 4096}};
    many.layer();
    for (int i = 0; i < 17; ++i) many.cel({.size = {4096, 4096}}, {}).frame();
    EXPECT_TRUE(refused(many.bytes(), "decompressed size limit of 1073741824"));
}

TEST(AsepriteBadInput, DeepGroupsAreRefusedByName) {
    AsepriteBuilder file{{1, 1}};
    for (int level = 0; level < 100'000; ++level) file.layer({.kind = Kind::Group, .level = level});
    EXPECT_TRUE(refused(file.bytes(), "nesting limit of 256"));
}

TEST(AsepriteBadInput, BrokenReferencesAreNamed) {
    const auto sprite = [] { return AsepriteBuilder{{1, 1}}; };
    const LayerFields tilemap{.name = "\x1B[2J", .kind = Kind::Tilemap};
    EXPECT_TRUE(refused(sprite().fill({}, red).bytes(), "layer 0, which is missing"));
    EXPECT_TRUE(refused(sprite().layer().linkedCel({}, 0).bytes(), "linked to frame 0"));
    EXPECT_TRUE(refused(sprite().layer({.level = 1}).bytes(), "no group"));
    EXPECT_TRUE(refused(sprite().layer(tilemap).bytes(), "is missing"));
    EXPECT_TRUE(refused(sprite().tileset(0, {8, 8}, 4, {}).layer(tilemap).bytes(), "external tileset"));
    EXPECT_TRUE(refused(encodePng(Image{{1, 1}}), "not an Aseprite file"));
}

}  // namespace
}  // namespace weft::test
