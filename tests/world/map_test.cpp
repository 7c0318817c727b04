// A map in a running game: cameras, animation, sorting, queries and cost.
#include <weft/error.h>

#include <set>

#include "device/debug_game.h"
#include "map_kit.h"
#include "support/heap.h"

namespace weft::test {
namespace {

class Maps : public MapTest {
protected:
    Maps() { addPicture("dots.png", "ABCD"); }

    const std::string dots = tileset(1, {1, 1}, "dots.png");
};
WEFT_ON_EACH_BACKEND(Maps);

TEST_P(Maps, ALargeLayerIsRightWhereverTheCameraGoesAndCostsOnlyItsView) {
    const IntRect area{-300, -200, 700, 600};
    Map map = patterned(area);
    std::mt19937 random{1};
    IntRect view{-320, -210, 24, 16};
    for (int step = 0; step < 60; ++step) {
        view = view.moved(step % 10 == 9
                              ? IntPoint{130, 110}
                              : IntPoint{static_cast<int>(random() % 21) - 9, static_cast<int>(random() % 21) - 10});
        FrameDrawState frame{.background = colors::transparent};
        map.addLayers(frame, cameraOn(view));
        ASSERT_LT(std::get<TileContent>(frame.layers.at(0).content).cells.size(), 10'000U);
        ASSERT_TRUE(samePicture(capture(frame), patternIn(view, area))) << step;
    }
    draw(map, cameraOn({0, 0, 1, 1}));
    map.setCell("ground", {0, 0}, {});
    EXPECT_EQ(letters(draw(map, cameraOn({0, 0, 1, 1}))), ".");
}

TEST_P(Maps, AReplacedMapForgetsItsOldArtOutOfViewToo) {
    const IntRect area{0, 0, 40, 40};
    Map map = patterned(area);
    draw(map, cameraOn(area));
    map = patterned(area);
    EXPECT_TRUE(samePicture(draw(map, cameraOn({0, 0, 4, 4})), patternIn({0, 0, 4, 4}, area)));
}

TEST_P(Maps, TwoFramesOfOneMapDoNotShareTheirCells) {
    const IntRect area{0, 0, 600, 600};
    const Map map = patterned(area);
    FrameDrawState first;
    map.addLayers(first, cameraOn({10, 10, 8, 8}));
    EXPECT_TRUE(samePicture(draw(map, cameraOn({400, 400, 8, 8})), patternIn({400, 400, 8, 8}, area)));
    EXPECT_TRUE(samePicture(capture(first), patternIn({10, 10, 8, 8}, area)));
}

TEST_P(Maps, InterpolationFindsTheTilesBetweenTwoTicks) {
    const IntRect area{0, 0, 600, 600};
    const Map map = patterned(area);
    for (const char* among : {"", "ground"}) {
        Image image{{64, 8}};
        for (int tick = 0; tick < 6; ++tick) {
            renderer.setTick(tick, 0.25);
            FrameDrawState frame;
            map.addLayers(frame, cameraOn({40 * tick, 0, 64, 8}), {.among = among});
            renderer.renderInto(frame, image);
            if (tick > 0) {
                ASSERT_TRUE(samePicture(image, patternIn({40 * tick - 30, 0, 64, 8}, area))) << among << tick;
            }
        }
    }
}

TEST_P(Maps, ZoomShowsNoSeamsAndNoNeighbours) {
    addPicture("ringed.png", "xxxxx/xGGGx/xGGGx/xGGGx/xxxxx");
    std::string cells = "1";
    for (int i = 1; i < 100; ++i) cells += ",1";
    const Map map = load(tmx({10, 10}, {3, 3}, tileset(1, {3, 3}, "ringed.png", "", "margin='1'") + csvLayer(cells)));
    for (const double zoom : {1.0, 1.1985223, 1.9392626, 2.0}) {
        for (int step = 0; step < 64; step += onCpu() ? 1 : 8) {
            Camera camera = cameraOn({0, 0, 20, 20});
            camera.zoom(zoom);
            camera.moveTo(Point{2, 2} + Point{step, step} / 64);
            for (const char* among : {"", "ground"}) {
                ASSERT_TRUE(samePicture(draw(map, camera, {.among = among}), Image{{20, 20}, ink('G')}))
                    << zoom << among << step;
            }
        }
    }
}

TEST_P(Maps, AnyViewIsAPieceOfTheWholePicture) {
    addPicture("tall.png", "abcdef/gh.jkl/mnop.r/stuvwx/ABCDEF/GHIJKL/MNOPQR");
    std::string cells = "1";
    for (std::uint32_t i = 1; i < 64; ++i) cells += text(',', i % 5 == 0 ? 0 : 1 | (i * 7 % 8) << 29);
    const std::string body =
        tileset(1, {6, 7}, "tall.png", "<tileoffset x='-3' y='2'/>") + csvLayer(cells, "offsetx='3'") +
        "<objectgroup><object gid='1' x='9' y='9' width='12' height='14' rotation='90'/></objectgroup>";
    for (const char* kind : {"orthogonal", "isometric", "staggered", "hexagonal", "oblique"}) {
        const Map map = load(tmx({8, 8}, {4, 4}, body, text("orientation='", kind, "' hexsidelength='2' skewx='2'")));
        const IntRect whole = map.data().bounds.grown(10);
        const Image all = draw(map, cameraOn(whole));
        // A turned hexagon is resampled.
        const Tolerance tolerance = kind[0] == 'h' ? exact.resampled() : exact;
        Image pieced{whole.size()};
        for (int y = 0; y < whole.height; y += 9) {
            for (int x = 0; x < whole.width; x += 7) {
                const IntRect part = IntRect{x, y, 7, 9}.intersected(IntRect::of(whole.size()));
                copyPixels(draw(map, cameraOn(part.moved(whole.position()))), pieced.span().cropped(part));
            }
        }
        EXPECT_TRUE(samePicture(pieced, all, tolerance)) << kind;
    }
}

TEST_P(Maps, ParallaxLayersLineUpAtTheOrigin) {
    // The editor moves a layer by (1 - factor) * (the view's centre + the saved origin).
    const Map map = load(tmx({4, 1}, {1, 1}, dots + csvLayer("1,2,3,4", "parallaxx='0.5'"), "parallaxoriginx='-2'"));
    EXPECT_EQ(letters(draw(map, cameraOn({0, 0, 4, 1}))), "ABCD");
    EXPECT_EQ(letters(draw(map, cameraOn({4, 0, 4, 1}))), "CD..");
    EXPECT_EQ(letters(draw(map, cameraOn({1, 0, 4, 1}), {.parallax = false})), "BCD.");
}

TEST_P(Maps, TilesAnimateOnTicks) {
    const char* const frames =
        "<tile id='0'><animation><frame tileid='1' duration='100'/><frame tileid='0' duration='50'/></animation></tile>"
        "<tile id='2'><animation><frame tileid='2' duration='50'/><frame tileid='3' duration='0'/></animation></tile>";
    const Map map = load(tmx({4, 1}, {1, 1},
                             tileset(1, {1, 1}, "dots.png", frames) + csvLayer("1,2,3,0") +
                                 "<objectgroup><object gid='1' x='3' y='1'/></objectgroup>"));
    const std::pair<int, const char*> expected[] = {{0, "BBCB"}, {3, "BBDB"}, {5, "BBDB"},  {6, "ABDA"},
                                                    {8, "ABDA"}, {9, "BBDB"}, {906, "ABDA"}};
    for (const auto& [tick, tiles] : expected) {
        EXPECT_EQ(shown(map, {.tick = tick, .among = "ground"}), tiles) << tick;
        renderer.setTick(tick, 1);
        EXPECT_EQ(shown(map), tiles) << tick;
    }
}

TEST_P(Maps, AFigureWalksBehindATreeAndThenInFront) {
    addPicture("tree.png", "T/T/T/t");
    const auto forest = [&](std::string_view tile) {
        return load(tmx({1, 3}, {1, 2}, tileset(1, {1, 4}, "tree.png", tile) + csvLayer("0,1,0", "name='trees'")));
    };
    const AtlasId figure = renderer.uploadAtlas(picture("F/F/F").view()).atlasId;
    const auto withFeetAt = [&](const Map& map, double y, std::string_view among = "trees") {
        const std::array sprites{Sprite{.position = {0, y}, .atlas = figure, .origin = {0, 3}}};
        return shown(map, {.sprites = sprites, .among = among});
    };
    Map map = forest("");
    EXPECT_EQ(withFeetAt(map, 3), "T/T/T/t/./.");
    EXPECT_EQ(withFeetAt(map, 5), "T/T/F/F/F/.");
    EXPECT_EQ(withFeetAt(map, 3, ""), "F/F/F/t/./.");
    map.setVisible("trees", false);
    EXPECT_EQ(withFeetAt(map, 3), "F/F/F/././.");
    map = forest("<tile id='0'><properties><property name='sortOffset' type='int' value='2'/></properties></tile>");
    EXPECT_EQ(withFeetAt(map, 5), "T/T/T/t/F/.");
}

TEST_P(Maps, AGamesLayerGoesBetweenTwoOfTheMaps) {
    const Map map =
        load(tmx({3, 1}, {1, 1},
                 dots + "<group name='low'>" + csvLayer("1,1,1") + "</group>" + csvLayer("0,0,2", "name='roof'")));
    renderer.setLayerCollisionPolicy(LayerKeyCollisionPolicy::Throw);
    const Camera camera = cameraOn({0, 0, 3, 1});
    FrameDrawState frame;
    map.addLayers(frame, camera);
    EXPECT_EQ(frame.layers.at(1).z, map.zOf("roof"));
    frame.layers.push_back({.key = "game",
                            .z = map.zAbove("low"),
                            .content = ImageContent{renderer.uploadAtlas(picture(".GG").view()).atlasId}});
    EXPECT_EQ(letters(capture(frame)), "AGB");
    EXPECT_THROW(map.addLayers(frame, camera, {.ticksPerSecond = 0}), std::invalid_argument);
    EXPECT_EQ(frame.layers.size(), 3U);
}

TEST_P(Maps, SettingACellShowsEvenIfItsTileIsOfAnotherSize) {
    addPicture("wide.png", "WW");
    Map map = load(tmx({3, 1}, {1, 1}, dots + tileset(5, {2, 1}, "wide.png") + csvLayer("1,2,3")));
    EXPECT_EQ(shown(map), "ABC");
    map.setCell("ground", {0, 0}, {4});
    EXPECT_EQ(shown(map), "DBC");
    map.setCell("ground", {-1, 0}, {3});
    EXPECT_EQ(letters(draw(map, cameraOn({-1, 0, 2, 1}))), "CD");
    map.setCell("ground", {1, 0}, {5});
    map.setCell("ground", {2, 0}, {});
    EXPECT_EQ(shown(map), "DWW");
    EXPECT_THROW(map.setCell("ground", {}, {6}), std::invalid_argument);
}

TEST_P(Maps, BackdropsGrowTheExportedPictureButNotTheBounds) {
    const Map map = load(tmx({3, 1}, {8, 8},
                             "<imagelayer offsety='40'/>" + csvLayer("0,0,0", "offsetx='-5' parallaxx='0.5'") +
                                 csvLayer("0,0,0", "name='ground'")));
    EXPECT_EQ(map.bounds(), (Rect{0, 0, 24, 8}));
    EXPECT_EQ(map.data().bounds, (IntRect{-5, 0, 29, 48}));
}

TEST_P(Maps, CellsAndCollisionShapesComeInWorldPixels) {
    files["block.png"] = encodePng(Image{{8, 8}});
    const char* const ledge =
        "<tile id='0'><objectgroup><object x='1' y='0' width='3' height='2'/></objectgroup></tile>";
    const Map map = load(
        tmx({3, 1}, {8, 8},
            tileset(1, {8, 8}, "block.png", ledge) + csvLayer("1,2147483649,536870913", "name='ground' offsety='10'")));
    const std::vector<PlacedCell> cells = map.cellsIn("ground", {8, 17, 8, 5});
    ASSERT_EQ(cells.size(), 1U);
    EXPECT_EQ(cells[0].box, (Rect{8, 10, 8, 8}));
    EXPECT_TRUE(map.cellsIn("ground", {0, 0, 24, 10}).empty());

    const std::vector<MapObject> shapes = map.collisionIn("ground", map.bounds());
    ASSERT_EQ(shapes.size(), 3U);
    EXPECT_EQ(shapes[0].points, (std::vector<Point>{{1, 10}, {4, 10}, {4, 12}, {1, 12}}));
    EXPECT_EQ(shapes[1].points, (std::vector<Point>{{15, 12}, {12, 12}, {12, 10}, {15, 10}}));
    EXPECT_EQ(shapes[2].points, (std::vector<Point>{{18, 11}, {18, 14}, {16, 14}, {16, 11}}));
    EXPECT_EQ(shapes[1].box(), (Rect{12, 10, 3, 2}));
    EXPECT_EQ(shapes[2].box(), (Rect{16, 11, 2, 3}));
}

TEST_P(Maps, APolygonsBoxIsRoundItsCorners) {
    const MapData data = read(tmx({1, 1}, {1, 1},
                                  "<objectgroup><object x='10' y='20'><polygon points='0,0 -3,4 5,1'/></object>"
                                  "<object x='1' y='2'><polyline points='1,1 4,1'/></object>"
                                  "<object x='7' y='8'><point/></object></objectgroup>"));
    const std::vector<MapObject>& objects = data.layers.at(0).objects;
    EXPECT_EQ(objects.at(0).box(), (Rect{7, 20, 8, 4}));
    EXPECT_EQ(objects.at(1).box(), (Rect{2, 3, 3, 0}));
    EXPECT_EQ(objects.at(2).box(), (Rect{7, 8, 0, 0}));
}

TEST_P(Maps, ATileOutsideAFiniteMapIsDrawnAndWarnedOfOnce) {
    Map map = load(tmx({2, 1}, {1, 1}, dots + csvLayer("1,2")));
    Map endless =
        load(tmx({2, 1}, {1, 1}, dots + "<layer name='ground'><data encoding='csv'/></layer>", "infinite='1'"));
    map.setCell("ground", {1, 0}, {3});
    map.setCell("ground", {9, 0}, {});
    endless.setCell("ground", {9, 0}, {1});
    EXPECT_TRUE(warnings.empty());

    Image image{{4, 1}};
    for (int tick = 0; tick < 2; ++tick) {
        renderer.setTick(tick, 0.5);
        FrameDrawState frame{.background = colors::transparent};
        map.addLayers(frame, cameraOn({-1, 0, 4, 1}));
        renderer.renderInto(frame, image);
        map.setCell("ground", {-1, 0}, {4});
        map.setCell("ground", {2, 0}, {2});
    }
    EXPECT_EQ(letters(image), "DACB") << "the layer grew to the left, and must not slide";
    ASSERT_EQ(warnings.size(), 1U);
    EXPECT_NE(warnings[0].find("(-1, 0) of the layer \"ground\""), std::string::npos) << warnings[0];
}

TEST_P(Maps, CellsKeepTheirVersionUntilTheyChangeAndNeverShareIt) {
    const auto versionOf = [&](const Map& map, IntPoint corner) {
        FrameDrawState frame;
        map.addLayers(frame, cameraOn(IntRect{0, 0, 8, 8}.moved(corner)));
        return std::get<TileContent>(frame.layers.at(0).content).version.value();
    };
    std::set<std::uint64_t> seen;
    for (const int side : {100, 100, 600}) {
        Map map = patterned({0, 0, side, side});
        const std::uint64_t first = versionOf(map, {});
        EXPECT_TRUE(seen.insert(first).second);
        map.setCell("ground", {}, {1 + pattern({})});
        EXPECT_EQ(versionOf(map, {1, 1}), first);
        map.setCell("ground", {}, {});
        EXPECT_TRUE(seen.insert(versionOf(map, {})).second);
        EXPECT_EQ(seen.insert(versionOf(map, {80, 80})).second, side == 600);
    }
}

TEST_P(Maps, AStillLargeMapIsSkippedUnreadUntilACellIsSet) {
    for (const int side : {500, 600}) {
        const IntRect area{0, 0, side, side};
        Map map = patterned(area);
        const Camera camera = cameraOn({0, 0, 4, 1});
        FrameDrawState frame;
        Image image{{4, 1}};
        const auto redraw = [&] {
            frame = {.background = colors::transparent};
            map.addLayers(frame, camera);
            renderer.renderInto(frame, image);
        };
        for (int warm = 0; warm < 3; ++warm) redraw();
        // A renderer that compared the cells would see this.
        const_cast<TileCell&>(std::get<TileContent>(frame.layers[0].content).cells[0]) = {};
        const RenderStats before = renderer.renderStats();
        for (int still = 0; still < 5; ++still) redraw();
        EXPECT_EQ(renderer.renderStats().composeSkips, before.composeSkips + 5);
        EXPECT_EQ(renderer.renderStats().tilemapUploads, before.tilemapUploads);
        EXPECT_TRUE(samePicture(image, patternIn({0, 0, 4, 1}, area)));

        // A game may keep its frame, and add the layers only once.
        for (const int x : {1, 2}) {
            map.setCell("ground", {x, 0}, {});
            for (int still = 0; still < 3; ++still) renderer.renderInto(frame, image);
            EXPECT_EQ(image.at(x, 0), colors::transparent) << side;
        }
    }
}

TEST_P(Maps, MessagesNameAMapsLayersInADebugGame) {
    const Map map = load(tmx({1, 1}, {1, 1}, dots + csvLayer("1")));
    FrameDrawState frame;
    const bool wasDebug = isDebugGame;
    noteDebugGame();
    map.addLayers(frame, Camera{});
    isDebugGame = wasDebug;
    EXPECT_EQ(nameOf(frame.layers.at(0).key), "\"map: ground\"");
}

TEST_P(Maps, AWarmFrameAllocatesNothing) {
    const char* const frames =
        "<tile id='0'><animation><frame tileid='1' duration='20'/><frame tileid='0' duration='20'/></animation></tile>";
    const Map map =
        load(tmx({4, 1}, {1, 1},
                 tileset(1, {1, 1}, "dots.png", frames) + csvLayer("1,2,3,4") + csvLayer("0,1,0,1", "name='trees'") +
                     "<objectgroup><object gid='1' x='2' y='1' rotation='30'/></objectgroup>"));
    std::vector<Sprite> sprites(4, map.sprite({.tile = {2}}));
    const Effect gleam{.kind = ScreenSpaceEffectKind::Gleam};
    sprites[1].transform = Transform::scale(2);
    sprites[1].regions = {{.effects = {gleam, gleam}}, {.effects = {gleam}}};
    sprites[2].effects = {gleam};
    sprites[2].regions = {{.effects = {gleam}}};
    sprites[3].effects = {gleam};
    sprites[3].effects.clear();
    Camera camera = cameraOn({0, 0, 8, 8});
    FrameDrawState frame;
    const auto run = [&] {
        for (int tick = 0; tick < 20; ++tick) {
            camera.moveTo({tick, 0});
            frame.clear();
            map.addLayers(frame, camera, {.tick = tick, .sprites = sprites, .among = "trees"});
        }
    };
    run();
    EXPECT_EQ(allocationsIn(run), 0U);
}

TEST_P(Maps, EndlessOverdrawIsRefused) {
    std::string objects;
    for (int i = 0; i < 1100; ++i) objects += "<object gid='1' x='-50' y='50' width='100' height='100'/>";
    const Map map = load(tmx({4, 4}, {1, 1}, dots + "<objectgroup>" + objects + "</objectgroup>"));
    EXPECT_THROW(shown(map), Error);
}

TEST(MapGrids, APointNearACellsCentreIsInThatCell) {
    for (int variant = 0; variant < 20; ++variant) {
        const MapGrid grid{.orientation = static_cast<MapOrientation>(variant / 4),
                           .size = {5, 7},
                           .tileSize = {32, 20},
                           .staggersColumns = (variant & 1) != 0,
                           .staggersEven = (variant & 2) != 0,
                           .hexSide = 8,
                           .skew = {4, 2}};
        for (int i = 0; i < 49; ++i) {
            const IntPoint cell{i % 7 - 3, i / 7 - 3};
            const Rect box = grid.cellBox(cell);
            for (const Point from : {Point{16, 10}, Point{6, 10}, Point{26, 10}, Point{16, 4}, Point{16, 16}}) {
                ASSERT_EQ(grid.cellAt(box.position() + from), cell) << variant;
            }
            ASSERT_TRUE(grid.cellsIn({box.x, box.y, 0.5, 0.5}).contains(cell)) << variant;
        }
    }
}

}  // namespace
}  // namespace weft::test
