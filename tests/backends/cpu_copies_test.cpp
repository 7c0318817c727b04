// The CPU back end's copies of art: that they follow every edit, and that an edit rewrites no more than it must.
#include "core/simd.h"
// Highway reads the list of targets from the header above.
#include <hwy/targets.h>

#include <numeric>

#include "backends/cpu/draw_pass.h"
#include "seam/warp.h"
#include "support/heap.h"
#include "support/pictures.h"
#include "support/random_scene.h"
#include "support/reference_backend.h"

namespace weft::test {

using namespace detail;

namespace {

using namespace seam;

/// The CPU's draw passes, and the scalar reference beside them.
class CpuCopies : public testing::Test {
protected:
    static constexpr TextureId screen{1}, sheet{2}, swatches{3}, other{4};
    static constexpr IntRect whole{0, 0, 96, 64};

    CpuCopies() {
        create(screen, {.size = whole.size(), .use = TextureUse::Target});
        create(sheet, {.size = {128, 128}, .format = PixelFormat::Index8, .holeIndex = 0});
        create(swatches, {.size = {256, 1}});
        update(swatches, {0, 0, 256, 1}, noisePicture({256, 1}, 1).pixels().data());
        // Tile n of 16x16 shows entries 4 n to 4 n + 3.
        for (int tile = 0; tile < 64; ++tile) {
            std::array<std::uint8_t, 256> indices{};
            for (std::uint8_t& index : indices) index = static_cast<std::uint8_t>(4 * tile + below(4));
            const IntRect area{tile % 8 * 16, tile / 8 * 16, 16, 16};
            update(sheet, area, indices.data());
            patches_.push_back(Patch::of(sheet, area, swatches));
            quads_.push_back({patches_.back(), tile % 8 * 11, tile / 8 * 7});
        }
        std::iota(cells_.begin(), cells_.end(), 1U);
    }
    void TearDown() override { hwy::SetSupportedTargetsForTest(0); }

    int below(int bound) { return static_cast<int>(random_() % bound); }

    void create(TextureId id, const TextureDesc& desc) {
        textures_.create(id, desc);
        reference_.createTexture(id, desc);
    }
    void update(TextureId id, IntRect area, const void* pixels) {
        const int pitch = area.width * bytesPerPixel(textures_[id].desc().format);
        textures_.update(id, 0, area, pixels, pitch);
        reference_.updateTexture(id, 0, area, pixels, pitch);
    }

    QuadBatch sprites(int scale = 1) const {
        return {.quads = {quads_}, .warps = {warps_}, .count = quads_.size(), .clip = whole, .scale = scale};
    }
    /// 6 by 4 of its cells are in view.
    TileMap tiles(int scale = 1) const {
        return {.cells = {cells_, BufferId{1}, 1},
                .patches = {patches_, BufferId{2}, patchesVersion_},
                .size = {8, 8},
                .tileSize = patches_[0].size(),
                .clip = whole,
                .scale = scale};
    }

    /// Checks the picture, and gives how many copies were written for it.
    std::uint64_t writesFor(const Draw& draw) {
        const std::uint64_t before = runner_.copier().writes();
        const DrawPass pass{screen, colors::black, {&draw, 1}};
        runner_.run(pass);
        reference_.execute(std::array{Pass{pass}});
        Image expected{whole.size()};
        reference_.readTexture(screen, {}, expected);
        EXPECT_TRUE(samePicture(textures_[screen].level().image(), expected));
        return runner_.copier().writes() - before;
    }
    using Writes = std::pair<std::uint64_t, std::uint64_t>;
    /// Of stamps, and of tiles.
    Writes writes() { return {writesFor(sprites()), writesFor(tiles())}; }

    std::mt19937 random_{1};
    cpu::Textures textures_;
    ThreadPool pool_{1};
    cpu::DrawPassRunner runner_{textures_, pool_};
    ReferenceBackend reference_;
    std::vector<Patch> patches_;
    std::uint64_t patchesVersion_ = 1;
    std::vector<Quad> quads_;
    std::vector<Warp> warps_;
    std::array<std::uint32_t, 64> cells_{};
};

TEST_F(CpuCopies, AnEditRewritesOnlyWhatItTouches) {
    EXPECT_EQ(writes(), Writes(64, 24));
    EXPECT_EQ(writes(), Writes(0, 0));
    const std::vector<std::uint8_t> fives(64, 5);
    update(sheet, {20, 4, 8, 8}, fives.data());
    EXPECT_EQ(writes(), Writes(1, 1));
    update(sheet, {20, 4, 8, 8}, fives.data());
    EXPECT_EQ(writes(), Writes(0, 0));
    update(sheet, {12, 12, 8, 8}, fives.data());
    EXPECT_EQ(writes(), Writes(4, 4));
    update(sheet, {100, 100, 8, 8}, fives.data());
    EXPECT_EQ(writes(), Writes(1, 0));
    create(other, {.size = {256, 1}});
    textures_.release(other);
    EXPECT_EQ(writes(), Writes(0, 0));
}

TEST_F(CpuCopies, APaletteCycleRewritesOnlyWhatShowsItsEntries) {
    Image all = noisePicture({256, 1}, 1);
    writes();
    for (int step = 0; step < 3; ++step) {
        // The game sends the whole palette each time.
        std::rotate(&all.at(8, 0), &all.at(9, 0), &all.at(16, 0));
        update(swatches, {0, 0, 256, 1}, all.pixels().data());
        EXPECT_EQ(writes(), Writes(2, 2));
    }
}

TEST_F(CpuCopies, AWarpedMapMakesOnlyTheTilesNearItsView) {
    TileMap map = tiles();
    map.scroll = {8, 8};
    map.warp = {.projection = projectionFrom(Transform::scale(0.25), {})};
    EXPECT_LE(writesFor(map), 9U);
    update(swatches, {0, 0, 256, 1}, noisePicture({256, 1}, 2).pixels().data());
    EXPECT_LE(writesFor(map), 9U);
}

TEST_F(CpuCopies, EditsAllocateNothing) {
    const std::array<Draw, 2> draws{sprites(), tiles()};
    const auto frame = [&](std::uint8_t number) {
        const Rgba8 color{number, 0, 0};
        textures_.update(sheet, 0, {number, 3, 1, 1}, &number, 1);
        textures_.update(swatches, 0, {number, 0, 1, 1}, &color, 4);
        runner_.run({screen, colors::black, draws});
    };
    frame(0);
    for (std::uint8_t number = 1; number < 40; ++number) EXPECT_EQ(allocationsIn([&] { frame(number); }), 0U);
}

TEST_F(CpuCopies, FollowRandomEditsInEveryOrientationAndScale) {
    for (const std::int64_t instructions : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(instructions);
        const int length = 5 + below(16);
        for (std::size_t i = 0; i < patches_.size(); ++i) {
            patches_[i] = Patch::of(sheet, {below(100), below(100), length, length}, swatches);
            patches_[i].orientation = below(2) * below(8);
            quads_[i].patch = patches_[i];
        }
        ++patchesVersion_;
        for (int step = 0; step < 30 && !HasFailure(); ++step) {
            Image noise = noisePicture({40, 10}, random_());
            if (below(3) == 0) noise.at(0, 0) = below(2) == 0 ? colors::transparent : Rgba8{10, 20, 30, 40};
            if (below(3) != 0) {
                update(swatches, {below(216), 0, 1 + below(below(3) == 0 ? 40 : 6), 1}, noise.pixels().data());
            } else {
                update(sheet, {below(100), below(100), 1 + below(20), 1 + below(20)}, noise.pixels().data());
            }
            // Each copy thus misses some edits, and meets them together.
            const int scale = 1 + below(2) * 2;
            TileMap map = tiles(scale);
            map.scroll = {below(100), below(100)};
            writesFor(below(2) == 0 ? Draw{sprites(scale)} : Draw{map});
        }
    }
}

TEST_F(CpuCopies, ThinArtIsDrawnExactlyUnderTintsBlendsAndClips) {
    constexpr PixelSize size{60, 12};
    constexpr BlendEquation additive{Blend::SourceAlpha, Blend::One};
    create(other, {.size = size});
    for (const std::int64_t instructions : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(instructions);
        for (int round = 0; round < 12; ++round) {
            Image art{size};
            for (int y = 0; y < size.height; ++y)
                std::fill_n(&art.at(below(40), y), below(21), Rgba8{200, 90, 30, 255});
            // A second colour, or a second run in a row, and it is no longer thin.
            if (round % 4 == 3) art.at(59, below(12)) = {200, 90, static_cast<std::uint8_t>(30 + below(2)), 255};
            update(other, IntRect::of(size), art.pixels().data());
            for (Quad& quad : quads_) {
                quad = {Patch::of(other, IntRect::of(size)), below(50) - 5, below(70) - 8,
                        below(2) == 0 ? Rgba8{40, 50, 60, 70} : Rgba8{250, 150, 50, 255}};
                quad.patch.orientation = below(8);
            }
            QuadBatch batch = sprites(1 + round / 10);
            if (round % 3 == 1) batch.blending = {.color = additive, .alpha = additive};
            if (round % 5 == 2) batch.clip = {7, 3, 80, 50};
            writesFor(batch);
        }
    }
}

TEST_F(CpuCopies, EveryPairOfBlendFactorsIsExact) {
    constexpr int factors = static_cast<int>(Blend::SourceAlphaSaturation) + 1;
    create(other, {.size = {21, 9}});
    update(other, {0, 0, 21, 9}, noisePicture({21, 9}, 3).pixels().data());
    quads_.resize(4);
    for (Quad& quad : quads_) quad = {Patch::of(other, {0, 0, 21, 9}), below(9), below(5)};
    quads_[2].tint = {90, 150, 30, 200};
    for (const std::int64_t instructions : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(instructions);
        for (int pair = 0; pair < factors * factors; ++pair) {
            QuadBatch batch = sprites();
            batch.blending.color = {static_cast<Blend>(pair / factors), static_cast<Blend>(pair % factors)};
            batch.blending.alpha = {batch.blending.color.destination, batch.blending.color.source};
            writesFor(batch);
        }
    }
}

TEST_F(CpuCopies, PartsOfATextureAreWarpedAndFilteredExactly) {
    create(other, {.size = {40, 30}, .use = TextureUse::Image});
    update(other, {0, 0, 40, 30}, noisePicture({40, 30}, 3).pixels().data());
    quads_.resize(12);
    warps_.resize(quads_.size());
    for (const std::int64_t instructions : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(instructions);
        for (int round = 0; round < 8; ++round) {
            for (std::uint32_t i = 0; i < quads_.size(); ++i) {
                // Binary fractions, which floats hold exactly.
                const auto part = [&](int most) { return static_cast<float>(below(most)) / 64; };
                const float step = (below(2) == 0 ? 1 : 0.25F + part(96)) * (below(4) == 0 ? -1.0F : 1.0F);
                const float skew = below(2) == 0 ? 0 : part(32), start = step < 0 ? 20 : -2;
                quads_[i] = {Patch::of(other, {0, 0, 40, 30}), below(80) - 5, below(50) - 5, colors::white, i + 1};
                warps_[i] = {.projection = {step, skew, start + part(64), -skew, step, start + part(64), 0, 0, 1},
                             .bounds = {30, 40},
                             .origin = {below(3) * 10, below(3) * 5},
                             .extent = {20, 20},
                             .filter = below(4) == 0 ? Filter::Nearest : Filter::Linear,
                             .addressU = below(3) == 0 ? Address::Wrap : Address::Clamp};
            }
            QuadBatch batch = sprites();
            if (round % 4 == 3) batch.blending.mode = BlendMode::Add;
            writesFor(batch);
        }
    }
}

TEST_F(CpuCopies, EveryAlphaOverEveryLevelIsExact) {
    // Each row of the art has one alpha. It is drawn over an opaque ramp, which is slid along to show every level.
    Image art{{96, 256}}, ramp{{288, 64}};
    for (int y = 0; y < 256; ++y)
        std::fill_n(&art.at(0, y), 96, Rgba8{0, std::uint8_t(y / 2), std::uint8_t(y), std::uint8_t(y)});
    for (int i = 0; i < 288 * 64; ++i) {
        const auto level = static_cast<std::uint8_t>(i % 288);
        ramp.pixels()[i] = {level, level, std::uint8_t(~level), 255};
    }
    constexpr TextureId levels{5};
    create(other, {.size = art.size()});
    create(levels, {.size = ramp.size()});
    update(other, IntRect::of(art.size()), art.pixels().data());
    update(levels, IntRect::of(ramp.size()), ramp.pixels().data());
    for (const std::int64_t instructions : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(instructions);
        for (int part = 0; part < 5 * 3; ++part) {
            quads_ = {{Patch::of(levels, IntRect::of(ramp.size())), part % 3 * -96, 0},
                      {Patch::of(other, IntRect::of(art.size())), 0, part / 3 * -63}};
            writesFor(sprites());
        }
    }
}

TEST_F(CpuCopies, ArtThatIsEnlargedAsItIsDrawnIsExactAloneAndInAPile) {
    for (const std::int64_t instructions : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(instructions);
        for (int round = 0; round < 10; ++round) {
            Image colors = noisePicture({256, 1}, round);
            for (Rgba8& color : colors.pixels()) {
                if (round != 9) color = below(4) == 0 ? colors::transparent : Rgba8{color.r, color.g, color.b};
            }
            update(swatches, {0, 0, 256, 1}, colors.pixels().data());
            const int scale = 2 + round % 5;
            quads_.resize(round % 2 == 0 ? 1 : 12);
            for (Quad& quad : quads_) {
                const int side = below(4) == 0 ? 9 : 140 / scale + below(9);
                quad = {Patch::of(sheet, {below(40), below(40), side, side}, swatches), below(190) - 110,
                        below(160) - 110, below(3) == 0 ? Rgba8{250, 150, 50, 255} : colors::white};
                quad.patch.orientation = below(8);
            }
            QuadBatch batch = sprites(scale);
            if (round % 3 == 2) batch.clip = {7, 3, 80, 50};
            writesFor(batch);
        }
    }
}

TEST_F(CpuCopies, FilteredArtThatIsOnlySlidIsExactUpToItsEdges) {
    // A target is read where it lies, and an image through a stamp.
    constexpr TextureId inPlace{5};
    create(other, {.size = {40, 30}, .use = TextureUse::Image});
    create(inPlace, {.size = {40, 30}, .use = TextureUse::Target});
    for (const TextureId id : {other, inPlace}) update(id, {0, 0, 40, 30}, noisePicture({40, 30}, 3).pixels().data());
    for (const std::int64_t instructions : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(instructions);
        for (int round = 0; round < 8; ++round) {
            QuadBatch batch = sprites();
            if (round % 2 == 1) batch.clip = {7, 3, 80, 50};
            if (round % 4 == 3) batch.blending.mode = BlendMode::Add;
            quads_.clear();
            warps_.clear();
            while (quads_.size() < 12) {
                Quad quad{.patch = Patch::of(below(2) == 0 ? other : inPlace, {0, 0, 40, 30})};
                if (below(4) == 0) quad.tint = {40, 50, 60, 70};
                Warp warp{.origin = {below(2) * 20, below(2) * 10}, .extent = {20, 20}, .filter = Filter::Linear};
                const Transform slide = Transform::translation(below(7000) / 64.0 - 15, below(5000) / 64.0 - 15);
                if (!warpQuad(quad, warp, slide, batch.clip)) continue;
                warps_.push_back(warp);
                quad.warp = static_cast<std::uint32_t>(warps_.size());
                quads_.push_back(quad);
            }
            batch.quads = {quads_};
            batch.warps = {warps_};
            batch.count = quads_.size();
            writesFor(batch);
        }
    }
}

TEST_F(CpuCopies, WavesOfColumnScrollAreExact) {
    for (std::size_t i = 0; i < cells_.size(); i += 3) cells_[i] = 0;
    for (const std::int64_t instructions : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(instructions);
        for (int round = 0; round < 12; ++round) {
            std::array<std::int32_t, whole.width> wave{};
            for (int x = 0; x < whole.width; ++x)
                wave[x] = static_cast<int>((2 + 3 * round) * std::sin(0.08 * x + round));
            TileMap map = tiles(1 + round % 4 / 3);
            map.columnScroll = wave;
            map.wrapY = static_cast<TileWrap>(round % 3);
            map.scroll = {below(100), round % 2 == 0 ? -20 : 100};
            writesFor(map);
        }
    }
}

TEST_F(CpuCopies, OpaqueArtFollowsEntriesThatFadeAndReturn) {
    Image all = noisePicture({256, 1}, 1);
    for (Rgba8& color : all.pixels()) color.a = 255;
    update(swatches, {0, 0, 256, 1}, all.pixels().data());
    for (const std::int64_t instructions : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(instructions);
        for (const Rgba8 color : {Rgba8{9, 8, 7}, Rgba8{1, 2, 3, 40}, Rgba8{70, 8, 9}, Rgba8{7, 80, 9},
                                  colors::transparent, Rgba8{200, 8, 7}}) {
            const std::vector<Rgba8> run(color.r % 2 == 0 ? 9 : 3, color);
            update(swatches, {2, 0, static_cast<int>(run.size()), 1}, run.data());
            writes();
        }
    }
}

TEST_F(CpuCopies, AFullCacheGivesUpOnePageAtATime) {
    cpu::Copier copier{textures_};
    constexpr std::size_t pages = 4, inPage = cpu::StampCache::pageBytes / (std::size_t{128} * 128 * 4);
    cpu::StampCache cache{copier, pages};
    // A quarter more stamps of 128x128 than there is room for. Gives how many had none.
    constexpr int wanted = (pages + 1) * inPage;
    const auto pass = [&] {
        cache.beginPass();
        std::size_t uncached = 0;
        for (int i = 0; i < wanted; ++i) {
            const Patch patch = Patch::of(sheet, {i % 100, i / 100, 16, 16}, swatches);
            const cpu::Stamp& stamp = cache.find(patch, 8);
            if (stamp.columnMasks == nullptr) {
                ++uncached;
                continue;
            }
            const std::uint8_t index = textures_[sheet].level().row<std::uint8_t>(patch.y + 15)[patch.x + 15];
            const std::uint32_t expected = index == 0 ? 0 : textures_[swatches].level().row<std::uint32_t>(0)[index];
            EXPECT_EQ(stamp.source.row(127)[127], expected) << i;
        }
        return uncached;
    };
    pass();
    for (std::size_t frame = 0; frame < 3 * pages; ++frame) {
        const std::uint64_t before = copier.writes();
        EXPECT_EQ(allocationsIn([&] { EXPECT_LT(pass(), 2 * inPage); }), 0U);
        EXPECT_GT(copier.writes(), before);
        EXPECT_LE(copier.writes() - before, inPage);
    }
}

}  // namespace
}  // namespace weft::test
