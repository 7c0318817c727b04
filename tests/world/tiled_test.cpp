// What a Tiled file means. Pictures are rows of letters, worked out from the format's documentation.
#include <zstd.h>

#include "map_kit.h"
#include "support/aseprite_builder.h"
#include "support/places.h"

namespace weft::test {
namespace {

class Tiled : public MapTest {
protected:
    Tiled() {
        addPicture("dots.png", "ABCD");
        addPicture("quad.png", "AB/CD");
        addPicture("tall.png", "ab/AB");
    }

    const std::string dots = tileset(1, {1, 1}, "dots.png");
    const std::string quad = tileset(1, {2, 2}, "quad.png");
};
WEFT_ON_EACH_BACKEND(Tiled);

TEST_P(Tiled, FlagsTurnATileAndNeverLeakIntoItsId) {
    const std::pair<std::uint32_t, const char*> cases[] = {{0x0, "AB/CD"}, {0x8, "BA/DC"}, {0x4, "CD/AB"},
                                                           {0xC, "DC/BA"}, {0x2, "AC/BD"}, {0xA, "CA/DB"},
                                                           {0x6, "BD/AC"}, {0xE, "DB/CA"}, {0x1, "AB/CD"}};
    for (const auto& [flags, expected] : cases) {
        const Map map = load(tmx({1, 1}, {2, 2}, quad + csvLayer(text(flags << 28 | 1))));
        EXPECT_EQ(map.layer("ground").cells.at({}).id(), 1U);
        EXPECT_EQ(shown(map), expected) << flags;
        EXPECT_EQ(shown(map, {.among = "ground"}), expected) << "as sprites, " << flags;
    }
}

TEST_P(Tiled, ADiagonalFlipOfAnOblongTileKeepsItsBottomLeft) {
    EXPECT_EQ(shown(tmx({2, 1}, {1, 2}, tileset(1, {1, 2}, "tall.png") + csvLayer("536870913,0"))), "../aA");
}

TEST_P(Tiled, TwoTilesetsShareALayer) {
    addPicture("a.png", std::string(63, 'a') + 'A');
    addPicture("b.png", "BbbbbbbC");
    const std::string a = tileset(1, {1, 1}, "a.png");
    const std::string b = tileset(65, {1, 1}, "b.png");
    EXPECT_EQ(shown(tmx({3, 1}, {1, 1}, a + b + csvLayer("64,65,72"))), "ABC");
    EXPECT_EQ(shown(tmx({3, 1}, {1, 1}, b + a + csvLayer("64,65,72"))), "ABC");
}

TEST_P(Tiled, ChunksOfAnInfiniteMapAppearInPlace) {
    const auto chunk = [](IntPoint at, int id) {
        std::string cells = text(id);
        for (int i = 1; i < 256; ++i) cells += ",0";
        return text("<chunk x='", at.x, "' y='", at.y, "' width='16' height='16'>", cells, "</chunk>");
    };
    const Map map =
        load(tmx({4, 4}, {1, 1}, dots + csvLayer(chunk({-16, -16}, 1) + chunk({16, 0}, 2)), "infinite='1'"));
    ASSERT_EQ(map.data().bounds, (IntRect{-16, -16, 48, 32}));
    Image expected{{48, 32}};
    expected.at(0, 0) = ink('A');
    expected.at(32, 16) = ink('B');
    EXPECT_EQ(shown(map), letters(expected));
}

TEST_P(Tiled, EveryEncodingGivesTheSameCells) {
    const Bytes raw{1, 0, 0, 0, 0, 0, 0, 0, 4, 0, 0, 0x80};
    Bytes zstd(64);
    zstd.resize(ZSTD_compress(zstd.data(), zstd.size(), raw.data(), raw.size(), 1));
    const std::pair<const char*, std::string> packings[] = {{"", base64(raw)},
                                                            {"zlib", base64(zlibPacked(raw))},
                                                            {"gzip", "H4sIAAAAAAACA2NkgAAWBoYGAHeeqoIMAAAA"},
                                                            {"zstd", base64(zstd)}};
    const auto json = [](std::string_view layer) {
        return text(R"({"width":3,"height":1,"tilewidth":1,"tileheight":1,"layers":[{"type":"tilelayer",)", layer,
                    R"(}],"tilesets":[{"firstgid":1,"tilewidth":1,"tileheight":1,"image":"dots.png"}]})");
    };
    for (const auto& [name, data] : packings) {
        const std::string layer =
            text("<layer><data encoding='base64' compression='", name, "'>\n  ", data, "\n</data></layer>");
        EXPECT_EQ(shown(tmx({3, 1}, {1, 1}, dots + layer)), "A.D") << name;
        EXPECT_EQ(shown(json(text(R"("encoding":"base64","compression":")", name, R"(","data":")", data, '"'))), "A.D")
            << name;
    }
    EXPECT_EQ(shown(json(R"("data":[1,0,2147483652])")), "A.D");
    EXPECT_EQ(shown(tmx({3, 1}, {1, 1}, dots + "<layer><data><tile gid='1'/><tile/><tile gid='4'/></data></layer>")),
              "A.D");
}

TEST_P(Tiled, RenderOrderSaysWhichOversizeTileIsInFront) {
    addPicture("big.png", "AABB/AABB");
    const std::string big = tileset(1, {2, 2}, "big.png");
    const auto drawn = [&](const char* order, const char* cells) {
        return shown(tmx({2, 2}, {1, 1}, big + csvLayer(cells), text("renderorder='", order, "'")));
    };
    EXPECT_EQ(drawn("right-down", "1,2,0,0"), "AB/..");
    EXPECT_EQ(drawn("left-down", "1,2,0,0"), "AA/..");
    EXPECT_EQ(drawn("left-down", "1,0,2,0"), "BB/BB");
    EXPECT_EQ(drawn("right-up", "1,0,2,0"), "AA/BB");
    EXPECT_EQ(drawn("left-up", "1,0,0,2"), "AA/.B");
}

TEST_P(Tiled, EachOrientationPlacesItsCells) {
    addPicture("marks.png", "................/A...B...C...D...");
    const std::string body = tileset(1, {4, 2}, "marks.png") + csvLayer("1,2,3,4");
    EXPECT_EQ(shown(tmx({2, 2}, {4, 2}, body, "orientation='isometric'")), "......../..A...../C...B.../..D.....");
    EXPECT_EQ(shown(tmx({2, 2}, {4, 2}, body, "orientation='staggered'")), "........../A...B...../..C...D...");
    EXPECT_EQ(shown(tmx({2, 2}, {4, 2}, body, "orientation='staggered' staggeraxis='x' staggerindex='even'")),
              "....../..B.../A...../..D.../C.....");
    EXPECT_EQ(shown(tmx({2, 2}, {4, 2}, body, "orientation='hexagonal' hexsidelength='2'")),
              "........../A...B...../........../..C...D...");
}

TEST_P(Tiled, SheetsHaveMarginsSpacingOffsetsAndColourKeys) {
    addPicture("spaced.png", "xxxxx/xAxBx/xxxxx/xCxDx");
    EXPECT_EQ(shown(tmx({4, 1}, {1, 1},
                        tileset(1, {1, 1}, "spaced.png", "", "margin='1' spacing='1'") + csvLayer("4,3,2,1"))),
              "DCBA");
    EXPECT_EQ(
        shown(tmx({2, 2}, {1, 1}, tileset(1, {1, 1}, "dots.png", "<tileoffset x='-1' y='1'/>") + csvLayer("1,2,3,4"))),
        "../B.");
    files["keyed.png"] = encodePng(Image{{2, 1}, {ink('A'), {255, 0, 255}}});
    EXPECT_EQ(shown(tmx({2, 1}, {1, 1}, "<imagelayer><image source='keyed.png' trans='ff00ff'/></imagelayer>")), "A.");
    EXPECT_EQ(shown(tmx({2, 1}, {2, 2}, tileset(1, {1, 1}, "dots.png", "", "tilerendersize='grid'") + csvLayer("1,2"))),
              "AABB/AABB");
}

TEST_P(Tiled, ACollectionHasSparseIdsAndPartsOfImages) {
    const std::string collection = text(
        "<tileset firstgid='1'><tile id='7'><image source='quad.png'/></tile>"
        "<tile id='20' x='1' y='0' width='2' height='1'><image><data encoding='base64'>",
        base64(files["dots.png"]), "</data></image></tile></tileset>");
    EXPECT_EQ(shown(tmx({2, 1}, {2, 2}, collection + csvLayer("8,21"))), "AB../CDBC");
}

TEST_P(Tiled, GroupsPassDownOffsetsAndVisibility) {
    const std::string inner = csvLayer("1,2", "name='in' offsetx='0.5'");
    EXPECT_EQ(shown(tmx({2, 1}, {1, 1}, dots + "<group offsetx='1' offsety='-1'>" + inner + "</group>")), "..AB/....");
    Map map = load(tmx({2, 1}, {1, 1}, dots + "<group name='g' visible='0'>" + csvLayer("1,2") + "</group>"));
    EXPECT_EQ(shown(map), "..");
    map.setVisible("g", true);
    EXPECT_EQ(shown(map), "AB");
    map.setVisible("g/ground", false);
    EXPECT_EQ(shown(map), "..");
}

TEST_P(Tiled, OpacityAndTintMultiplyDownThroughGroups) {
    files["white.png"] = encodePng(Image{{1, 1}, colors::white});
    const Map map = load(tmx({1, 1}, {1, 1},
                             tileset(1, {1, 1}, "white.png") + "<group opacity='0.5' tintcolor='#ff8000'>" +
                                 csvLayer("1", "name='ground' opacity='0.8' tintcolor='#80ffff'") + "</group>",
                             "backgroundcolor='#000064'"));
    for (const char* among : {"", "ground"}) {
        EXPECT_TRUE(samePicture(draw(map, cameraOn({0, 0, 1, 1}), {.among = among}), Image{{1, 1}, Rgba8{51, 51, 60}},
                                blends(1)));
    }
}

TEST_P(Tiled, ImageLayersRepeatAlongEitherAxis) {
    const auto drawn = [&](const char* attributes) {
        return shown(tmx({3, 3}, {1, 1},
                         text("<imagelayer offsetx='1' ", attributes, "><image source='quad.png'/></imagelayer>")));
    };
    EXPECT_EQ(drawn(""), ".AB./.CD./....");
    EXPECT_EQ(drawn("repeatx='1'"), "BABA/DCDC/....");
    EXPECT_EQ(drawn("repeaty='1'"), ".AB./.CD./.AB.");
}

TEST_P(Tiled, TileObjectsAreAlignedScaledRotatedAndSorted) {
    const auto drawn = [&](const char* alignment, const char* objects, const char* order = "topdown") {
        return shown(tmx({4, 4}, {1, 1},
                         text(tileset(1, {2, 2}, "quad.png", "", text("objectalignment='", alignment, "'")),
                              "<objectgroup draworder='", order, "'>", objects, "</objectgroup>")));
    };
    EXPECT_EQ(drawn("unspecified", "<object gid='1' x='2' y='2'/>"), "..AB/..CD/..../....");
    EXPECT_EQ(drawn("center", "<object gid='1' x='2' y='2'/>"), "..../.AB./.CD./....");
    EXPECT_EQ(drawn("topright", "<object gid='2147483649' x='4' y='0' width='4' height='2'/>"), "BBAA/DDCC/..../....");
    EXPECT_EQ(drawn("bottomleft", "<object gid='1' x='2' y='2' rotation='90'/>"), "..../..../..CA/..DB");
    const char* const two =
        "<object gid='1' y='3'/><object gid='1' y='2'/><object gid='1' y='4' visible='0'/><object width='4' "
        "height='4'/>";
    EXPECT_EQ(drawn("bottomleft", two), "AB../AB../CD../....");
    EXPECT_EQ(drawn("bottomleft", two, "index"), "AB../CD../CD../....");
}

TEST_P(Tiled, PathsAreRelativeToTheFileThatHoldsThem) {
    addPicture("art/é sheet.png", "XY");
    add("sets/set.tsx", "<tileset tilewidth='1' tileheight='1'><image source='..\\art\\é sheet.png'/></tileset>");
    add("things/deep/y.tx",
        "<template><tileset firstgid='1' source='../../sets/./set.tsx'/><object gid='2' name='why'/></template>");
    add("maps/town.tmx", tmx({2, 1}, {1, 1},
                             "<tileset firstgid='5' source='..\\sets\\set.tsx'/>" + csvLayer("5,0") +
                                 "<objectgroup><object template='../things/deep/y.tx' x='1' y='1'/></objectgroup>"));
    const Map map = loadMap(renderer, "maps/town.tmx", options());
    EXPECT_EQ(shown(map), "XY");
    EXPECT_EQ(map.data().findObject("why")->tile.id(), 6U);
    EXPECT_EQ(map.data().files.size(), 4U);
}

TEST_P(Tiled, ATemplateBringsItsOwnTileset) {
    add("set.tsj", R"({"tilewidth":2,"tileheight":2,"image":"quad.png"})");
    add("t.tj", R"({"type":"template","tileset":{"firstgid":1,"source":"set.tsj"},"object":{"gid":1}})");
    EXPECT_EQ(shown(tmx({2, 2}, {1, 1}, dots + "<objectgroup><object template='t.tj' y='2'/></objectgroup>")), "AB/CD");
}

TEST_P(Tiled, OtherOrdinaryWaysOfSavingChangeNothing) {
    const std::string plain = tmx({2, 2}, {1, 1}, dots + csvLayer("\n1,2,\n3,4\n", "offsetx='0.75'"));
    const auto replaced = [&](std::string_view from, std::string_view to) {
        std::string changed = plain;
        for (auto at = changed.find(from); at != std::string::npos; at = changed.find(from, at + to.size()))
            changed.replace(at, from.size(), to);
        return changed;
    };
    std::string utf16 = "\xFF\xFE";
    for (const char c : plain) utf16 += {c, '\0'};
    for (const std::string& saved :
         {plain, "\xEF\xBB\xBF" + plain, replaced("\n", "\r\n"), replaced("0.75", "0,75"), replaced("dots", ".\\dots"),
          utf16, "<?xml version='1.0'?>\n<!DOCTYPE map SYSTEM \"map.dtd\">\n<!-- note -->" + plain}) {
        EXPECT_EQ(shown(saved), ".AB/.CD") << saved;
    }
    EXPECT_EQ(
        shown("\xEF\xBB\xBF{\r\n\"width\":1,\"height\":1,\r\n\"tilewidth\":1,\"tileheight\":1,\"layers\":[]}\r\n"),
        ".");
}

TEST_P(Tiled, AMissingImageIsAnErrorOnlyOnceItWouldShow) {
    const std::string lost = tileset(10, {1, 1}, "lost.png");
    EXPECT_TRUE(refuses([&] { load(tmx({1, 1}, {1, 1}, lost + csvLayer("10"))); }, "lost.png", "an image of map"));
    Map map = load(tmx({2, 1}, {1, 1}, dots + lost + csvLayer("1,9") + csvLayer("10,0", "name='notes' visible='0'")));
    ASSERT_EQ(warnings.size(), 2U);
    EXPECT_TRUE(warnings[0].starts_with("lost.png"));
    EXPECT_NE(warnings[1].find("the tile 9"), std::string::npos);
    EXPECT_TRUE(refuses([&] { map.setVisible("notes", true); }, "lost.png"));
    EXPECT_TRUE(refuses([&] { map.setCell("ground", {}, {10}); }, "lost.png"));
    EXPECT_EQ(shown(map), "A.");
}

TEST_P(Tiled, TheReportedMapsAreDrawnAsTheEditorShowsThem) {
    WEFT_NEEDS(exists(reportPath("harmless")), "the folder of reports");
    for (const std::string name :
         {"odd-hexagons/map", "isometric-objects/map", "harmless/nan-object", "harmless/unused-tileset"}) {
        warnings.clear();
        const Map map = loadMap(renderer, reportPath(name + ".tmx"));
        EXPECT_TRUE(
            samePicture(draw(map, cameraOn(map.data().bounds)), loadPng(reportPath(name + ".expected.png")).image))
            << name;
        EXPECT_EQ(warnings.size(), name.starts_with("harmless") ? 1U : 0U) << name;
    }
}

TEST_P(Tiled, OddHexagonsHalveWhatTheSideLeaves) {
    // Along the stagger: the tile's size, the side, and the step from one row or column to the next.
    for (const auto [size, side, step] : {std::array{17, 9, 13}, {17, 8, 12}, {16, 9, 12}, {16, 8, 12}}) {
        const MapGrid rows{.orientation = MapOrientation::Hexagonal, .tileSize = {15, size}, .hexSide = side};
        MapGrid columns = rows;
        columns.tileSize = {size, 15};
        columns.staggersColumns = true;
        const double length = 2 * step - side;
        EXPECT_EQ(rows.cellBox({1, 3}), (Rect{21, 3.0 * step, 14, length}));
        EXPECT_EQ(columns.cellBox({3, 1}), (Rect{3.0 * step, 21, length, 14}));
        EXPECT_EQ(rows.worldBox({0, 0, 3, 3}), (Rect{0, 0, 49, 2 * step + length}));
    }
}

TEST_P(Tiled, OddIsometricCellsFallWhereTiledExportsThem) {
    // The pictures are tmxrasterizer's. A larger tile makes it begin elsewhere, and round the other way.
    const auto drawn = [&](PixelSize cell, PixelSize tile, std::string_view more = {}) {
        Image sheet{{4 * tile.width, tile.height}};
        for (int i = 0; i < 4; ++i) sheet.at(i * tile.width + 1, tile.height - 2) = ink(static_cast<char>('A' + i));
        files["marks.png"] = encodePng(sheet);
        return shown(
            tmx({2, 2}, cell, tileset(1, tile, "marks.png", more) + csvLayer("1,2,3,4"), "orientation='isometric'"));
    };
    EXPECT_EQ(drawn({5, 2}, {5, 2}), "....A...../.C....B.../....D...../..........");
    EXPECT_EQ(drawn({4, 3}, {4, 3}), "......../......../...A..../.C...B../......../...D....");
    EXPECT_EQ(drawn({5, 3}, {5, 3}), "........../........../....A...../.C....B.../........../....D.....");
    EXPECT_EQ(drawn({5, 3}, {5, 7}), "........../........../....A...../..C....B../........../....D.....");
    EXPECT_EQ(drawn({5, 3}, {5, 3}, "<tileoffset y='1'/>"),
              "........../........../....A...../........../.C....B.../....D.....");
    EXPECT_EQ(read(tmx({3, 3}, {9, 5}, "", "orientation='isometric'")).bounds, (IntRect{0, 0, 27, 15}));
}

TEST_P(Tiled, ObjectsAreSortedByTheirPlaceOnTheScreen) {
    addPicture("big.png", "AAABBB/AAABBB/AAABBB");
    const auto inFront = [&](std::string_view grid, Point a, Point b) {
        const Map map =
            load(tmx({4, 4}, {6, 3},
                     text(tileset(1, {3, 3}, "big.png", "", "objectalignment='center'"), "<objectgroup>",
                          "<object gid='1' width='99' height='99' x='", a.x, "' y='", a.y, "'/>",
                          "<object gid='2' width='99' height='99' x='", b.x, "' y='", b.y, "'/></objectgroup>"),
                     grid));
        return letters(draw(map, cameraOn({8, 4, 1, 1})));
    };
    EXPECT_EQ(inFront("orientation='isometric'", {7, 1}, {2, 4}), "A");
    EXPECT_EQ(inFront("orientation='isometric'", {7, 1}, {2, 6}), "B") << "level ones keep their order";
    EXPECT_EQ(inFront("orientation='isometric'", {2, 6}, {7, 1}), "B");
    EXPECT_EQ(inFront("orientation='oblique' skewy='6'", {7, 1}, {2, 4}), "A");
    EXPECT_EQ(inFront("", {7, 1}, {2, 4}), "B");
}

TEST_P(Tiled, AGroupsBlendModeHasNoEffect) {
    files["grey.png"] = encodePng(Image{{1, 1}, Rgba8{50, 50, 50}});
    const Map map = load(tmx({2, 1}, {1, 1},
                             tileset(1, {1, 1}, "grey.png") + "<group mode='multiply'>" + csvLayer("1,0") +
                                 csvLayer("0,1", "mode='add'") + "</group>",
                             "backgroundcolor='#000064'"));
    EXPECT_TRUE(samePicture(draw(map, cameraOn({0, 0, 2, 1})), Image{{2, 1}, {{50, 50, 50}, {50, 50, 150}}}));
}

TEST_P(Tiled, AMissingTilesetIsAnErrorOnlyIfItIsUsed) {
    const std::string sets = dots + "<tileset firstgid='5' source='lost.tsx'/>" + tileset(9, {1, 1}, "dots.png");
    Map map = load(tmx({2, 1}, {1, 1}, sets + csvLayer("4,9")));
    EXPECT_EQ(shown(map), "DA");
    ASSERT_EQ(warnings.size(), 1U);
    EXPECT_TRUE(warnings[0].starts_with("lost.tsx"));
    EXPECT_EQ(std::ranges::count(map.data().files, "lost.tsx"), 1) << "hot reload waits for it";
    EXPECT_THROW(map.setCell("ground", {}, {5}), std::invalid_argument);
    for (const std::string& use :
         {csvLayer("1,2147483656", "visible='0'"), std::string{"<objectgroup><object gid='5'/></objectgroup>"}}) {
        EXPECT_TRUE(refuses([&] { load(tmx({2, 1}, {1, 1}, sets + use)); }, "lost.tsx", "named at map:3"));
    }
}

TEST_P(Tiled, AMissingTilesetMayShareItsFirstIdWithTheNext) {
    const std::string lost = "<tileset firstgid='1' source='lost.tsx'/>";
    const Map map = load(tmx({2, 1}, {1, 1}, lost + dots + csvLayer("4,1")));
    EXPECT_EQ(shown(map), "DA");
    ASSERT_EQ(warnings.size(), 1U);
    EXPECT_TRUE(warnings[0].starts_with("lost.tsx"));
}

TEST_P(Tiled, AnObjectsNumberThatIsNotFiniteIsLeftOut) {
    for (const char* number : {"nan", "-nan", "-nan(ind)", "NaN", "inf", "-inf", "Infinity"}) {
        warnings.clear();
        const Map map = load(tmx({2, 1}, {1, 1},
                                 text(dots, "<objectgroup><object gid='1' y='1' x='", number,
                                      "'/><object gid='2' x='1' y='1' width='", number, "' height='", number,
                                      "' rotation='", number, "' opacity='", number, "'/><object><polygon points='0,0 ",
                                      number, ",1 2,3'/><properties><property name='speed' type='float' value='",
                                      number, "'/></properties></object></objectgroup>")));
        EXPECT_EQ(shown(map), ".B") << number;
        const MapObject& polygon = map.data().layers[0].objects.at(2);
        EXPECT_EQ(polygon.points, (std::vector<Point>{{0, 0}, {2, 3}}));
        EXPECT_EQ(polygon.properties.number("speed", 4), 4);
        ASSERT_EQ(warnings.size(), 1U);
        EXPECT_TRUE(warnings[0].starts_with("map:3")) << warnings[0];
    }
    const MapData json = read(R"({"width":1,"height":1,"tilewidth":1,"tileheight":1,
                                  "layers":[{"type":"objectgroup","objects":[{"x":1,"y":null}]}]})");
    EXPECT_FALSE(json.layers[0].objects.at(0).visible);
    EXPECT_NE(warnings.back().find("objects[0].y"), std::string::npos);
}

TEST_P(Tiled, ATileObjectHasItsTilesCollisionShapes) {
    const auto boxes = [&](std::string_view object, Rect within = {-99, -99, 198, 198}) {
        const char* const shape = "<tile id='0'><objectgroup><object width='3' height='1'/></objectgroup></tile>";
        const Map map = load(tmx({1, 1}, {2, 2},
                                 text(tileset(1, {2, 2}, "quad.png", shape), "<objectgroup name='things' offsetx='10'>",
                                      "<object width='9' height='9'/><object y='8' ", object, "/></objectgroup>")));
        std::vector<Rect> found;
        for (const MapObject& outline : map.collisionIn("things", within)) found.push_back(outline.box());
        return found;
    };
    EXPECT_EQ(boxes("gid='1' width='4' height='8'"), (std::vector<Rect>{{10, 0, 6, 4}}));
    EXPECT_EQ(boxes("gid='3221225473'"), (std::vector<Rect>{{9, 7, 3, 1}}));
    EXPECT_EQ(boxes("gid='1' rotation='90'"), (std::vector<Rect>{{11, 8, 1, 3}}));
    EXPECT_EQ(boxes("gid='1' visible='0'").size(), 0U);
    EXPECT_EQ(boxes("gid='1'", {10, 7, 1, 1}).size(), 1U) << "on its art";
    EXPECT_EQ(boxes("gid='1'", {12, 6, 1, 1}).size(), 1U) << "on its shape";
    EXPECT_EQ(boxes("gid='1'", {12, 7, 1, 1}).size(), 0U);

    WEFT_NEEDS(exists(reportPath("objects")), "the folder of reports");
    const auto chest = loadMap(renderer, reportPath("objects/maps/map.tmx")).collisionIn("Things", {0, 0, 48, 48});
    ASSERT_EQ(chest.size(), 1U);
    EXPECT_EQ(chest[0].box(), Rect::fromEdges(18, 16, 30, 24));
}

constexpr std::string_view everything =
    R"(<map width='2' height='2' tilewidth='2' tileheight='2' class='Town' parallaxoriginx='3'>
 <properties><property name='song' type='file' value='music\a.ogg'/><property name='story'>one
two</property><property name='boss' type='class' propertytype='Foe'><properties><property name='hp' type='int' value='7'/></properties></property></properties>
 <tileset firstgid='1' tilewidth='2' tileheight='2'><image source='quad.png'/>
  <tile id='0' type='Wall'><animation><frame tileid='0' duration='50'/></animation>
   <objectgroup><object x='0' y='1' width='1' height='1'/></objectgroup></tile></tileset>
 <group name='g' parallaxx='0.5' opacity='0.5'><layer name='ground' parallaxx='0.5'><data encoding='csv'>1,0,0,2147483649</data></layer></group>
 <imagelayer repeatx='1' offsety='1'><image source='dots.png'/></imagelayer>
 <objectgroup name='things'><object id='4' name='door' template='door.tx' x='1.5' y='2'>
   <properties><property name='locked' type='bool' value='true'/></properties></object>
  <object name='path' x='1'><polyline points='0,0 2.5,-1'/></object><object gid='1' y='2' width='3' height='3' rotation='30'/>
  <object name='sign'><text>Hello</text></object><object name='start'><point/></object></objectgroup></map>)";

constexpr std::string_view doorTemplate = R"(<template><object type='Door' width='4' height='5'><ellipse/><properties>
 <property name='locked' type='bool' value='false'/><property name='glow' type='color' value='#80102030'/></properties></object></template>)";

TEST_P(Tiled, AGameGetsObjectsAndProperties) {
    add("door.tx", doorTemplate);
    const Map map = load(everything);
    const MapData& data = map.data();
    EXPECT_EQ(data.type, "Town");
    EXPECT_EQ(std::filesystem::path{data.properties.text("song")}, "music/a.ogg");
    EXPECT_EQ(data.properties.text("story"), "one\ntwo");
    EXPECT_EQ(data.properties.members("boss").integer("hp"), 7);
    EXPECT_EQ(data.properties.number("absent", 2.5), 2.5);
    EXPECT_THROW(data.properties.integer("story"), std::invalid_argument);
    EXPECT_EQ(map.layer("g/ground").parallax, (Vec2{0.25, 1}));
    EXPECT_THROW(map.layer("sky"), std::invalid_argument);

    const MapObject& door = *data.findObject("Door");
    EXPECT_EQ(door.id, 4);
    EXPECT_EQ(door.shape, MapShape::Ellipse);
    EXPECT_EQ(door.box(), (Rect{1.5, 2, 4, 5}));
    EXPECT_TRUE(door.properties.flag("locked"));
    EXPECT_EQ(door.properties.color("glow"), (Rgba8{0x10, 0x20, 0x30, 0x80}));
    EXPECT_EQ(data.findObject("path")->points, (std::vector<Point>{{0, 0}, {2.5, -1}}));
    EXPECT_EQ(data.findObject("sign")->text, "Hello");
    EXPECT_EQ(data.findObject("start")->shape, MapShape::Marker);
    EXPECT_EQ(data.findObject("Wall")->tile.id(), 1U);
}

TEST_P(Tiled, BadFilesAreRefusedByPlaceAndCause) {
    const auto refused = [&](std::string_view content, std::string_view name, std::string_view cause) {
        EXPECT_TRUE(refuses([&] { load(content); }, name, cause)) << content.substr(0, 200);
    };
    refused("", "map", "empty");
    refused("<html/>", "map:1", "not a Tiled map");
    refused(tmx({2, 1}, {1, 1}, dots + csvLayer("1")), "map:3", "only 1 cells");
    refused(tmx({2, 1}, {1, 1}, dots + csvLayer("1,2,3")), "map:3", "more cells");
    refused(tmx({1, 1}, {1, 1}, dots + csvLayer("x")), "map:3", "not a tile ID");
    refused(tmx({1, 1}, {0, 1}, ""), "map:1", "tilewidth");
    refused(tmx({1, 1}, {1, 1}, "", "orientation='&#27;[2J'"), "map:1", "not a known orientation");
    refused(tmx({1, 1}, {1, 1}, "<tileset source='lost.tsx'/>" + csvLayer("1")), "lost.tsx", "named at map:2");
    refused(R"({"width":1,"height":1,"tilewidth":1,"tileheight":1,"layers":[{"type":"group","opacity":"x"}]})",
            "map: layers[0].opacity", "not a number");
    refused(R"({"width":1,"height":1,"tilewidth":1,"tileheight":1,"layers":[{"type":"Group"}]})", "map: layers[0]",
            "not a known type");
    for (std::size_t length = 1; length < everything.size(); length += 37)
        refused(everything.substr(0, length), "map", "truncated");
}

TEST_P(Tiled, CyclesAreRefused) {
    add("a.tsx", "<tileset source='b.tsx'/>");
    add("b.tsx", "<tileset source='x/../a.tsx'/>");
    add("self.tx", "<template><object template='self.tx'/></template>");
    add("c.tsx", "<tileset><tile id='0'><objectgroup><object template='c.tx'/></objectgroup></tile></tileset>");
    add("c.tx", "<template><tileset firstgid='1' source='c.tsx'/><object gid='1'/></template>");
    for (const char* body : {"<tileset source='a.tsx'/>", "<objectgroup><object template='self.tx'/></objectgroup>",
                             "<tileset source='c.tsx'/>"}) {
        EXPECT_TRUE(refuses([&] { load(tmx({1, 1}, {1, 1}, body)); }, "", "cycle")) << body;
    }
}

TEST_P(Tiled, DamagedMapsAreDrawnOrRefused) {
    add("door.tx", doorTemplate);
    for (const char* orientation : {"orthogonal", "isometric", "staggered", "hexagonal", "oblique"}) {
        const std::string sound =
            text("<map orientation='", orientation, "' hexsidelength='1' skewx='1'", everything.substr(4));
        EXPECT_GT(drawDamaged(sound), 0.2) << orientation;
    }
}

}  // namespace
}  // namespace weft::test
