// Edits to a watched atlas or sheet that would end a game if they were simply loaded.
#include <weft/sprite_batch.h>

#include "reload_stage.h"

namespace weft::test {
namespace {

class AtlasEdits : public HotReloading {
protected:
    void start(const Image& picture, const AtlasGrid& grid = {}) {
        watch = {};
        save("a.png", encodePng(picture));
        atlas = renderer.loadAtlas(dir / "a.png", grid).atlasId;
        watch = reload.watch(atlas, dir / "a.png");
    }
    Rgba8 asSprite(int x) {
        // The first sprite opens the quick path that the second takes.
        const Sprite first{.atlas = atlas, .source = {0, 0, 1, 1}}, second{.atlas = atlas, .source = {x, 0, 1, 1}};
        return renderer.captureViewport({.layers = {{.key = 0, .content = SpriteContent{{first, second}}}}})[0];
    }
    Rgba8 asTile(int tile) {
        const TileContent cells{.cells = {{.atlas = atlas, .tile = tile}}, .columns = 1, .tileSize = {1, 1}};
        return renderer.captureViewport({.layers = {{.key = 0, .content = cells}}})[0];
    }
    Rgba8 inBatch(const auto& draw) {
        SpriteBatch batch{device};
        batch.begin({.sampler = SamplerState::PointClamp});
        draw(batch);
        batch.end();
        return device.getBackBufferData(IntRect{0, 0, 1, 1}).at(0, 0);
    }
    /// Each way to draw the pixel at x of a row.
    std::vector<std::function<Rgba8(int)>> waysToDraw() {
        return {[&](int x) { return asSprite(x); }, [&](int x) { return asTile(x); },
                [&](int x) {
                    return inBatch([&](SpriteBatch& batch) { batch.draw(atlas, {.source = IntRect{x, 0, 1, 1}}); });
                },
                [&](int x) {
                    return inBatch([&](SpriteBatch& batch) {
                        batch.drawNineSlice(atlas, {.area = {0, 0, 2, 2}, .source = IntRect{x, 0, 1, 1}});
                    });
                }};
    }
    void saveIndexed(const Row& palette, const Bytes& indices) {
        const PixelSize size{static_cast<int>(indices.size()), 1};
        AsepriteBuilder file{size, AsepriteColorMode::Indexed};
        file.transparentIndex = 200;
        save("a.png", file.palette(palette).layer().cel({.size = size}, indices).bytes());
    }

    AtlasId atlas;
    Watch watch;
};

TEST_F(AtlasEdits, CuttingOffARectangleInUseWaitsUntilTheFileIsMended) {
    for (const auto& draw : waysToDraw()) {
        start(Image{{3, 1}, {red, green, blue}});
        EXPECT_EQ(draw(2), blue);
        saveRow("a.png", {green, green});
        expectPutOff("a.png: it is now 2x1");
        EXPECT_EQ((Row{draw(0), draw(2)}), (Row{red, blue}));
        saveRow("a.png", {green, green, red});
        EXPECT_EQ(reload.check(), 1);
        EXPECT_EQ((Row{draw(0), draw(2)}), (Row{green, red}));
    }
}

TEST_F(AtlasEdits, WhatWasCutOffBeforeItsFirstUseKeepsItsOldPixels) {
    for (const auto& draw : waysToDraw()) {
        start(Image{{3, 1}, {red, green, blue}});
        EXPECT_EQ(draw(0), red);
        saveRow("a.png", {blue, red});
        EXPECT_EQ(reload.check(), 1);
        saveRow("a.png", {green});
        EXPECT_EQ(reload.check(), 1);
        EXPECT_EQ(renderer.manifest(atlas).size, (PixelSize{1, 1}));
        EXPECT_EQ((Row{draw(0), draw(1), draw(2)}), (Row{green, red, blue}));
        EXPECT_THROW(draw(3), std::invalid_argument);
    }
    EXPECT_TRUE(log.empty());
}

TEST_F(AtlasEdits, SlotsMayMoveButNotGo) {
    start(Image{{4, 1}, {red, red, red, blue}}, {.slot = {1, 1}});
    EXPECT_EQ(asTile(3), blue);
    save("a.png", encodePng(Image{{2, 2}, {red, red, red, green}}));
    EXPECT_EQ(reload.check(), 1);
    EXPECT_EQ(asTile(3), green);

    start(Image{{4, 2}, red}, {.slot = {1, 1}});
    shown(Sprite{.atlas = atlas, .source = renderer.manifest(atlas)[5]});
    save("a.png", encodePng(Image{{2, 2}, green}));
    expectPutOff("no slot 5");
}

TEST_F(AtlasEdits, ItMayBecomeIndexedAndBackAsItShrinks) {
    start(Image{{4, 1}, blue});
    saveIndexed({red, green, blue}, {0, 0, 1});
    EXPECT_EQ(reload.check(), 1);
    const PaletteId palette = renderer.manifest(atlas).palette;
    saveIndexed({green, red}, {0, 1});
    EXPECT_EQ(reload.check(), 1);
    EXPECT_NO_THROW(renderer.updatePalette(palette, Row{blue}, 2)) << "an entry that it had";
    EXPECT_EQ((Row{asSprite(0), asSprite(1), asSprite(2), asSprite(3)}), (Row{green, red, green, blue}));
    saveRow("a.png", {red, blue});
    EXPECT_EQ(reload.check(), 1);
    EXPECT_EQ(shown(Sprite{.atlas = atlas, .palette = palette}), (Row{red, blue}));
    renderer.release(atlas);
    EXPECT_THROW(renderer.release(palette), std::invalid_argument);
}

TEST_F(AtlasEdits, OneThatTheGameWritesToKeepsItsKind) {
    start(Image{{1, 1}, red});
    renderer.updateAtlas(atlas, IntPoint{}, Image{{1, 1}, green});
    saveIndexed({blue}, {0});
    expectPutOff("updateAtlas");
    EXPECT_EQ(asSprite(0), green);
}

TEST_F(HotReloading, WhatACallbackThrowsIsLoggedAndTheOtherWatchesGoOn) {
    saveRow("a.png", {red});
    const HotReload::Files files{dir / "a.png"};
    const auto same = [&] { return HotReload::Files{files}; };
    int calls = 0;
    const Watch watches[] = {reload.watch(files, same, [] { throw std::out_of_range{"no door"}; }),
                             reload.watch(files, []() -> HotReload::Files { throw 1; }),
                             reload.watch(files, same, [&] { ++calls; })};
    saveRow("a.png", {green});
    EXPECT_EQ(reload.check() + reload.check(), 2);
    EXPECT_EQ(calls, 1);
    ASSERT_EQ(log.size(), 2);
    EXPECT_TRUE(log[0].ends_with("a.png: no door")) << log[0];
}

TEST_F(HotReloading, ASheetKeepsAFrameThatTheGameNames) {
    saveRow("a.png", {red, green, blue});
    const SpriteSheet sheet = loadSpriteSheet(renderer, dir / "a.png", {.grid = {{1, 1}}});
    const Watch watch = reload.watch(sheet);
    EXPECT_EQ(shown(sheet, 1)[0], green);
    saveRow("a.png", {blue});
    expectPutOff("frame 1");
    EXPECT_EQ(shown(sheet, 1)[0], green);

    saveRow("a.png", {blue, red});
    EXPECT_EQ(reload.check(), 1);
    log.clear();
    EXPECT_EQ((Row{shown(sheet, 1)[0], shown(sheet, 2)[0], shown(sheet, 2)[0]}), (Row{red, red, red}));
    EXPECT_EQ(log.size(), 1);
    EXPECT_THROW(shown(sheet, 3), std::invalid_argument);
}

TEST_F(HotReloading, ASheetKeepsTheTagsSlicesAndColoursThatTheGameLookedUp) {
    const auto file = [](const char* tag, const char* slice, AsepriteColorMode mode) {
        AsepriteBuilder made{{1, 1}, mode};
        return made.palette({red, green}).tags({{tag, 0, 0}}).slice({slice, {{0, {0, 0, 1, 1}}}}).layer().bytes();
    };
    using enum AsepriteColorMode;
    save("a.ase", file("walk", "hand", Indexed));
    const SpriteSheet sheet = loadSpriteSheet(renderer, dir / "a.ase");
    const Watch watch = reload.watch(sheet);
    const AnimationTag* walk = sheet.findTag("walk");
    const std::span<const Rgba8> colors = sheet.colors();
    EXPECT_TRUE(Animation{sheet}.slice("hand", {}));

    for (const auto& [bytes, cause] : {std::pair{file("run", "hand", Indexed), "the tag \"walk\""},
                                       {file("walk", "paw", Indexed), "the slice \"hand\""},
                                       {file("walk", "hand", Rgba), "no longer indexed"}}) {
        save("a.ase", bytes);
        expectPutOff(cause);
        save("a.ase", file("walk", "hand", Indexed));
        EXPECT_EQ(reload.check(), 1);
    }
    EXPECT_EQ(walk->name, "walk") << "references outlast reloads";
    EXPECT_EQ(colors[1], green);
}

TEST_F(HotReloading, ATagThatWentBeforeItsFirstUseStillPlays) {
    save("a.ase", AsepriteBuilder{{1, 1}}.tags({{"jump", 1, 1}}).layer().frame().bytes());
    const SpriteSheet sheet = loadSpriteSheet(renderer, dir / "a.ase");
    const Watch watch = reload.watch(sheet);
    save("a.ase", AsepriteBuilder{{1, 1}}.tags({{"leap", 1, 1}}).layer().frame().bytes());
    EXPECT_EQ(reload.check(), 1);
    Animation hero{sheet, "jump"};
    hero.play("leap");
    hero.play("jump");
    EXPECT_EQ(hero.frame(), 1);
    EXPECT_EQ(log.size(), 1);
    EXPECT_THROW(hero.play("fly"), std::invalid_argument);
}

}  // namespace
}  // namespace weft::test
