#include "core/simd.h"
// Highway reads the list of targets from the header above.
#include <hwy/targets.h>

#include "backends/cpu/kernels.h"
#include "backends/factory.h"
#include "support/backends.h"
#include "support/pictures.h"
#include "support/random_scene.h"

namespace weft::test {

using namespace detail;

void PrintTo(const Recipe& recipe, std::ostream* out) { *out << recipe.name; }

namespace {

using Blends = Recipe::Blends;
using Warps = Recipe::Warps;

constexpr Recipe recipes[] = {
    {.name = "CutOutQuads", .batches = 5},
    {.name = "TranslucentQuads", .batches = 3, .translucent = true},
    {.name = "CopiedQuads", .batches = 3, .translucent = true, .blends = Blends::Copy},
    {.name = "BlendModes", .batches = 5, .quadsInBatch = 6, .translucent = true, .blends = Blends::Modes},
    {.name = "BlendEquations", .batches = 3, .quadsInBatch = 5, .translucent = true, .blends = Blends::Equations},
    {.name = "WarpedEquations",
     .batches = 3,
     .quadsInBatch = 5,
     .translucent = true,
     .blends = Blends::Equations,
     .warps = Warps::Exact},
    {.name = "WarpedQuads", .batches = 3, .warps = Warps::Exact},
    {.name = "WarpedCopies", .batches = 2, .translucent = true, .blends = Blends::Copy, .warps = Warps::Exact},
    {.name = "WarpedBlendModes", .batches = 2, .translucent = true, .blends = Blends::Modes, .warps = Warps::Exact},
    {.name = "FilteredQuads", .batches = 2, .translucent = true, .warps = Warps::Exact, .filtered = true},
    {.name = "FilteredCopies", .batches = 2, .blends = Blends::Copy, .warps = Warps::Exact, .filtered = true},
    {.name = "TurnedQuads", .batches = 2, .warps = Warps::Any},
    {.name = "TurnedFilteredQuads", .batches = 1, .translucent = true, .warps = Warps::Any, .filtered = true},
    {.name = "TileMaps", .maps = 3},
    {.name = "ManyTileMaps", .size = {70, 50}, .maps = 9},
    {.name = "BlendedTileMaps", .maps = 3, .translucent = true, .blends = Blends::Modes},
    {.name = "WarpedTileMaps", .maps = 2, .translucent = true, .warps = Warps::Exact},
    {.name = "WarpedCutOutMaps", .maps = 4, .warps = Warps::Exact},
    {.name = "WideWarpedMaps", .size = {1100, 12}, .maps = 3, .warps = Warps::Exact},
    {.name = "TurnedTileMaps", .maps = 2, .warps = Warps::Any},
    {.name = "Pictures", .size = {96, 80}, .maps = 9, .translucent = true, .pictures = true},
    {.name = "WarpedPictures",
     .size = {96, 80},
     .maps = 9,
     .translucent = true,
     .warps = Warps::Exact,
     .pictures = true},
    {.name = "HeavyOverdraw", .size = {96, 80}, .batches = 2, .quadsInBatch = 150, .maps = 1},
    {.name = "TranslucentOverdraw", .size = {96, 80}, .batches = 2, .quadsInBatch = 90, .translucent = true},
    {.name = "OnePixel", .size = {1, 1}, .batches = 2, .maps = 1, .meshes = 1, .translucent = true},
    {.name = "CutOutTriangles", .meshes = 4},
    {.name = "TranslucentTriangles", .meshes = 3, .translucent = true},
    {.name = "FilteredTriangles", .meshes = 3, .translucent = true, .filtered = true},
    {.name = "CopiedTriangles", .meshes = 3, .translucent = true, .blends = Blends::Copy, .filtered = true},
    {.name = "TriangleEquations", .quadsInBatch = 6, .meshes = 3, .translucent = true, .blends = Blends::Equations},
    {.name = "TrianglesAmongQuads", .size = {96, 80}, .batches = 2, .quadsInBatch = 60, .maps = 1, .meshes = 2},
    {.name = "WideTriangles", .size = {4096, 9}, .quadsInBatch = 30, .meshes = 1, .translucent = true},
};

/// Large enough to be shared among threads.
constexpr Recipe largeRecipe{
    .name = "Large", .size = {701, 403}, .batches = 4, .quadsInBatch = 300, .maps = 1, .translucent = true};
constexpr Recipe largeTriangles{
    .name = "LargeTriangles", .size = {701, 403}, .quadsInBatch = 60, .meshes = 2, .translucent = true};

constexpr unsigned seeds = 16;

void expectOnEveryCpu(const std::vector<ReferencePicture>& pictures) {
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(target);
        for (const int threads : {1, 2, 5}) {
            const auto backend = makeBackend(BackendKind::Cpu, {.threads = threads});
            cpu::gathers = {.single = threads != 2, .listed = threads == 5};
            for (const ReferencePicture& picture : pictures) {
                ASSERT_TRUE(picture.matches(*backend)) << "\non " << threads << " threads";
            }
        }
    }
}

/// One back end of each kind serves all recipes, which also shows that nothing is carried from scene to scene.
class RandomDrawing : public testing::TestWithParam<Recipe> {
public:
    static void SetUpTestSuite() {
        for (const BackendKind kind : builtBackends()) {
            if (kind != BackendKind::Cpu) others.push_back(makeBackend(kind, backendOptions()));
        }
    }
    static void TearDownTestSuite() { others.clear(); }

protected:
    void TearDown() override { hwy::SetSupportedTargetsForTest(0); }

    static void check(const Recipe& recipe, unsigned count) {
        std::vector<ReferencePicture> pictures;
        pictures.reserve(count);
        for (unsigned seed = 1; seed <= count; ++seed) pictures.emplace_back(recipe, seed);
        expectOnEveryCpu(pictures);
        for (const auto& backend : others) {
            for (const ReferencePicture& picture : pictures) ASSERT_TRUE(picture.matches(*backend));
        }
    }

private:
    static inline std::vector<std::unique_ptr<seam::Backend>> others;
};

TEST(Tolerances, AllowEachPixelOnlyItsOwnBlends) {
    const Image expected{{2, 1}, {100, 100, 100}};
    const std::array counts{3, 0};
    EXPECT_TRUE(samePicture(Image{{2, 1}, {{103, 100, 100}, {100, 100, 100}}}, expected, blends(false, counts)));
    EXPECT_FALSE(samePicture(Image{{2, 1}, {{100, 100, 100}, {101, 100, 100}}}, expected, blends(false, counts)));
}

TEST_P(RandomDrawing, MatchesTheReference) { check(GetParam(), GetParam().size.area() > 100'000 ? 2 : seeds); }

INSTANTIATE_TEST_SUITE_P(Small, RandomDrawing, testing::ValuesIn(recipes), testing::PrintToStringParamName());
INSTANTIATE_TEST_SUITE_P(Threaded, RandomDrawing, testing::Values(largeRecipe, largeTriangles),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace weft::test
