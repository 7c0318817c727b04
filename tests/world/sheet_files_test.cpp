// Packed sheets, GIFs, other pictures and long sheets, from their files to the screen.
#include <weft/animation.h>
#include <weft/depth_art.h>
#include <weft/hot_reload.h>
#include <weft/limits.h>
#include <weft/texture.h>

#include "core/files.h"
#include "map_kit.h"
#include "support/places.h"

namespace weft::test {
namespace {

using Texts = std::vector<std::string>;

class SheetFiles : public MapTest {
protected:
    SheetFiles() {
        addPicture("page.png", "ABCD/EFGH/IJKL");
        addPicture("other.png", "y/z");
    }

    static std::string sample(std::string_view name) {
        const std::vector<std::uint8_t> bytes = readFile(sourceDir() / "tests/formats/files" / name);
        return {bytes.begin(), bytes.end()};
    }
    SpriteSheet sheetOf(std::string_view content, SpriteSheetOptions how = {}) {
        how.files = options().files;
        return loadSpriteSheetFromMemory(renderer, bytesOfText(content), "sheet", how);
    }

    Image drawn(Sprite sprite) {
        sprite.origin = {};
        renderer.viewport({sprite.source.width, sprite.source.height});
        FrameDrawState frame{.background = colors::transparent};
        frame.addSprites({.key = "sprites"}).push_back(sprite);
        return capture(frame);
    }
    Image drawn(const SpriteSheet& sheet, int frame, Sprite sprite = {}) {
        sheet.apply(sprite, frame);
        return drawn(sprite);
    }
    Texts framesOf(const SpriteSheet& sheet) {
        Texts frames;
        for (int i = 0; i < std::ssize(sheet.frames()); ++i) frames.push_back(letters(drawn(sheet, i)));
        return frames;
    }

    /// The frame on each tick, at one frame a tick.
    static std::string played(const SpriteSheet& sheet, std::string_view tag, const PlayOptions& how = {}) {
        Animation animation{sheet, {}, 10};
        animation.play(tag, how);
        std::string frames;
        for (int i = 0; i < 6; ++i, animation.tick()) frames += text(animation.frame());
        return frames;
    }

    /// Each pixel has a colour of its own, so a tile tells where it came from.
    static Image numbered(PixelSize size) {
        Image image{size};
        for (std::uint32_t i = 0; Rgba8& pixel : image.pixels()) pixel = rgb(i++);
        return image;
    }

    static std::string atlasOf(std::string_view regions) { return text("page.png\n", regions); }
};
WEFT_ON_EACH_BACKEND(SheetFiles);

TEST_P(SheetFiles, TheReportedMapsAndSheetDrawAsTheirPictures) {
    WEFT_NEEDS(std::filesystem::exists(reportPath("cases.tsv")), "the reports");
    for (const char* name : {"other-images/bmp", "other-images/gif", "other-images/jpg", "long-tileset/map"}) {
        const Map map = loadMap(renderer, reportPath(text(name, ".tmx")));
        EXPECT_TRUE(samePicture(draw(map, cameraOn(map.data().bounds), {.background = false}),
                                loadPng(reportPath(text(name, ".expected.png"))).image))
            << name;
    }
    const SpriteSheet hero = loadSpriteSheet(renderer, reportPath("packed-sheet/hero.json"));
    EXPECT_EQ(hero.frameSize(), (PixelSize{12, 12}));
    EXPECT_TRUE(samePicture(drawn(hero, 1), loadPng(reportPath("packed-sheet/hero.expected.png")).image));
}

TEST_P(SheetFiles, BothReportedTagsOfOneNamePlay) {
    WEFT_NEEDS(std::filesystem::exists(reportPath("cases.tsv")), "the reports");
    const SpriteSheet hero = loadSpriteSheet(renderer, reportPath("same-tags/hero.aseprite"));
    EXPECT_EQ(played(hero, "walk"), "010101");
    EXPECT_EQ(played(hero, "walk#2"), "232323");
    EXPECT_EQ(played(hero, hero.tags()[1].name), "232323");
}

TEST_P(SheetFiles, ANumberThatATagHasAlreadyIsPassedOver) {
    std::string tags;
    for (const char* name : {"a", "a", "a#2", "a"}) tags += text(R"(,{"from":0,"to":0,"name":")", name, "\"}");
    const SpriteSheet sheet = sheetOf(text(R"({"frames":[{"frame":{"w":1,"h":1}}],)",
                                           R"("meta":{"image":"page.png","frameTags":[)", tags.substr(1), "]}}"));
    Texts names;
    for (const AnimationTag& tag : sheet.tags()) names.push_back(tag.name);
    EXPECT_EQ(names, (Texts{"a", "a#3", "a#2", "a#4"}));
}

TEST_P(SheetFiles, AsepritesJsonGivesItsTimeline) {
    const SpriteSheet sheet = sheetOf(sample("packed_sheet/aseprite.json"));
    EXPECT_EQ(framesOf(sheet), (Texts{".../.../.AB", "FG./.../..."})) << "the second has inner padding";
    EXPECT_EQ(letters(drawn(sheet, 0, {.flipX = true, .flipY = true})), "BA./.../...");
    EXPECT_EQ(sheet.frames()[1].milliseconds, 250);
    EXPECT_EQ(sheet.frames()[1].notes, Texts{"step"});
    ASSERT_EQ(sheet.tags().size(), 2);
    const AnimationTag& walk = sheet.tags()[0];
    EXPECT_EQ(std::tie(walk.last, walk.direction, walk.repeat, walk.note),
              std::tuple(1, PlayDirection::PingPongReverse, 3, "slow"));
    EXPECT_EQ(played(sheet, "walk#2"), "111111");
    const Slice& hit = *sheet.findSlice("hit");
    EXPECT_FALSE(hit.at(0));
    EXPECT_EQ(hit.at(1)->bounds, (IntRect{0, 1, 2, 2}));
    EXPECT_EQ(hit.at(1)->center, (IntRect{1, 0, 1, 2}));
    EXPECT_EQ(hit.at(1)->pivot, IntPoint(2, 1));
    EXPECT_EQ(hit.note, "sharp");
}

TEST_P(SheetFiles, AsepritesFramesKeepTheirOrderWhenAToolSortsTheirKeys) {
    const auto framesNamed = [&](std::string_view first, std::string_view second) {
        return framesOf(sheetOf(text(R"({"frames":{")", first, R"(":{"frame":{"w":1,"h":1},"duration":9},")", second,
                                     R"(":{"frame":{"x":1,"w":1,"h":1},"duration":9}},"meta":{"image":"page.png"}})")));
    };
    EXPECT_EQ(framesNamed("a 10.ase", "a 2.ase"), (Texts{"B", "A"}));
    EXPECT_EQ(framesNamed("a 10.ase", "b 2.ase"), (Texts{"A", "B"}));
    EXPECT_EQ(framesNamed("a 3.ase", "a 2.ase"), (Texts{"A", "B"}));
}

TEST_P(SheetFiles, TexturePackersFramesAreTurnedBackAndNumberedNamesAreTags) {
    const SpriteSheet sheet = sheetOf(sample("packed_sheet/texturepacker.json"));
    EXPECT_EQ(framesOf(sheet), (Texts{".CGK/.BFJ/....", "ABCD/EFGH/IJKL", "L"}));
    EXPECT_EQ(sheet.findFrame("panel.png"), 1);
    EXPECT_FALSE(sheet.findFrame("panel"));
    EXPECT_EQ(played(sheet, "run"), "202020");
    EXPECT_EQ(sheet.findSlice("panel.png")->at(1)->center, (IntRect{1, 1, 2, 1}));
    EXPECT_FALSE(sheet.findSlice("panel.png")->at(2));
    EXPECT_THROW(sheetOf(sample("packed_sheet/texturepacker.json"), {.grid = {{1, 1}}}), std::invalid_argument);
}

TEST_P(SheetFiles, APivotStaysOnTheSpritesPositionThroughFlipsAndTurns) {
    const SpriteSheet sheet = sheetOf(sample("packed_sheet/texturepacker.json"));
    const auto origin = [&](Sprite sprite) {
        sheet.apply(sprite, 0);
        EXPECT_EQ(sprite.pivot, sprite.origin);
        return sprite.origin;
    };
    EXPECT_EQ(origin({}), Vec2(1, 2));
    EXPECT_EQ(origin({.flipX = true}), Vec2(3, 2));
    EXPECT_EQ(origin({.flipY = true, .turn = QuarterTurn::Right}), Vec2(2, 1));
    Sprite own{.origin = {7, 7}};
    sheet.apply(own, 1);
    sheetOf(sample("packed_sheet/texturepacker.json"), {.pivots = false}).apply(own, 0);
    EXPECT_EQ(own.origin, Vec2(7, 7));
}

TEST_P(SheetFiles, PagesAndListsOfFramesAreRead) {
    const SpriteSheet sheet = sheetOf(sample("packed_sheet/pages.json"));
    EXPECT_EQ(framesOf(sheet), (Texts{"AB", "y/z"}));
    EXPECT_EQ(sheet.frames()[0].pivot, Vec2(2, 1));
    EXPECT_EQ(played(sheet, "blink"), "101101");
    EXPECT_EQ(played(sheet, "blink", {.direction = PlayDirection::PingPong, .repeat = 2}), "101011");
    EXPECT_EQ(Animation(sheet, "blink").slice("b", {.flipY = true}), (Rect{0, 0, 1, 2}));
    EXPECT_THROW(sheetOf(sample("packed_sheet/pages.json"), {.tags = {{.name = "a", .order = {0, 1}}}}),
                 std::invalid_argument);
}

TEST_P(SheetFiles, BothSpellingsOfAnAtlasAreReadHoweverTheyWereSaved) {
    for (const char* name : {"packed_sheet/old.atlas", "packed_sheet/new.atlas"}) {
        std::string windows = "\xEF\xBB\xBF";
        for (const char c : sample(name)) windows += c == '\n' ? " \r\n" : std::string{c};
        for (const std::string& content : {sample(name), windows}) {
            const SpriteSheet sheet = sheetOf(content);
            EXPECT_EQ(framesOf(sheet), (Texts{"y/z", "..../.JFB/.KGC", "ABCD/EFGH/IJKL"})) << name;
            EXPECT_EQ(played(sheet, "run"), "010101");
            EXPECT_EQ(sheet.findFrame("run_10"), 1);
            EXPECT_EQ(sheet.findSlice("panel")->at(2)->center, (IntRect{1, 0, 1, 2}));
        }
    }
    EXPECT_EQ(
        framesOf(sheetOf(atlasOf("a\nbounds:0,0,2,2\nrotate:180\nb\nbounds:0,0,2,1\nrotate:270\nc\nbounds:0,0,0,0"))),
        (Texts{"FE/BA", "AE", "."}));
    files["page.png"] = encodePng(Image{{1, 1}, Rgba8{51, 0, 0, 51}});
    EXPECT_EQ(drawn(sheetOf(atlasOf("pma: true\na\nbounds:0,0,1,1")), 0).at(0, 0), (Rgba8{255, 0, 0, 51}));
}

TEST_P(SheetFiles, APageIsSoughtBesideTheSheetAndKeepsItsIndices) {
    add("sheet.png", sample("image/4.bmp"));
    for (const char* meta : {R"("image":"C:\\Users\\me\\sheet.png")", ""}) {
        const SpriteSheet sheet = sheetOf(
            text(R"({"frames":[{"frame":{"w":1,"h":1},"sourceSize":{"w":2,"h":1}}],)", R"("meta":{)", meta, "}}"));
        ASSERT_FALSE(sheet.colors().empty());
        const PaletteId inked = renderer.uploadPalette(std::vector(256, ink('x')));
        EXPECT_EQ(letters(drawn(sheet, 0, {.palette = inked})), "x.");
    }
}

TEST_P(SheetFiles, JsonThatNamesNoImageFindsItsNamesakeInAnyFormat) {
    for (const char* name : {"interlaced.gif", "24.bmp", "plain.jpg"}) {
        const std::filesystem::path picture = sourceDir() / "tests/formats/files/image" / name;
        const FileSource beside = [&](const std::filesystem::path& path) -> std::optional<std::vector<std::uint8_t>> {
            if (path.filename() != picture.filename()) return std::nullopt;
            return readFile(picture);
        };
        const SpriteSheet sheet =
            loadSpriteSheetFromMemory(renderer, bytesOfText(R"({"frames":[{"frame":{"w":21,"h":13}}]})"),
                                      picture.stem().concat(".json"), {.files = beside});
        EXPECT_EQ(sheet.frameSize(), (PixelSize{21, 13})) << name;
    }
}

TEST_P(SheetFiles, AFaultyPackedSheetIsRefusedByItsCauseAndPlace) {
    const auto refused = [&](const std::string& content, std::string_view cause) {
        return refuses([&] { sheetOf(content); }, "", cause);
    };
    const auto times = [](int count, std::string_view piece) {
        std::string all;
        while (count-- > 0) all += piece;
        return all;
    };
    EXPECT_TRUE(refused(R"({"layers":[]})", "sheet: not a packed sheet"));
    EXPECT_TRUE(refused(R"({"frames":[]})", "sheet: the sheet has no frames"));
    EXPECT_TRUE(refused(R"({"frames":{"a":{"frame":{"w":-1,"h":1}}}})", "sheet: frames.a.frame.w: "));
    EXPECT_TRUE(refused(R"({"frames":[{"frame":{"w":1,"h":1}}],"animations":{"a":["b"]}})", "no frame \"b\""));
    EXPECT_TRUE(refused("lost.png\na\nbounds:0,0,1,1", "(a page of sheet)"));
    EXPECT_TRUE(refused(atlasOf("a\nbounds:0,0,1"), "sheet:3: bounds is \"0,0,1\""));
    EXPECT_TRUE(refused(atlasOf("a\nxy:0,0"), "sheet:2: region \"a\" has no bounds"));
    EXPECT_TRUE(refused(atlasOf("a\nbounds:0,0,1,1\nrotate:45"), "45 degrees"));
    EXPECT_TRUE(refused(atlasOf("a\nbounds:0,0,4,1\nrotate:true"), "1x4 at (0, 0), which is not inside page.png"));
    EXPECT_TRUE(refused(atlasOf("a\nbounds:0,0,1,1\noffsets:0,0,1,99999"), "texture size limit"));
    EXPECT_TRUE(refused(atlasOf(times(2, "a\nbounds:0,0,1,1\noffsets:0,0,9000,9000\n")), "texture size limit"));
    EXPECT_TRUE(refused(atlasOf(times(limits::sheetFrames + 1, "a\nbounds:0,0,1,1\n")), "65536 frames"));
    EXPECT_TRUE(refused(times(limits::sheetPages + 1, atlasOf("a\nbounds:0,0,1,1\n\n")), "256 pages"));
    for (const char* name : {"aseprite.json", "texturepacker.json", "pages.json", "old.atlas", "new.atlas"}) {
        const std::vector<std::uint8_t> sound = bytesOfText(sample(text("packed_sheet/", name)));
        for (unsigned seed = 0; seed < (onCpu() ? 300U : 0U); ++seed) {
            const auto load = [&] {
                loadSpriteSheetFromMemory(renderer, damaged(sound, seed), "sheet", {.files = options().files});
            };
            EXPECT_TRUE(loadsOrRefuses(load, "")) << name << seed;
        }
    }
}

TEST_P(SheetFiles, HotReloadFollowsPagesAndASpriteKeepsItsFrame) {
    const ScratchDir dir;
    auto clock = std::filesystem::file_time_type::clock::now();
    const auto save = [&](const char* name, const std::vector<std::uint8_t>& bytes) {
        replaceFile(dir / name, bytes);
        std::filesystem::last_write_time(dir / name, clock += std::chrono::seconds{1});
    };
    save("page.png", files["page.png"]);
    save("a.atlas", bytesOfText(atlasOf("hero\nbounds:0,0,2,1")));
    const SpriteSheet sheet = loadSpriteSheet(renderer, dir / "a.atlas");
    HotReload reload{renderer};
    const Watch watch = reload.watch(sheet);
    Sprite hero;
    sheet.apply(hero, *sheet.findFrame("hero"));

    save("page.png", encodePng(picture("ab")));
    EXPECT_EQ(reload.check(), 1);
    EXPECT_EQ(letters(drawn(hero)), "ab");
    save("a.atlas", bytesOfText("new.png\nbat\nbounds:0,0,2,2\nhero\nbounds:0,2,2,1"));
    EXPECT_EQ(reload.check(), 0) << "its new page is not there yet";
    save("new.png", encodePng(picture("cd/ef/gh")));
    EXPECT_EQ(reload.check(), 1);
    EXPECT_EQ(letters(drawn(hero)), "gh");
    save("new.png", encodePng(picture("ij/kl/mn")));
    EXPECT_EQ(reload.check(), 1);
    EXPECT_EQ(framesOf(sheet), (Texts{"ij/kl", "mn"}));
    save("a.atlas", bytesOfText("new.png\nbat\nbounds:0,0,2,2\nrat\nbounds:0,2,2,1"));
    EXPECT_EQ(reload.check(), 0);
    EXPECT_NE(warnings.back().find("the frame \"hero\", which the game uses"), std::string::npos);
}

TEST_P(SheetFiles, AnAnimatedGifIsASheet) {
    const SpriteSheet sheet = sheetOf(sample("image/animated.gif"), {.milliseconds = 70});
    ASSERT_EQ(sheet.frames().size(), 3);
    for (int frame = 0; frame < 3; ++frame) {
        EXPECT_EQ(sheet.frames()[frame].milliseconds, (std::array{50, 120, 70}[frame]));
        const Image image = drawn(sheet, frame);
        EXPECT_EQ(image.at(4, 4), (std::array{rgb(0xFF0000), colors::black, colors::transparent}[frame]));
        EXPECT_EQ(image.at(1, 0), rgb(0x00FF00));
    }
    EXPECT_EQ(sheetOf(sample("image/animated.gif"), {.grid = {{3, 13}}}).frames().size(), 7);
}

TEST_P(SheetFiles, EveryLoaderOfAPngTakesTheOtherPictures) {
    for (const char* name : {"plain.jpg", "4.bmp", "interlaced.gif"}) {
        const std::filesystem::path path = sourceDir() / "tests/formats/files/image" / name;
        const std::vector<std::uint8_t> bytes = readFile(path);
        constexpr PixelSize size{21, 13};
        EXPECT_EQ(renderer.loadAtlas(path).size, size);
        EXPECT_EQ(renderer.loadAtlasFromMemory(bytes).size, size);
        EXPECT_TRUE(renderer.loadPaletteImage(path) && renderer.loadPaletteImageFromMemory(bytes));
        EXPECT_EQ(loadTexture(renderer.device(), path).size(), size);
        EXPECT_EQ(loadTextureFromMemory(renderer.device(), bytes).size(), size);
        EXPECT_EQ(loadSpriteSheet(renderer, path).frameSize(), size);
        EXPECT_NO_THROW(DepthArt::load(path, path));
        EXPECT_NO_THROW(DepthArt::loadFromMemory(bytes, bytes));
    }
}

TEST_P(SheetFiles, ALongTilesetKeepsItsNumbersWhicheverWayItRuns) {
    for (const PixelSize size : {PixelSize{7, 18001}, PixelSize{18001, 7}}) {
        const Image source = numbered(size);
        files["long.png"] = encodePng(source);
        const AtlasManifest slots{.size = size, .grid = {{2, 2}, 1, 1}};
        const Map map =
            load(tmx({1, 1}, {2, 2}, tileset(1, {2, 2}, "long.png", {}, "margin='1' spacing='1'") + csvLayer("12000")));
        const SpriteSheet sheet = loadSpriteSheet(renderer, "long.png", {.grid = slots.grid, .files = options().files});
        const AtlasManifest atlas = renderer.loadAtlasFromMemory(files["long.png"], slots.grid);
        EXPECT_EQ(sheet.frames().size(), 12000);
        EXPECT_TRUE(samePicture(draw(map, cameraOn({0, 0, 2, 2})), source.view().cropped(slots[11999])));
        for (const int slot : {0, 5460, 5461, 11999}) {
            const ImageView expected = source.view().cropped(slots[slot]);
            EXPECT_TRUE(samePicture(drawn(sheet, slot), expected));
            EXPECT_TRUE(samePicture(drawn({.atlas = atlas.atlasId, .source = atlas[slot]}), expected));
        }
    }
    EXPECT_EQ(warnings, Texts{});
    load(tmx({1, 1}, {2, 2}, tileset(1, {2, 2}, "long.png", {}, "margin='1' spacing='1'") + csvLayer("12001")));
    EXPECT_EQ(warnings.size(), 1) << "a spare slot is no tile";
}

TEST_P(SheetFiles, RectanglesOfALongImageDrawButNotAllOfIt) {
    const Image source = numbered({2, 17000});
    files["long.png"] = encodePng(source);
    const std::string tiles =
        "<tileset firstgid='1' tilewidth='2' tileheight='2'>"
        "<tile id='0' x='0' y='16990' width='2' height='2'><image source='long.png'/></tile>"
        "<tile id='1' x='0' y='4' width='2' height='2'><image source='long.png'/></tile></tileset>";
    const Map map = load(tmx({2, 1}, {2, 2}, tiles + csvLayer("2,1")));
    EXPECT_TRUE(samePicture(draw(map, cameraOn({0, 0, 2, 2})), source.view().cropped({0, 4, 2, 2})));
    EXPECT_TRUE(samePicture(draw(map, cameraOn({2, 0, 2, 2})), source.view().cropped({0, 16990, 2, 2})));
    EXPECT_TRUE(refuses([&] { load(tmx({1, 1}, {2, 2}, "<imagelayer><image source='long.png'/></imagelayer>")); },
                        "long.png: ", "texture size limit"));
}

}  // namespace
}  // namespace weft::test
