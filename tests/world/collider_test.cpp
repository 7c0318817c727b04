#include <weft/hot_reload.h>

#include "collider_kit.h"
#include "core/files.h"
#include "support/heap.h"
#include "support/places.h"

namespace weft::test {
namespace {

using Collider = Colliding;

TEST_F(Collider, AHitSaysWhatAndWhere) {
    const MapCollider collider = start(drawn({"  #"}));
    const MapHit hit = collider.sweep({2, 2, 10, 10}, {40, 0}).value();
    EXPECT_EQ(hit.fraction, 0.5);
    EXPECT_EQ(hit.position, (Point{22, 2}));
    EXPECT_EQ(hit.normal, (Point{-1, 0}));
    EXPECT_EQ(hit.layer, &map->layer("ground"));
    EXPECT_EQ(hit.at, (IntPoint{2, 0}));
    EXPECT_EQ(hit.tile, MapCell{Block});
    EXPECT_EQ(collider.castRay({64, 8}, {0, 8}).value().position, (Point{48, 8}));
    for (const auto& inside : {collider.sweep({36, 4, 4, 4}, {9, 0}), collider.castRay({40, 8}, {99, 8})}) {
        EXPECT_EQ(inside.value().fraction, 0);
        EXPECT_EQ(inside->normal, Point{});
    }
}

TEST_F(Collider, ABoxFitsAGapOfItsOwnSize) {
    const MapCollider collider = start(drawn({"# #", "# #", "# #", "###"}));
    EXPECT_EQ(collider.slide({16, -20, 16, 16}, {0, 100}).box, (Rect{16, 32, 16, 16}));
    EXPECT_EQ(collider.walk({16, 32, 16, 16}, {3, -24}).box, (Rect{16, 8, 16, 16}));
}

TEST_F(Collider, ARayPassesAlongASurfaceButNotThroughASeam) {
    const MapCollider collider = start(drawn({"    # ", "### ##", "   #  "}));
    EXPECT_EQ(collider.castRay({-8, 16}, {99, 16}).value().position, (Point{64, 16}));
    EXPECT_FALSE(collider.castRay({8, 16}, {8, -9}));
    EXPECT_EQ(collider.castRay({16, 0}, {16, 99}).value().normal, (Point{0, -1}));
    EXPECT_EQ(collider.castRay({8, 16}, {8, 17}).value().normal, (Point{0, -1}));
    EXPECT_NEAR(collider.castRay({56, 24}, {72, 40}).value().fraction, 0.5, 1e-9) << "between two corners";
}

TEST_F(Collider, PlanksHoldOnlyFromAbove) {
    const MapCollider collider = start(drawn({"   ", "===", "   ", "   ", "###"}));
    EXPECT_EQ(collider.walk({4, 50, 8, 8}, {0, -60}).box.y, -10);
    EXPECT_EQ(collider.walk({-20, 20, 8, 8}, {90, 0}).box.x, 70);
    EXPECT_EQ(collider.walk({4, 9, 8, 8}, {0, 99}).box.bottom(), 64) << "its feet were already past";
    const MapMove landed = collider.walk({4, -999, 8, 8}, {30, 1e4});
    EXPECT_EQ(landed.box.bottom(), 16);
    EXPECT_EQ(landed.floor.value().tile, MapCell{Plank});
    EXPECT_EQ(collider.walk(landed.box, {0, 1}, {.dropThrough = true}).box.bottom(), 17);
    EXPECT_FALSE(collider.overlap({4, 20, 8, 8}));
    EXPECT_TRUE(collider.castRay({8, 0}, {8, 20}));
    EXPECT_FALSE(collider.castRay({8, 40}, {8, 0}) || collider.castRay({-9, 20}, {99, 24}));
}

TEST_F(Collider, AOneWayLineMaySlope) {
    MapData data = drawn({"    ", "####"});
    data.layers[1].objects = {{.type = "plank", .shape = MapShape::Polyline, .points = {{48, 0}, {32, 8}, {16, 16}}}};
    const MapCollider collider = start(std::move(data));
    EXPECT_NEAR(collider.walk({0, 12, 4, 4}, {36, 1}).box.bottom(), 4, 1e-9);
    EXPECT_EQ(collider.walk({56, 12, 4, 4}, {-56, 1}).box, (Rect{0, 12, 4, 4}));
}

TEST_F(Collider, SteepSlopesAreWalls) {
    const MapCollider collider = start(drawn({R"(  /\/)", "#####"}));
    const MapWalkOptions wary{.maxSlope = 30};
    const MapMove stopped = collider.walk({0, 8, 8, 8}, {30, 1}, wary);
    EXPECT_EQ(stopped.box, (Rect{24, 8, 8, 8}));
    EXPECT_TRUE(stopped.wall && stopped.floor);
    const MapMove slipped = collider.walk({36, -4, 8, 8}, {1, 4}, wary);
    EXPECT_LT((slipped.moved - Point{-2, 2}).length(), 1e-9);
    EXPECT_FALSE(slipped.floor);
    const MapMove wedged = collider.walk({52, -8, 8, 8}, {0, 50}, wary);
    EXPECT_LT((wedged.box.position() - Point{60, 4}).length(), 1e-9);
    EXPECT_EQ(wedged.floor.value().normal, (Point{0, -1}));
}

TEST_F(Collider, StepsLedgesAndCeilings) {
    const MapCollider collider = start(drawn({"#     ", "  __  ", "##### "}));
    const Rect box{18, 24, 8, 8};
    EXPECT_EQ(collider.walk(box, {20, 1}).box, (Rect{24, 24, 8, 8}));
    EXPECT_EQ(collider.walk(box, {20, 1}, {.stepHeight = 8}).box, (Rect{38, 16, 8, 8}));
    EXPECT_EQ(collider.walk({63.5, 16, 8, 8}, {1, 0}, {.stepHeight = 8}).box.bottom(), 32);
    const MapMove off = collider.walk({79, 24, 8, 8}, {2, 0.5});
    EXPECT_EQ(off.moved, (Point{2, 0.5}));
    EXPECT_FALSE(off.floor);
    const MapMove bumped = collider.walk({0, 24, 8, 8}, {4, -20});
    EXPECT_EQ(bumped.box, (Rect{4, 16, 8, 8}));
    EXPECT_TRUE(bumped.ceiling && !bumped.floor && !bumped.wall);
}

TEST_F(Collider, NamesChooseWhatIsSolid) {
    MapData data = drawn({" ^=#_"});
    data.layers[0].visible = false;
    data.tilesets[0].tiles[3].collision[0].type = "low";
    start(std::move(data));
    const auto first = [&](MapColliderOptions options) {
        options.layers = {"ground"};
        const std::optional<MapHit> hit = MapCollider{*map, options}.sweep({0, 10, 4, 4}, {999, 0});
        return hit ? hit->position.x + 4 : -1;
    };
    EXPECT_EQ(first({}), 16);
    EXPECT_EQ(first({.ignore = {"thorns"}}), 32);
    EXPECT_EQ(first({.oneWay = {"plank"}, .ignore = {"thorns"}}), 48);
    EXPECT_EQ(first({.only = {"low"}}), 64);
    EXPECT_EQ(first({.shapesOnly = true}), 64);
    EXPECT_EQ(first({.oneWay = {"ground"}}), -1);
    EXPECT_EQ(first({.ignore = {"ground"}, .walledIn = true}), 80);
}

TEST_F(Collider, AnIntGridCollidesByItsValuesAndNotItsTiles) {
    MapData data = drawn({" #   "});
    data.layers[0].values = {0, 0, 1, 2, 3};
    data.layers[0].valueKinds = {{1, "water"}};
    data.layers[0].offset = {3, 0};
    const MapCollider collider = start(std::move(data), {.layers = {"ground"}, .ignore = {"water", "2"}});
    const MapHit hit = collider.castRay({0, 8}, {99, 8}).value();
    EXPECT_EQ(hit.position, (Point{67, 8}));
    EXPECT_EQ(hit.value, 3);
}

TEST_F(Collider, ShapesAsTiledSavesThem) {
    addPicture("tall.png", "A/A/A");
    const std::string body =
        tileset(1, {1, 3}, "tall.png",
                "<tile id='0'><objectgroup><object x='-40' width='1' height='1'/></objectgroup></tile>") +
        "<group name='all' offsetx='100'>" + csvLayer("1") +
        "<objectgroup><object y='20' width='20' height='20'><ellipse/></object>"
        "<object y='50'><polygon points='0,0 30,0 30,30 20,30 20,10 10,10 10,30 0,30'/></object>"
        "<object y='90' width='9' height='9' visible='0'/><object x='5' y='95'><point/></object></objectgroup></group>";
    map = loadMapFromMemory(renderer, bytesOfText(tmx({1, 1}, {1, 1}, body)), "map", options());
    const MapCollider collider{*map, {.layers = {"all"}}};
    EXPECT_EQ(collider.castRay({60.5, -9}, {60.5, 9}).value().position, (Point{60.5, -2})) << "far outside its cell";
    EXPECT_NEAR(collider.castRay({0, 30}, {200, 30}).value().position.x, 100, 0.2);
    EXPECT_EQ(collider.slide({110, 85, 10, 4}, {0, -99}).box.y, 60) << "into the hollow of a concave shape";
    EXPECT_FALSE(collider.sweep({0, 92, 6, 6}, {200, 0}));
}

TEST_F(Collider, CellsHaveTheShapeOfTheirGrid) {
    using enum MapOrientation;
    for (const MapGrid& grid : {MapGrid{Isometric, {4, 4}, {32, 16}}, MapGrid{Staggered, {4, 4}, {32, 16}},
                                MapGrid{.orientation = Hexagonal, .staggersColumns = true, .hexSide = 8},
                                MapGrid{.orientation = Oblique, .skew = {12, -3}}}) {
        MapData data = blank();
        data.layers[0].grid = grid;
        for (int i = 0; i < 8; ++i) data.layers[0].cells.set({below(4), below(4)}, {Block});
        const MapCollider collider = start(std::move(data));
        const Rect all = grid.worldBox({0, 0, 4, 4});
        const auto filled = [&](Point p) { return bool{map->layer("ground").cells.at(grid.cellAt(p))}; };
        for (int i = 0; i < 300; ++i) {
            const Point p{uniform(all.x, all.right()), uniform(all.y, all.bottom())};
            if (grid.cellAt(p - Point{0.01, 0.01}) != grid.cellAt(p + Point{0.01, 0.01})) continue;
            if (grid.cellAt(p - Point{0.01, -0.01}) != grid.cellAt(p + Point{0.01, -0.01})) continue;
            ASSERT_EQ(collider.castRay(p, p).has_value(), filled(p)) << int(grid.orientation) << ' ' << i;
        }
    }
}

TEST_F(Collider, AnIsometricShapeLiesAlongTheGrid) {
    MapData data = blank();
    data.layers[1].grid = {MapOrientation::Isometric, {2, 2}, {32, 16}};
    data.layers[1].objects = {{.size = {16, 16}}};
    EXPECT_EQ(start(std::move(data)).castRay({24, -9}, {24, 99}).value().position, (Point{24, 4}));
}

TEST_F(Collider, AnInfiniteMapHasCellsFarApart) {
    MapData data = blank();
    data.infinite = true;
    for (const int at : {-100'000, 100'000}) data.layers[0].cells.set({at, at}, {Block});
    EXPECT_EQ(start(std::move(data)).sweep({0, 0, 8, 8}, {-1e12, -1e12}).value().at, (IntPoint{-100'000, -100'000}));
}

TEST_F(Collider, SeesEditsAndReloads) {
    const ScratchDir dir;
    const auto save = [&](std::string_view cells) {
        replaceFile(dir / "a.tmx", bytesOfText(tmx({3, 1}, {1, 1}, tileset(1, {1, 1}, "a.png") + csvLayer(cells))));
    };
    replaceFile(dir / "a.png", encodePng(picture("A")));
    save("0,0,1");
    map = loadMap(renderer, dir / "a.tmx");
    const MapCollider collider{*map, {.layers = {"ground"}}};
    const auto wall = [&] { return collider.castRay({-9, 0.5}, {9, 0.5}).value().at.x; };
    EXPECT_EQ(wall(), 2);
    map->setCell("ground", {0, 0}, {1});
    EXPECT_EQ(wall(), 0);
    HotReload reload{renderer};
    const Watch watch = reload.watch(*map);
    save("0, 1, 1");
    ASSERT_EQ(reload.check(), 1);
    EXPECT_EQ(wall(), 1);
}

TEST_F(Collider, MovingAllocatesNothing) {
    const MapCollider collider = start(drawn({" /=#", "####"}));
    const std::size_t before = allocationCount();
    collider.walk({0, 9, 8, 8}, {60, 1});
    collider.slide({0, 0, 8, 8}, {60, 9});
    collider.castRay({}, {60, 20});
    EXPECT_EQ(allocationCount(), before);
}

TEST_F(Collider, MistakesAreRefused) {
    const MapCollider collider = start(drawn({"#"}));
    const double nan = std::nan("");
    EXPECT_THROW(collider.slide({0, 0, 1, 1}, {nan, 0}), std::invalid_argument);
    EXPECT_THROW(collider.sweep({0, 0, 0, 1}, {}), std::invalid_argument);
    EXPECT_THROW(collider.overlap({HUGE_VAL, 0, 1, 1}), std::invalid_argument);
    EXPECT_THROW(collider.castRay({}, {0, nan}), std::invalid_argument);
    EXPECT_THROW(collider.walk({0, 0, 1, 1}, {}, {.maxSlope = 90}), std::invalid_argument);
    EXPECT_THROW(collider.walk({0, 0, 1, 1}, {}, {.stepHeight = -1}), std::invalid_argument);
    EXPECT_THROW((MapCollider{*map, {}}), std::invalid_argument);
    EXPECT_THROW((MapCollider{*map, {.layers = {"sky"}}}), std::invalid_argument);
    const Map taken = std::move(*map);
    EXPECT_THROW(collider.overlap({0, 0, 1, 1}), std::logic_error);
}

}  // namespace
}  // namespace weft::test
