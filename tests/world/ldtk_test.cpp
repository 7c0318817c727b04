#include <weft/hot_reload.h>

#include "core/files.h"
#include "map_kit.h"
#include "support/aseprite_builder.h"
#include "support/places.h"

namespace weft::test {
namespace {

/// Tile `index` of a sheet that is one row of 2x2 tiles.
std::string tile(IntPoint at, int index, std::string_view more = {}) {
    return text(R"({"px":[)", at.x, ',', at.y, R"(],"src":[)", 2 * index, ",0]", more, '}');
}

std::string tileLayer(std::string_view tiles, std::string_view more = {}) {
    return text('{', more, R"("__identifier":"Ground","__type":"Tiles","__gridSize":2,"__cWid":2,"__cHei":1,)",
                R"("layerDefUid":1,"__tilesetDefUid":9,"gridTiles":[)", tiles, "]}");
}

std::string level(std::string_view layers, std::string_view name = "First", std::string_view more = {}) {
    return text('{', more, R"("identifier":")", name, R"(","pxWid":4,"pxHei":2,"layerInstances":[)", layers, "]}");
}

std::string project(std::string_view levels, std::string_view sheet = "sheet.png", std::string_view more = {}) {
    return text('{', more,
                R"("defs":{"layers":[{"uid":1},{"uid":2,"intGridValues":[{"value":3,"identifier":"lava"}]}],)",
                R"("tilesets":[{"uid":9,"tileGridSize":2,"pxWid":7,"pxHei":2,"relPath":")", sheet,
                R"(","enumTags":[{"enumValueId":"Solid","tileIds":[1]}]}]},"levels":[)", levels, "]}");
}

class Ldtk : public MapTest {
protected:
    Ldtk() { addPicture("sheet.png", "ABx.yyZ/CD....Z"); }
};
WEFT_ON_EACH_BACKEND(Ldtk);

TEST_P(Ldtk, StackedTilesAllDrawInFileOrder) {
    const std::string stacks = text(tile({0, 0}, 0), ',', tile({2, 0}, 0), ',', tile({0, 0}, 2), ',', tile({2, 0}, 1),
                                    ',', tile({0, 0}, 1), ',', tile({2, 0}, 2));
    EXPECT_EQ(shown(project(level(tileLayer(stacks)))), "xyyy/CDCD");
    // A tile off the grid is under a later one that is on it.
    EXPECT_EQ(shown(project(level(tileLayer(tile({1, 0}, 0) + ',' + tile({2, 0}, 2))))), ".Ayy/.CD.");
}

TEST_P(Ldtk, TheFirstLayerIsInFront) {
    const std::string hidden = tileLayer(tile({2, 0}, 0), R"("visible":false,)");
    EXPECT_EQ(shown(project(level(tileLayer(tile({0, 0}, 1)) + ',' + hidden + ',' + tileLayer(tile({0, 0}, 0))))),
              "xB../CD..");
}

TEST_P(Ldtk, TilesFlipShiftAndMayBeCutShortByTheirSheet) {
    EXPECT_EQ(shown(project(level(tileLayer(tile({0, 0}, 0, R"(,"f":1)") + ',' + tile({2, 0}, 0, R"(,"f":2)"))))),
              "BACD/DCAB");
    EXPECT_EQ(shown(project(level(tileLayer(tile({0, 0}, 0), R"("__pxTotalOffsetX":1,"__pxTotalOffsetY":-1,)")))),
              ".CD./....");
    EXPECT_EQ(shown(project(level(tileLayer(tile({0, 0}, 3))))), "Z.../Z...");
}

TEST_P(Ldtk, OpacityOfLayerAndTileAppliesOnceOverTheLevelsColour) {
    files["sheet.png"] = encodePng(Image{{7, 2}, colors::white});
    const Map map =
        load(project(level(tileLayer(tile({0, 0}, 0) + ',' + tile({2, 0}, 0, R"(,"a":0.5)"), R"("__opacity":0.4,)"),
                           "First", R"("__bgColor":"#000000",)")));
    EXPECT_TRUE(
        samePicture(draw(map, cameraOn({1, 0, 2, 1})), Image{{2, 1}, {{102, 102, 102}, {51, 51, 51}}}, blends(1)));
}

TEST_P(Ldtk, ABackgroundIsScaledCroppedAndKeptInItsLevel) {
    addPicture("sky.png", "abcd/efgh");
    const auto drawn = [&](std::string_view placement) {
        const Map map = load(project(level("", "First", text(R"("bgRelPath":"sky.png",)", placement, ','))));
        return letters(draw(map, cameraOn({-1, 0, 7, 3}), {.parallax = false}));
    };
    EXPECT_EQ(drawn(R"("__bgPos":{"topLeftPx":[0,0],"scale":[2,2],"cropRect":[1,1,2,1]})"), ".ffgg../.ffgg../.......");
    EXPECT_EQ(drawn(R"("__bgPos":{"topLeftPx":[2,1],"scale":[1,1],"cropRect":[0,0,2,1]})"), "......./...ab../.......");
}

TEST_P(Ldtk, LevelsAreFoundInWorldsAndInFilesOfTheirOwn) {
    add("world/Far.ldtkl", level(tileLayer(tile({2, 0}, 0)), "Far"));
    const std::string worlds =
        text(R"("worlds":[{"identifier":"Over","levels":[)", level(tileLayer(tile({0, 0}, 1))),
             R"(]},{"identifier":"Under","levels":[)", level(tileLayer(tile({0, 0}, 2))),
             R"(,{"identifier":"Far","iid":"f-1","layerInstances":null,"externalRelPath":"world\\Far.ldtkl"}]}],)");
    const std::string content = project("", "sheet.png", worlds);
    EXPECT_EQ(shown(load(content)), "x.../....");
    EXPECT_EQ(shown(load(content, "Under/First")), "yy../....");
    EXPECT_EQ(shown(load(content, "Far")), "..AB/..CD");
    EXPECT_EQ(load(content, "f-1").data().level, 2);
    EXPECT_TRUE(refuses([&] { load(content, "Near"); }, "map", R"(no level is named "Near"; it has "First")"));
    EXPECT_TRUE(refuses([&] { load(level("")); }, "map", "open the .ldtk file"));
}

TEST_P(Ldtk, ATilesetMayBeAnAsepriteFile) {
    files["sheet.aseprite"] = AsepriteBuilder{{7, 2}}.layer().fill({.at = {2, 0}, .size = {2, 1}}, ink('Q')).bytes();
    EXPECT_EQ(shown(project(level(tileLayer(tile({0, 0}, 1))), "sheet.aseprite")), "QQ../....");
}

constexpr std::string_view dataLayers =
    R"({"__identifier":"Things","__type":"Entities","__gridSize":2,"entityInstances":[
 {"__identifier":"Hero","iid":"h-1","px":[3,2],"width":2,"height":2,"__pivot":[0.5,1],"__tags":["actor"],
  "__tile":{"tilesetUid":9,"x":0,"y":0,"w":2,"h":2},"fieldInstances":[
   {"__identifier":"life","__type":"Int","__value":3},{"__identifier":"hat","__type":"Color","__value":"#102030"},
   {"__identifier":"none","__type":"String","__value":null},{"__identifier":"pal","__type":"EntityRef","__value":{"entityIid":"p-2"}},
   {"__identifier":"way","__type":"Array<Point>","__value":[{"cx":1,"cy":0}]}]}]},
 {"__identifier":"Walls","__type":"IntGrid","__gridSize":2,"__cWid":2,"__cHei":1,"layerDefUid":2,"intGridCsv":[0,3],
  "__tilesetDefUid":9,"autoLayerTiles":[{"px":[0,0],"src":[2,0],"f":0}]})";

TEST_P(Ldtk, EntitiesFieldsAndIntGridsAreData) {
    const Map map = load(project(level(dataLayers)));
    EXPECT_EQ(shown(map), "x.../....");
    const MapLayer& walls = map.layer("Walls");
    EXPECT_EQ(walls.valueAt({1, 0}), 3);
    EXPECT_EQ(walls.valueAt({2, 0}), 0);
    EXPECT_EQ(walls.valueKinds.at(0).name, "lava");
    EXPECT_EQ(map.data().tileOf(walls.cells.at({}))->tags.at(0), "Solid");

    const MapObject& hero = *map.data().findObject("h-1");
    EXPECT_EQ(hero.box(), (Rect{2, 0, 2, 2}));
    EXPECT_EQ(hero.tags.at(0), "actor");
    EXPECT_EQ(hero.properties.integer("life"), 3);
    EXPECT_EQ(hero.properties.color("hat"), rgb(0x102030));
    EXPECT_EQ(hero.properties.text("none", "unset"), "unset");
    EXPECT_EQ(hero.properties.text("pal"), "p-2");
    EXPECT_EQ(std::get<IntPoint>(hero.properties.members("way").items.at(0).value), (IntPoint{1, 0}));
    EXPECT_EQ(shown(map, {.parallax = false, .sprites = std::array{map.sprite(hero)}}), "x.AB/..CD");
}

/// One entity, whose box is at (0, 0), and whose icon is the `icon` pixels at (1, 0) of icons.png.
std::string gate(std::string_view mode, PixelSize icon, PixelSize box, Point pivot = {},
                 std::string_view borders = {}) {
    return text(
        R"({"defs":{"entities":[{"uid":2,"tileRenderMode":")", mode, R"(","nineSliceBorders":[)", borders,
        R"(]}],"tilesets":[{"uid":9,"tileGridSize":1,"pxWid":5,"pxHei":4,"relPath":"icons.png"}]},"levels":[)",
        level(text(R"({"__type":"Entities","__gridSize":1,"entityInstances":[{"__identifier":"Gate","defUid":2,)",
                   R"("px":[)", pivot.x * box.width, ',', pivot.y * box.height, R"(],"__pivot":[)", pivot.x, ',',
                   pivot.y, R"(],"width":)", box.width, R"(,"height":)", box.height,
                   R"(,"__tile":{"tilesetUid":9,"x":1,"y":0,"w":)", icon.width, R"(,"h":)", icon.height, "}}]}")),
        "]}");
}

class LdtkIcons : public MapTest {
protected:
    LdtkIcons() { addPicture("icons.png", "xABCD/xEFGH/xIJKL/xMNOP"); }

    std::string seen(const Map& map, const Sprite& sprite, PixelSize view) {
        return letters(draw(map, cameraOn(IntRect::of(view)), {.sprites = {&sprite, 1}}));
    }
    /// With a column to spare.
    std::string fitted(std::string_view mode, PixelSize icon, PixelSize box, Point pivot = {},
                       std::string_view borders = {}) {
        const Map map = load(gate(mode, icon, box, pivot, borders));
        return seen(map, map.sprite(*map.data().findObject("Gate")), {box.width + 1, box.height});
    }
};
WEFT_ON_EACH_BACKEND(LdtkIcons);

TEST_P(LdtkIcons, EachModeFitsTheIconAboutItsPivot) {
    EXPECT_EQ(fitted("Stretch", {2, 2}, {4, 2}), "AABB./EEFF.");
    EXPECT_EQ(fitted("FitInside", {2, 1}, {6, 2}), "AABB.../AABB...");
    EXPECT_EQ(fitted("FitInside", {2, 1}, {6, 2}, {0.5, 1}), ".AABB../.AABB..");
    EXPECT_EQ(fitted("", {2, 1}, {2, 2}, {1, 1}), ".../AB.");
    EXPECT_EQ(fitted("Cover", {2, 2}, {4, 2}), "AABB./AABB.");
    EXPECT_EQ(fitted("Crop", {2, 2}, {4, 2}, {0, 1}), "EEFF./EEFF.");
    EXPECT_EQ(fitted("Cover", {2, 2}, {4, 2}, {0.5, 0.5}), "AABB./EEFF.") << "it is cut within texels";
    EXPECT_EQ(fitted("Cover", {2, 2}, {3, 4}, {1, 0}), "ABB./ABB./EFF./EFF.");
    EXPECT_EQ(fitted("FullSizeCropped", {4, 2}, {2, 3}, {0.5, 1}), ".../BC./FG.");
    EXPECT_EQ(fitted("FullSizeUncropped", {4, 2}, {2, 3}, {0.5, 1}), ".../BCD/FGH");
    EXPECT_EQ(fitted("Repeat", {2, 2}, {5, 3}, {1, 1}), "ABABA./EFEFE./ABABA.");
    EXPECT_EQ(fitted("NineSlice", {4, 4}, {7, 5}, {}, "1,1,2,1"), "ABCBCBD./EFGFGFH./EFGFGFH./IJKJKJL./MNONONP.");
    EXPECT_EQ(fitted("NineSlice", {4, 1}, {5, 1}, {}, "0,2,0,1"), "ABBCD.");
    EXPECT_EQ(fitted("NineSlice", {4, 4}, {3, 2}), "IKL./MOP.") << "its borders are 2, and overlap";
}

TEST_P(LdtkIcons, APictureIsMadeOnceForEachSizeWithinTheLimits) {
    const Map map = load(gate("Repeat", {2, 1}, {3, 1}));
    MapObject entity = *map.data().findObject("Gate");
    EXPECT_EQ(map.sprite(entity).atlas, map.sprite(entity).atlas);
    entity.size.x = 5;
    EXPECT_EQ(seen(map, map.sprite(entity), {6, 1}), "ABABA.");
    entity.size.x = 20000;
    EXPECT_EQ(seen(map, map.sprite(entity), {6, 1}), "AAAAAA");
    EXPECT_EQ(warnings.size(), 1U);
}

TEST_P(LdtkIcons, AReloadRepaintsThosePictures) {
    const ScratchDir dir;
    replaceFile(dir / "w.ldtk", bytesOfText(gate("Repeat", {2, 1}, {3, 1})));
    replaceFile(dir / "icons.png", files["icons.png"]);
    Map map = loadMap(renderer, dir / "w.ldtk");
    const Sprite sprite = map.sprite(*map.data().findObject("Gate"));
    HotReload reload{renderer};
    const Watch watch = reload.watch(map);
    replaceFile(dir / "icons.png", encodePng(picture("xYZxx/xxxxx/xxxxx/xxxxx")));
    last_write_time(dir / "icons.png", last_write_time(dir / "w.ldtk") + std::chrono::seconds{5});
    ASSERT_EQ(reload.check(), 1);
    EXPECT_EQ(seen(map, sprite, {3, 1}), "YZY");
}

TEST_P(LdtkIcons, TheReportedGateFitsInsideItsBox) {
    WEFT_NEEDS(exists(reportPath("entity-icon")), "the folder of reports");
    const Map map = loadMap(renderer, reportPath("entity-icon/world.ldtk"));
    const Image icon = loadPng(reportPath("entity-icon/icon.png")).image;
    Image expected{{48, 32}};
    for (int i = 0; i < 256; ++i) expected.at(i % 16, i / 16) = icon.at(i % 16 / 2, i / 32);
    const Sprite sprite = map.sprite(*map.data().findObject("Gate"));
    EXPECT_TRUE(samePicture(draw(map, cameraOn({0, 0, 48, 32}), {.sprites = {&sprite, 1}}), expected));
}

TEST_P(Ldtk, DamagedProjectsAreDrawnOrRefused) {
    const std::string sound =
        project(level(text(dataLayers, ',', tileLayer(tile({0, 0}, 0) + ',' + tile({1, 0}, 1))), "First",
                      R"("bgRelPath":"sheet.png","__bgPos":{"topLeftPx":[0,0],"scale":[2,2],"cropRect":[1,1,2,1]},)"));
    EXPECT_GT(drawDamaged(sound), 0.2);
}

}  // namespace
}  // namespace weft::test
