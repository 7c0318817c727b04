#include <gif_lib.h>
#include <weft/gif.h>

#include <numeric>

#include "support/damage.h"
#include "support/pictures.h"
#include "support/places.h"
#include "support/random_scene.h"

namespace weft::test {
namespace {

/// What a viewer shows.
struct Playback {
    std::vector<Image> frames;
    /// In hundredths of a second.
    std::vector<int> delays;
    /// -1 if the file does not ask for repeats.
    int repeats = -1;
};

Playback play(const std::filesystem::path& path) {
    int error = 0;
    GifFileType* gif = DGifOpenFileName(path.string().c_str(), &error);
    if (gif == nullptr || DGifSlurp(gif) != GIF_OK) throw std::runtime_error{"giflib cannot read the file"};
    Playback playback;
    const ExtensionBlock* loop = gif->SavedImages[0].ExtensionBlocks;
    if (loop->Function == APPLICATION_EXT_FUNC_CODE) playback.repeats = loop[1].Bytes[1] | loop[1].Bytes[2] << 8;
    Image screen{{gif->SWidth, gif->SHeight}};
    for (int i = 0; i < gif->ImageCount; ++i) {
        GraphicsControlBlock control{};
        DGifSavedExtensionToGCB(gif, i, &control);
        const GifImageDesc& part = gif->SavedImages[i].ImageDesc;
        const ImageSpan area = screen.span().cropped({part.Left, part.Top, part.Width, part.Height});
        for (int at = 0; at < part.Width * part.Height; ++at) {
            const int index = gif->SavedImages[i].RasterBits[at];
            const GifColorType c = part.ColorMap->Colors[index];
            if (index != control.TransparentColor) area.at(at % part.Width, at / part.Width) = {c.Red, c.Green, c.Blue};
        }
        playback.frames.push_back(screen);
        playback.delays.push_back(control.DelayTime);
        if (control.DisposalMode == DISPOSE_BACKGROUND) copyPixels(Image{area.size()}, area);
    }
    DGifCloseFile(gif, &error);
    return playback;
}

Playback roundTrip(const std::vector<Image>& frames, double milliseconds = 100, const GifOptions& options = {}) {
    const ScratchDir dir;
    GifWriter writer{dir / "a.gif", frames[0].size(), options};
    for (const Image& frame : frames) writer.add(frame, milliseconds);
    writer.finish();
    return play(dir / "a.gif");
}

Image ramp(PixelSize size, int blueness) {
    Image image{size};
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) image.at(x, y) = rgb(x * 2 << 16 | y * 2 << 8 | blueness);
    }
    return image;
}

TEST(Gif, PixelsThatComeAndGoAreExact) {
    for (unsigned seed = 0; seed < 20; ++seed) {
        std::mt19937 random{seed};
        std::vector<Image> frames;
        Image picture{{12, 9}};
        for (int i = 0; i < 12; ++i) {
            const IntRect area{int(random() % 8), int(random() % 6), int(random() % 5), int(random() % 4)};
            const Rgba8 color = random() % 3 == 0 ? colors::transparent : rgb(random());
            copyPixels(Image{area.size(), color}, picture.span().cropped(area));
            frames.push_back(picture);
        }
        EXPECT_TRUE(roundTrip(frames).frames == frames) << seed;
    }
}

TEST(Gif, AllOf256ColoursAreKeptAlsoAfterAReducedFrame) {
    std::vector<Image> frames{enlarged(ramp({16, 16}, 0), 2), enlarged(ramp({16, 16}, 9), 2), ramp({32, 32}, 0)};
    frames.emplace_back(frames[2].size(), colors::white);
    copyPixels(frames[2].view().cropped({0, 0, 15, 17}), frames[3].span().cropped({0, 0, 15, 17}));
    const Playback playback = roundTrip(frames);
    for (const int i : {0, 1, 3}) EXPECT_TRUE(samePicture(playback.frames[i], frames[i])) << i;
}

TEST(Gif, ManyColoursAreReducedAsWellAsAnEvenGridWould) {
    Image picture = ramp({128, 128}, 50);
    picture.at(5, 5) = colors::transparent;
    const Image shown = roundTrip({picture}).frames[0];
    EXPECT_EQ(shown.at(5, 5), colors::transparent);
    const double squares = std::inner_product(
        shown.pixels().begin(), shown.pixels().end(), picture.pixels().begin(), 0.0, std::plus{},
        [](Rgba8 a, Rgba8 b) { return std::pow(a.r - b.r, 2) + std::pow(a.g - b.g, 2) + std::pow(a.b - b.b, 2); });
    // Cells 16 levels wide have a variance of 16 * 16 / 12 along each of two channels.
    EXPECT_LT(squares / (128 * 128), 2 * 16 * 16 / 12.0 * 1.05);
}

TEST(Gif, AlphaIsCutAtAHalf) {
    const Image shown = roundTrip({Image{{2, 1}, {{9, 9, 9, 127}, {9, 9, 9, 128}}}}).frames[0];
    EXPECT_EQ(shown, (Image{{2, 1}, {colors::transparent, rgb(0x090909)}}));
}

TEST(Gif, RoundedDurationsKeepTheRunningTime) {
    const std::vector<Image> frames(60, Image{{1, 1}, colors::white});
    EXPECT_EQ(roundTrip(frames, 250).delays, std::vector<int>(60, 25));
    for (const double milliseconds : {1000 / 60.0, 1000 / 30.0, 125.0}) {
        const std::vector<int> delays = roundTrip(frames, milliseconds).delays;
        EXPECT_NEAR(std::reduce(delays.begin(), delays.end()), 6 * milliseconds, 1);
        EXPECT_GE(std::ranges::min(delays), 2);
    }
}

TEST(Gif, PlaysAsOftenAsAsked) {
    const std::vector<Image> frames{Image{{1, 1}}};
    EXPECT_EQ(roundTrip(frames).repeats, 0);
    EXPECT_EQ(roundTrip(frames, 100, {.plays = 1}).repeats, -1);
    EXPECT_EQ(roundTrip(frames, 100, {.plays = 301}).repeats, 300);
}

TEST(Gif, MistakesAreRefusedAndLeaveNoFile) {
    const ScratchDir dir;
    {
        GifWriter writer{dir / "a.gif", {2, 2}};
        EXPECT_THROW(writer.finish(), std::logic_error);
        EXPECT_THROW(writer.add(Image{{3, 2}}, 100), std::invalid_argument);
        EXPECT_THROW(writer.add(Image{{2, 2}}, std::nan("")), std::invalid_argument);
        writer.add(Image{{2, 2}}, 100);
        writer.add(Image{{2, 2}}, 100);
    }
    EXPECT_TRUE(refuses([&] { GifWriter(dir / "a.gif", {65536, 1}); }, dir.path().string(), "limit of 65535"));
    EXPECT_TRUE(std::filesystem::is_empty(dir.path()));
}

}  // namespace
}  // namespace weft::test
