// JPEG, BMP and GIF. make_files.sh says what each file shows.
#include <weft/aseprite.h>
#include <weft/limits.h>

#include "core/files.h"
#include "formats/gif/read.h"
#include "support/aseprite_builder.h"
#include "support/damage.h"
#include "support/pictures.h"
#include "support/places.h"

namespace weft::test {
namespace {

std::filesystem::path sampleDir() { return sourceDir() / "tests/formats/files/image"; }
Bytes sample(std::string_view name) { return detail::readFile(sampleDir() / name); }

Image painted(const auto& colorAt) {
    Image image{{21, 13}};
    for (int i = 0; i < 21 * 13; ++i) image.pixels()[i] = colorAt(i % 21, i / 21);
    return image;
}
Rgba8 rampAt(int x, int y) { return rgb(12 * x << 16 | 20 * y << 8 | 128); }
Rgba8 checkAt(int x, int y) { return rgb(std::array{0xFF0000U, 0xFF00U, 0xFFU, 0xFFFFFFU}[(x + 2 * y) % 4]); }

/// The most that any channel of a sample is off.
int worstError(std::string_view name, const auto& colorAt) {
    const Image image = decodeImage(sample(name)).image, expected = painted(colorAt);
    if (image.size() != expected.size()) return 256;
    int worst = 0;
    for (std::size_t i = 0; i < image.pixels().size(); ++i) {
        const Rgba8 a = image.pixels()[i], b = expected.pixels()[i];
        worst = std::max({worst, std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b), std::abs(a.a - b.a)});
    }
    return worst;
}

testing::AssertionResult imageRefused(const Bytes& bytes, std::string_view cause = {}) {
    return refuses([&] { decodeImage(bytes, "art"); }, "art: ", cause);
}

void append(Bytes& to, std::initializer_list<std::int64_t> numbers, int width) {
    for (const std::int64_t number : numbers) {
        for (int i = 0; i < width; ++i) to.push_back(static_cast<std::uint8_t>(number >> 8 * i));
    }
}

/// `table` is the palette, or the masks.
Bytes bmp(PixelSize size, int bits, int compression, std::initializer_list<std::int64_t> table, const Bytes& pixels) {
    Bytes file{'B', 'M'};
    append(file, {0, 0, 54 + 4 * std::ssize(table), 40, size.width, size.height, bits << 16 | 1, compression}, 4);
    append(file, {0, 0, 0, bits <= 8 ? std::ssize(table) : 0, 0}, 4);
    append(file, table, 4);
    file.insert(file.end(), pixels.begin(), pixels.end());
    return file;
}

struct GifPatch {
    int left = 0;
    Bytes indices{};
    int disposal = 1;
    bool ownPalette = false;
};

/// A GIF one pixel high. Its greys are 0, 1 and 2, or 10 more in a frame's own palette; index 3 is transparent.
Bytes gifRow(int width, const std::vector<GifPatch>& patches) {
    Bytes file{'G', 'I', 'F', '8', '9', 'a'};
    append(file, {width, 1, 0x81}, 2);
    file.push_back(0);
    append(file, {0, 0x010101, 0x020202, 0}, 3);
    for (const GifPatch& patch : patches) {
        append(file, {0x21, 0xF9, 4, patch.disposal << 2 | 1, 7, 0, 3, 0, 0x2C}, 1);
        append(file, {patch.left, 0, std::ssize(patch.indices), 1}, 2);
        file.push_back(patch.ownPalette ? 0x81 : 0);
        if (patch.ownPalette) append(file, {0x0A0A0A, 0x0B0B0B, 0x0C0C0C, 0}, 3);
        // With 7-bit indices each code is a byte, from the one that clears the table to the one that ends.
        append(file, {7, std::ssize(patch.indices) + 2, 128}, 1);
        file.insert(file.end(), patch.indices.begin(), patch.indices.end());
        append(file, {129, 0}, 1);
    }
    file.push_back(0x3B);
    return file;
}

/// -1 is transparent.
std::vector<int> greysOf(const LoadedImage& loaded) {
    std::vector<int> greys;
    for (std::size_t i = 0; const Rgba8 pixel : loaded.image.pixels()) {
        greys.push_back(pixel.a == 0 ? -1 : pixel.r);
        if (loaded.indexed()) {
            EXPECT_EQ(loaded.palette.at(loaded.indices[i++]), pixel);
        }
    }
    return greys;
}

TEST(Jpeg, EveryColourSpaceAndScanOrderIsRead) {
    for (const char* name : {"plain.jpg", "progressive.jpg", "rgb.jpg", "cmyk.jpg"}) {
        EXPECT_LE(worstError(name, rampAt), 4) << name;
    }
    EXPECT_LE(worstError("subsampled.jpg", rampAt), 12) << "at an edge, colour is half a step of the ramp off";
    const auto grey = [](int x, int y) { return rgb(0x010101 * std::lround(3.588 * x + 11.74 * y + 14.592)); };
    EXPECT_LE(worstError("grey.jpg", grey), 2);
    EXPECT_TRUE(imageRefused(sample("arithmetic.jpg"), "arithmetic coding"));
    EXPECT_TRUE(imageRefused(sample("lossless.jpg"), "supported"));
}

TEST(Jpeg, OneWhoseFirstSegmentLooksLikeAsepritesMarkIsAJpeg) {
    Bytes file = sample("plain.jpg"), comment{0xFF, 0xFE, 0xE0, 0xA5};
    comment.resize(2 + 0xE0A5);
    file.insert(file.begin() + 2, comment.begin(), comment.end());
    EXPECT_EQ(decodeImage(file).image, decodeImage(sample("plain.jpg")).image);
}

TEST(Jpeg, BombsAreRefused) {
    const auto sized = [](int side) {
        Bytes file = sample("plain.jpg");
        const auto size = std::ranges::search(file, Bytes{0xFF, 0xC0}).begin() + 5;
        size[0] = size[2] = static_cast<std::uint8_t>(side >> 8);
        return file;
    };
    EXPECT_TRUE(imageRefused(sized(60000), "image size limit"));
    EXPECT_TRUE(imageRefused(sized(16000), "cannot hold"));

    Bytes file = sample("progressive.jpg");
    const auto start = std::ranges::search(file, Bytes{0xFF, 0xDA}).begin();
    const auto end = std::ranges::search(std::ranges::subrange{start, file.end()}, Bytes{0xFF, 0xC4}).begin();
    const Bytes scan{start, end};
    const auto at = start - file.begin();
    for (int i = 0; i < limits::jpegScans; ++i) file.insert(file.begin() + at, scan.begin(), scan.end());
    EXPECT_TRUE(imageRefused(file, "100 scans"));
}

TEST(Bmp, AnotherProgramsFilesAreRead) {
    EXPECT_EQ(worstError("24.bmp", rampAt), 0);
    EXPECT_LE(worstError("565.bmp", rampAt), 8) << "five bits";
    const auto faint = [](int x, int y) { return Rgba8{rampAt(x, y).r, rampAt(x, y).g, 128, 102}; };
    EXPECT_EQ(worstError("alpha.bmp", faint), 0);
    for (const char* name : {"4.bmp", "runs.bmp", "os2.bmp"}) {
        EXPECT_EQ(worstError(name, checkAt), 0) << name;
        EXPECT_TRUE(decodeImage(sample(name)).indexed()) << name;
    }
}

TEST(Bmp, RowsRunEitherWayAndIndicesAreKept) {
    const Bytes rows{0b1010'0000, 0, 0, 0, 0b0110'0000};
    const LoadedImage up = decodeImage(bmp({3, 2}, 1, 0, {0x102030, 0xFF405060}, rows));
    EXPECT_EQ(up.indices, (Bytes{0, 1, 1, 1, 0, 1}));
    EXPECT_EQ(up.palette, (std::vector{rgb(0x102030), rgb(0x405060)}));
    EXPECT_EQ(decodeImage(bmp({3, -2}, 1, 0, {0, 1}, rows)).indices, (Bytes{1, 0, 1, 0, 1, 1}));
}

TEST(Bmp, RunsRepeatCopyAndJump) {
    const Bytes runs{3, 0x12, 0, 3, 0x34, 0x50, 0, 0, 0, 2, 2, 1, 9, 0x66, 0, 1};
    EXPECT_EQ(decodeImage(bmp({6, 3}, 4, 2, {0}, runs)).indices,
              (Bytes{0, 0, 6, 6, 6, 6, 0, 0, 0, 0, 0, 0, 1, 2, 1, 3, 4, 5}));
}

TEST(Bmp, TheFourthByteIsAlphaUnlessItIsAlwaysZero) {
    const auto first = [](const Bytes& file) { return decodeImage(file).image.at(0, 0); };
    EXPECT_EQ(first(bmp({2, 1}, 32, 0, {}, {1, 2, 3, 0, 0, 0, 0, 0})), (Rgba8{3, 2, 1, 255}));
    EXPECT_EQ(first(bmp({2, 1}, 32, 0, {}, {1, 2, 3, 0, 0, 0, 0, 9})), (Rgba8{3, 2, 1, 0}));
    EXPECT_EQ(first(bmp({1, 1}, 32, 3, {0xFF, 0xFF00, 0xFF0000}, {1, 2, 3, 4})), (Rgba8{1, 2, 3, 255}));
    EXPECT_EQ(first(bmp({1, 1}, 16, 6, {0xF, 0xF0, 0xF00, 0xF000}, {0x21, 0x03})), (Rgba8{17, 34, 51, 0}));
    EXPECT_EQ(first(bmp({1, 1}, 16, 0, {}, {0x1F, 0x40})), (Rgba8{132, 0, 255, 255}));
}

TEST(Bmp, WhatCannotBeReadIsRefusedByItsCause) {
    EXPECT_TRUE(imageRefused(bmp({1, 1}, 24, 4, {}, Bytes(9)), "compression 4"));
    EXPECT_TRUE(imageRefused(bmp({1, 1}, 7, 0, {0}, Bytes(9)), "7 bits"));
    EXPECT_TRUE(imageRefused(bmp({1, 1}, 8, 0, {}, Bytes(9)), "palette is missing"));
    EXPECT_TRUE(imageRefused(bmp({-1, 1}, 24, 0, {}, Bytes(9)), "cannot be -1x1"));
    EXPECT_TRUE(imageRefused(bmp({9, INT32_MIN}, 24, 0, {}, {}), "image size limit"));
    EXPECT_TRUE(imageRefused(bmp({16000, 16000}, 8, 1, {0}, {0, 1}), "cannot hold"));
}

TEST(GifReading, AnotherProgramsFilesAreRead) {
    EXPECT_EQ(worstError("interlaced.gif", checkAt), 0);
    EXPECT_TRUE(decodeImage(sample("interlaced.gif")).indexed());
    const Bytes file = sample("animated.gif");
    EXPECT_EQ(detail::readGifOutline(file, "").milliseconds, (std::vector{50, 120, 0}));
    detail::GifPlayer player{file, ""};
    for (const int frame : {1, 2, 0, 2}) {
        const auto colorAt = [&](int x, int y) {
            if (frame == 0 || !IntRect{4, 3, 4, 4}.contains(IntPoint{x, y})) return checkAt(x, y);
            return frame == 1 ? colors::black : colors::transparent;
        };
        EXPECT_TRUE(samePicture(player.show(frame).image, painted(colorAt))) << frame;
    }
}

TEST(GifReading, FramesStayClearOrRestoreWhatWasUnderThem) {
    const Bytes file = gifRow(4, {{0, {0, 0, 0}}, {1, {1, 3, 1}, 3}, {0, {2}, 2}, {3, {2, 2, 2}}, {1, {1}, 1, true}});
    detail::GifPlayer player{file, ""};
    EXPECT_EQ(greysOf(player.show(0)), (std::vector{0, 0, 0, -1}));
    EXPECT_EQ(greysOf(player.show(1)), (std::vector{0, 1, 0, 1}));
    EXPECT_EQ(greysOf(player.show(2)), (std::vector{2, 0, 0, -1}));
    EXPECT_EQ(greysOf(player.show(3)), (std::vector{-1, 0, 0, 2}));
    EXPECT_TRUE(player.show(3).indexed());
    EXPECT_EQ(greysOf(player.show(4)), (std::vector{-1, 11, 0, 2}));
    EXPECT_FALSE(player.show(4).indexed());
    EXPECT_EQ(greysOf(decodeImage(gifRow(0, {{1, {2}}}))), (std::vector{-1, 2})) << "the canvas grows to the first";
}

TEST(GifReading, ZerosBetweenBlocksArePassedOver) {
    const Bytes plain = gifRow(1, {{0, {1}}, {0, {2}}});
    const std::ptrdiff_t first = std::ssize(gifRow(1, {})) - 1, second = std::ssize(gifRow(1, {{0, {1}}})) - 1;
    for (const std::ptrdiff_t at : {first, second, std::ssize(plain) - 1}) {
        Bytes file = plain;
        file.push_back(0);
        std::rotate(file.begin() + at, file.end() - 1, file.end());
        EXPECT_EQ(detail::readGifOutline(file, "").milliseconds, (std::vector{70, 70})) << at;
        detail::GifPlayer player{file, ""};
        EXPECT_EQ(greysOf(player.show(1)), std::vector<int>{2}) << at;
    }
}

TEST(GifReading, BombsAreRefused) {
    Bytes vast = gifRow(65535, {{0, {0}}});
    vast[9] = 0xFF;
    EXPECT_TRUE(imageRefused(vast, "image size limit"));
    EXPECT_TRUE(imageRefused(gifRow(1, {}), "no picture"));
    const Bytes endless = gifRow(1, std::vector(limits::sheetFrames + 1, GifPatch{0, {0}}));
    EXPECT_TRUE(refuses([&] { detail::readGifOutline(endless, "art"); }, "art: ", "65536 frames"));
}

TEST(Pictures, OneThatIsCutShortOrDamagedIsRefusedInOneLine) {
    EXPECT_TRUE(imageRefused({}, "empty"));
    EXPECT_TRUE(imageRefused({'R', 'I', 'F', 'F'}, "not a PNG, JPEG, BMP or GIF"));
    for (const std::filesystem::path& path : std::filesystem::directory_iterator{sampleDir()}) {
        const Bytes file = detail::readFile(path);
        const auto load = [](const Bytes& bytes) {
            if (bytes.size() < 10 || bytes[0] != 'G') return void(decodeImage(bytes, "art"));
            const detail::GifOutline gif = detail::readGifOutline(bytes, "art");
            if (gif.size.area() < 1 << 16) detail::GifPlayer{bytes, "art"}.show(int(gif.milliseconds.size()) - 1);
        };
        for (const std::size_t size : {std::size_t{12}, file.size() / 2, file.size() - 6}) {
            const Bytes start{file.data(), file.data() + size};
            const bool hasOwnCause = path.stem() == "arithmetic" || path.stem() == "lossless";
            EXPECT_TRUE(refuses([&] { load(start); }, "art: ", hasOwnCause ? "" : "truncated")) << path << size;
        }
        for (unsigned seed = 0; seed < 200; ++seed) {
            EXPECT_TRUE(loadsOrRefuses([&] { load(damaged(file, seed)); }, "art: ")) << path << seed;
        }
    }
}

}  // namespace
}  // namespace weft::test
