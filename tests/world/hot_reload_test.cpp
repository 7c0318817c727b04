#include "reload_stage.h"

namespace weft::test {
namespace {

TEST_F(HotReloading, AChangedImageShowsInAFrameThatWasBeingSkipped) {
    saveRow("a.png", {red});
    const AtlasId atlas = renderer.loadAtlas(dir / "a.png").atlasId;
    int calls = 0;
    Watch watch = reload.watch(atlas, dir / "a.png", [&] { ++calls; });
    const FrameDrawState frame{.layers = {{.key = "picture", .content = ImageContent{.atlas = atlas}}}};
    Image screen{{2, 1}};
    for (int i = 0; i < 3; ++i) renderer.renderInto(frame, screen);
    EXPECT_EQ(reload.check(), 0);

    saveRow("a.png", {green, blue});
    EXPECT_EQ(reload.poll(), 1);
    renderer.renderInto(frame, screen);
    EXPECT_EQ(screen, (Image{{2, 1}, {green, blue}}));

    watch.reset();
    saveRow("a.png", {red});
    EXPECT_EQ(reload.check(), 0);
    EXPECT_EQ(calls, 1);
}

TEST_F(HotReloading, AHalfWrittenFileKeepsTheOldArtAndLogsOnce) {
    save("a.ase", AsepriteBuilder{{1, 1}}.layer().fill({}, red).bytes());
    const SpriteSheet sheet = loadSpriteSheet(renderer, dir / "a.ase");
    const Watch watch = reload.watch(sheet);
    const Bytes next = AsepriteBuilder{{1, 1}}.layer().fill({}, blue).bytes();

    fs::remove(dir / "a.ase");
    EXPECT_EQ(reload.check(), 0);
    for (std::size_t size = 0; size < next.size(); size += 40) {
        save("a.ase", {next.data(), next.data() + size});
        EXPECT_EQ(reload.check(), 0);
        EXPECT_EQ(shown(sheet), (Row{red, black}));
    }
    ASSERT_EQ(log.size(), 1);
    EXPECT_NE(log[0].find("a.ase"), std::string::npos);

    save("a.ase", next);
    EXPECT_EQ(reload.check(), 1);
    EXPECT_EQ(shown(sheet), (Row{blue, black}));
    save("a.ase", {});
    reload.check();
    EXPECT_EQ(log.size(), 2) << "a new failure is logged again";
}

TEST_F(HotReloading, AnimationsAndOldSpritesOutliveTheirFramesAndTags) {
    AsepriteBuilder file{{1, 1}};
    save("a.ase", file.tags({{"a", 2, 2}, {"b", 2, 2}}).layer().fill({}, red).frame().frame().bytes());
    const SpriteSheet sheet = loadSpriteSheet(renderer, dir / "a.ase");
    const Watch watch = reload.watch(sheet);
    Animation moved{sheet, "a"};
    Animation removed{sheet, "b"};
    Sprite first;
    Sprite last;
    sheet.apply(first);
    removed.apply(last);

    save("a.ase", AsepriteBuilder{{1, 1}}.tags({{"a", 0, 0}}).layer().fill({}, green).frame().bytes());
    reload.check();
    EXPECT_EQ(shown(first), (Row{green, black}));
    EXPECT_EQ(shown(last), (Row{black, black}));
    moved.tick();
    removed.tick();
    EXPECT_EQ(moved.frame(), 0);
    EXPECT_EQ(removed.frame(), 1);

    AsepriteBuilder indexed{{2, 1}, AsepriteColorMode::Indexed};
    indexed.transparentIndex = 1;
    save("a.ase", indexed.palette({blue, red}).layer().cel({.size = {2, 1}}, {1, 0}).bytes());
    reload.check();
    EXPECT_NO_THROW(shown(last));
    EXPECT_EQ(shown(sheet), (Row{black, blue}));
}

TEST_F(HotReloading, AMapFollowsItsImageTilesetAndTemplate) {
    Map map = firstMap();
    const Watch watch = reload.watch(map);
    const auto reloaded = [&] { return reload.check() == 1 ? shown(map) : Row{}; };
    EXPECT_EQ(shown(map), (Row{red, red}));
    saveMap(2);
    EXPECT_EQ(reloaded(), (Row{green, red}));
    saveTemplate(2);
    EXPECT_EQ(reloaded(), (Row{green, green}));
    saveRow("a.png", {red, blue});
    EXPECT_EQ(reloaded(), (Row{blue, blue}));
    saveRow("b.png", {blue, red});
    saveTileset("a.tsx", "b.png");
    EXPECT_EQ(reloaded(), (Row{red, red}));
    saveRow("b.png", {blue, green});
    EXPECT_EQ(reloaded(), (Row{green, green}));
    EXPECT_TRUE(log.empty());
}

TEST_F(HotReloading, AMapWaitsForATilesetThatIsSavedAfterIt) {
    Map map = firstMap();
    const Watch watch = reload.watch(map);
    saveMap(2, "b.tsx");
    EXPECT_EQ(reload.check() + reload.check(), 0);
    EXPECT_EQ(shown(map), (Row{red, red}));
    saveTileset("b.tsx", "a.png");
    EXPECT_EQ(reload.check(), 1);
    EXPECT_EQ(shown(map), (Row{green, red}));
    EXPECT_EQ(log.size(), 1);
}

}  // namespace
}  // namespace weft::test
