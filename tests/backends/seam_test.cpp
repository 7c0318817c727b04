#include "backends/factory.h"
#include "support/backends.h"
#include "support/pictures.h"
#include "support/random_scene.h"
#include "support/reference_backend.h"

namespace weft::test {

using namespace detail;

namespace {

using namespace seam;

constexpr TextureId target{1}, art{2}, palette{3}, spare{4};
constexpr PixelSize side{24, 16};
constexpr IntRect everything = IntRect::of(side);
constexpr Rgba8 red = rgb(0xff0000), green = rgb(0x00ff00), blue = rgb(0x0000ff);

void write(Backend& backend, TextureId id, ImageView pixels, IntPoint at = {}) {
    backend.updateTexture(id, 0, {at.x, at.y, pixels.width, pixels.height}, pixels.pixels, pixels.stride * 4);
}

void make(Backend& backend, TextureId id, ImageView pixels, TextureUse use = TextureUse::Art) {
    backend.createTexture(id, {.size = pixels.size(), .use = use});
    write(backend, id, pixels);
}

Image read(Backend& backend, TextureId id = target, IntRect area = everything) {
    Image picture{area.size()};
    backend.readTexture(id, area.position(), picture);
    return picture;
}

void run(Backend& backend, const Draw& draw, std::optional<Rgba8> clear = colors::black, TextureId into = target) {
    const Pass passes[] = {DrawPass{into, clear, {&draw, 1}}};
    backend.execute(passes);
}

void show(Backend& backend, const Quad& quad, std::optional<Rgba8> clear = colors::black, TextureId into = target) {
    run(backend, QuadBatch{.quads = {{&quad, 1}}, .count = 1, .clip = everything}, clear, into);
}

constexpr Quad all(TextureId id, TextureId colors = TextureId::None) {
    return {{id, colors, 0, 0, side.width, side.height}};
}

TEST(Reference, BlendsByHand) {
    constexpr Rgba8 source{100, 50, 200}, under{200, 100, 51};
    const auto blend = [&](BlendMode mode) { return referenceBlend(source, under, {.mode = mode}); };
    EXPECT_EQ(blend(BlendMode::Normal), source);
    EXPECT_EQ(blend(BlendMode::Add), (Rgba8{255, 150, 251}));
    EXPECT_EQ(blend(BlendMode::Subtract), (Rgba8{100, 50, 0}));
    EXPECT_EQ(blend(BlendMode::Multiply), (Rgba8{78, 20, 40}));
    EXPECT_EQ(blend(BlendMode::Screen), (Rgba8{222, 130, 211}));
    EXPECT_EQ(blend(BlendMode::Half), (Rgba8{150, 75, 126}));
    EXPECT_EQ(blend(BlendMode::HalfSubtract), (Rgba8{50, 25, 0}));
    EXPECT_EQ(referenceBlend({128, 128, 128, 128}, colors::black, {}), (Rgba8{128, 128, 128}));
    EXPECT_EQ(referenceBlend(source, colors::transparent, {.mode = BlendMode::Subtract}), source);
}

class Seam : public BackendTest {
protected:
    void SetUp() override {
        backend_ =
            makeBackend(GetParam(), backendOptions({.size = [this] { return screenSize_; },
                                                    .show = [this](ImageView shown) { screen_ = Image{shown}; }}));
        backend_->createTexture(target, {.size = side, .use = TextureUse::Target});
    }

    /// Plays `script` on the back end and on the reference, and compares each picture that it takes.
    void compareWithReference(const std::function<void(Backend&, const std::function<void()>& take)>& script) {
        ReferenceBackend reference;
        reference.createTexture(target, {.size = side, .use = TextureUse::Target});
        std::vector<Image> expected;
        script(reference, [&] { expected.push_back(read(reference)); });
        std::size_t taken = 0;
        script(*backend_, [&] {
            EXPECT_TRUE(samePicture(read(*backend_), expected.at(taken))) << "picture " << taken;
            ++taken;
        });
    }

    PixelSize screenSize_{101, 67};
    Image screen_;
    std::unique_ptr<Backend> backend_;
};
WEFT_ON_EACH_BACKEND(Seam);

TEST_P(Seam, ANewTextureIsZeroEvenWhereAnOldOneLay) {
    for (const TextureUse use : {TextureUse::Art, TextureUse::Image, TextureUse::Target}) {
        make(*backend_, art, Image{side, red}, use);
        show(*backend_, all(art));
        backend_->releaseTexture(art);
        backend_->createTexture(art, {.size = side, .use = use});
        EXPECT_TRUE(samePicture(read(*backend_), Image{side, red}));
        show(*backend_, all(art), blue);
        EXPECT_TRUE(samePicture(read(*backend_), Image{side, blue}));
        backend_->releaseTexture(art);
    }
}

TEST_P(Seam, ReadsBackPartOfWhatWasWrittenWithPaddedRows) {
    const Image noise = noisePicture({40, 30}, 1);
    EXPECT_TRUE(samePicture(read(*backend_), Image{side}));
    write(*backend_, target, noise.view().cropped({3, 2, 13, 7}), {5, 6});
    Image wide{PixelSize{30, 5}, red}, expected = wide;
    backend_->readTexture(target, {6, 7}, wide.span().cropped({2, 1, 11, 3}));
    copyPixels(noise.view().cropped({4, 3, 11, 3}), expected.span().cropped({2, 1, 11, 3}));
    EXPECT_TRUE(samePicture(wide, expected));
}

TEST_P(Seam, PassesAlreadyExecutedKeepTheOldPixels) {
    compareWithReference([](Backend& backend, const auto& take) {
        for (const TextureUse use : {TextureUse::Art, TextureUse::Image, TextureUse::Target}) {
            make(backend, art, noisePicture(side, 2), use);
            show(backend, all(art));
            // The update also turns opaque art into cut-out art.
            write(backend, art, Image{PixelSize{5, 3}}, {1, 2});
            write(backend, art, noisePicture({7, 9}, 3), {4, 1});
            show(backend, {all(art).patch, 9, 0}, std::nullopt);
            take();
            backend.releaseTexture(art);
        }
    });
}

TEST_P(Seam, UpdatesIndicesAndPalettesInPart) {
    compareWithReference([](Backend& backend, const auto& take) {
        const Image bytes = noisePicture(side, 4);
        backend.createTexture(art, {.size = {25, 16}, .format = PixelFormat::Index8, .holeIndex = 7});
        make(backend, palette, noisePicture({200, 1}, 5));
        for (const IntRect area : {everything, IntRect{1, 1, 1, 1}, IntRect{3, 2, 6, 5}, IntRect{0, 9, 25, 3}}) {
            backend.updateTexture(art, 0, area, &bytes.at(area.x, 0), 31);
            show(backend, all(art, palette));
            take();
            write(backend, palette, Image{PixelSize{40, 1}, area.x == 1 ? colors::transparent : green},
                  {area.y * 9, 0});
            show(backend, all(art, palette));
            take();
        }
    });
}

TEST_P(Seam, OldArtSurvivesAsMuchMoreIsAdded) {
    const Image first = noisePicture(side, 6);
    make(*backend_, art, first);
    show(*backend_, all(art));
    for (int i = 0; i < 5; ++i) {
        const Image large = noisePicture({700, 500 + i}, i);
        const auto id = static_cast<TextureId>(300 + 700 * i);
        make(*backend_, id, large);
        show(*backend_, {{id, {}, 676, 484, side.width, side.height}});
        EXPECT_TRUE(samePicture(read(*backend_), large.view().cropped({676, 484, side.width, side.height})));
        if (i % 2 == 0) backend_->releaseTexture(id);
    }
    show(*backend_, all(art));
    EXPECT_TRUE(samePicture(read(*backend_), first));
}

TEST_P(Seam, ATargetDrawnInOnePassIsReadByTheNext) {
    compareWithReference([](Backend& backend, const auto& take) {
        make(backend, art, noisePicture({9, 9}, 7));
        backend.createTexture(spare, {.size = side, .use = TextureUse::Target});
        const Quad quads[] = {{{art, {}, 0, 0, 9, 9}, 2, 1}, {all(spare).patch, 5, 3}, {all(target).patch, 6, 2}};
        const auto one = [&](std::size_t i) {
            return Draw{QuadBatch{.quads = {quads}, .first = i, .count = 1, .clip = everything}};
        };
        const Draw draws[] = {one(0), one(1), one(2)};
        const Pass passes[] = {DrawPass{spare, colors::transparent, {draws, 1}}, DrawPass{target, blue, {draws, 2}},
                               DrawPass{spare, std::nullopt, {draws + 2, 1}},
                               DrawPass{target, std::nullopt, {draws + 1, 1}}};
        backend.execute(passes);
        take();
    });
}

TEST_P(Seam, RetainedCellsFollowTheirVersions) {
    compareWithReference([](Backend& backend, const auto& take) {
        make(backend, art, noisePicture({12, 4}, 8));
        const Patch patches[] = {{art, {}, 0, 0, 4, 4}, {art, {}, 4, 0, 4, 4}, {art, {}, 8, 0, 4, 4}};
        std::vector<std::uint32_t> cells(24, 1);
        const auto draw = [&](std::uint64_t version, std::size_t begin = 0, std::size_t end = SIZE_MAX) {
            run(backend, TileMap{.cells = {cells, BufferId{1}, version, begin, end},
                                 .patches = {patches, BufferId{2}, 1},
                                 .size = {6, static_cast<int>(cells.size()) / 6},
                                 .tileSize = {4, 4},
                                 .clip = everything});
            take();
        };
        draw(1);
        draw(1);
        cells[7] = cells[8] = 2;
        draw(2, 7, 9);
        // Version 3 is never drawn, so the range of version 4 is not enough.
        cells[0] = cells[20] = 3;
        draw(4, 20, 21);
        cells.assign(18, 2);
        draw(5, 0, 1);
        cells.assign(60'000, 3);
        draw(6, 0, 1);
        backend.releaseBuffer(BufferId{1});
        draw(6, 0, 0);
    });
}

TEST_P(Seam, RetainedQuadsSeeTheirArtReplaced) {
    compareWithReference([](Backend& backend, const auto& take) {
        const Quad quads[] = {{{art, {}, 1, 1, 8, 8}, 2, 1}, {{art, {}, 0, 0, 4, 4}, 14, 9}};
        for (const int width : {10, 300, 10}) {
            make(backend, art, noisePicture({width, 10}, width), width > 10 ? TextureUse::Image : TextureUse::Art);
            run(backend, QuadBatch{.quads = {quads, BufferId{9}, 1}, .count = 2, .clip = everything});
            take();
            backend.releaseTexture(art);
        }
    });
}

TEST_P(Seam, PresentsLikeTheReference) {
    const Image noise = noisePicture(side, 9);
    write(*backend_, target, noise);
    ASSERT_EQ(backend_->screenSize(), screenSize_);
    for (const Scaling scaling : {Scaling::Nearest, Scaling::Linear, Scaling::Sharp}) {
        for (const IntRect area : {IntRect{2, 1, 96, 64}, IntRect{-20, -9, 141, 89}, IntRect{30, 20, 24, 16},
                                   IntRect{0, 5, 101, 53}, IntRect{9, 9, 17, 11}, IntRect::of(side).moved({-5, -3})}) {
            ASSERT_TRUE(backend_->present(target, area, scaling));
            EXPECT_TRUE(samePicture(screen_, referencePresentation(noise, screenSize_, area, scaling),
                                    scaling == Scaling::Nearest ? exact : filtered))
                << "scaling " << static_cast<int>(scaling) << ", width " << area.width;
        }
    }
}

TEST_P(Seam, PresentsSeeThroughPixelsOverBlackAndFollowsTheScreen) {
    write(*backend_, target, Image{side, Rgba8{60, 0, 30, 128}});
    screenSize_ = {};
    EXPECT_FALSE(backend_->present(target, everything, Scaling::Nearest));
    screenSize_ = side;
    ASSERT_TRUE(backend_->present(target, everything, Scaling::Nearest));
    EXPECT_TRUE(samePicture(screen_, Image{side, Rgba8{60, 0, 30}}));
}

}  // namespace
}  // namespace weft::test
