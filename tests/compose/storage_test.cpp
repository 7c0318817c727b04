// Lists that a frame owns, and cells that a game vouches for by a version.
#include "scene_test.h"
#include "support/heap.h"

namespace weft::test {
namespace {

using Storage = SceneTest;
WEFT_ON_EACH_BACKEND(Storage);

TEST_P(Storage, ListsOutliveTheCallbackThatFilledThemAndAreReused) {
    const AtlasId dot = block({2, 2}, red), tile = block({8, 8}, green);
    FrameDrawState frame;
    const auto describe = [&](int x) {
        frame.clear();
        const std::array<TileCell, 2> cells{{{.atlas = tile}, {}}};
        frame.layers.push_back(
            {.key = "ground", .content = TileContent{.cells = frame.keep(cells), .columns = 2, .wrap = Wrap::Blank}});
        std::vector<Sprite>& crowd = frame.addSprites({.key = "crowd", .z = 1});
        // Another layer moves the first, and the list grows after that.
        frame.addSprites({.key = "none", .z = 2});
        for (int i = 0; i < 20; ++i) crowd.push_back({.position = {x + 2 * i, 20}, .atlas = dot});
    };
    describe(0);
    describe(1);
    EXPECT_EQ(allocationsIn([&] { describe(3); }), 0U);
    const Image picture = render(frame);
    EXPECT_EQ(boundsOf(picture, red), (IntRect{3, 20, 40, 2}));
    EXPECT_EQ(boundsOf(picture, green), (IntRect{0, 0, 8, 8}));

    const FrameDrawState copy = frame;
    describe(9);
    EXPECT_EQ(render(copy), picture);
    EXPECT_EQ(boundsOf(render(frame), red).x, 9);
    WEFT_EXPECT_REFUSED(frame.addSprites({.key = "full", .content = TileContent{}}), "has content already");
}

TEST_P(Storage, KeepingSpritesAgainReusesWhatTheyOwn) {
    const std::vector<Sprite> given(3, {.transform = Transform::scale(2), .effects = {Effect{}}});
    FrameDrawState frame;
    EXPECT_EQ(frame.keep(given).size(), 3U);
    frame.clear();
    EXPECT_EQ(allocationsIn([&] { EXPECT_EQ(frame.keep(given)[2].effects.size(), 1U); }), 0U);
    EXPECT_EQ(frame.keep(given | std::views::take(1)).size(), 1U);
}

TEST_P(Storage, AVersionVouchesForCellsUntilItChanges) {
    const AtlasId first = block({8, 8}, red), second = block({8, 8}, blue);
    std::vector<TileCell> cells(100 * 100, {.atlas = first});
    FrameDrawState frame{
        .layers = {{.key = "map", .content = TileContent{.cells = cells, .columns = 100, .version = 1}}}};
    auto& tiles = std::get<TileContent>(frame.layers[0].content);
    for (int i = 0; i < 3; ++i) render(frame);

    // The cells are not read, so an edit that is kept quiet does not show.
    cells[0].atlas = cells[50].atlas = second;
    EXPECT_TRUE(boundsOf(render(frame), blue).empty());
    tiles.version = 2;
    EXPECT_EQ(boundsOf(render(frame), blue), (IntRect{0, 0, 8, 8}));
    // The other edit was out of view when the version changed.
    frame.layers[0].scroll.x = 49 * 8;
    EXPECT_EQ(boundsOf(render(frame), blue), (IntRect{8, 0, 8, 8}));
}

}  // namespace
}  // namespace weft::test
