// Each tile here is a picture of its own marks, so what is drawn shows whether tiles meet, whatever their flips.
#include <weft/error.h>

#include "map_kit.h"
#include "support/corpus.h"

namespace weft::test {
namespace {

using TileMarks = std::array<std::uint8_t, 8>;

class Terrain : public MapTest {
protected:
    /// A layer "ground" of 3x3 tiles, whose terrains are "A", "B" and "C". The last tile is the lone "A", all `L`.
    Map withTiles(const std::vector<TileMarks>& all, PixelSize size, MapTerrainSet set = {}, bool infinite = false) {
        constexpr std::array<std::array<int, 2>, 8> places{
            {{1, 0}, {2, 0}, {2, 1}, {2, 2}, {1, 2}, {0, 2}, {0, 1}, {0, 0}}};
        const int count = static_cast<int>(all.size());
        Image sheet{{3 * count + 3, 3}, ink('L')};
        set.name = "Set";
        set.terrains = {{"A", count}, {"B"}, {"C"}};
        for (int i = 0; i < count; ++i) {
            if (i >= std::ssize(set.tiles)) set.tiles.push_back({i, all[i]});
            sheet.at(3 * i + 1, 1) = ink('o');
            for (int k = 0; k < 8; ++k) sheet.at(3 * i + places[k][0], places[k][1]) = ink(".ABC"[all[i][k]]);
        }
        MapData data{.grid = {.size = size, .tileSize = {3, 3}},
                     .infinite = infinite,
                     .bounds = {0, 0, 3 * size.width, 3 * size.height},
                     .tilesets = {{.image = 0, .tileSize = {3, 3}, .terrainSets = {set}}},
                     .images = {{.pixels = sheet}}};
        data.layers = {{.name = "ground", .grid = data.grid}};
        return {renderer, std::move(data)};
    }

    /// All 16 tiles between two terrains, on the corners or on the sides.
    static std::vector<TileMarks> transitions(std::uint8_t low, std::uint8_t high, bool corners) {
        std::vector<TileMarks> all(16);
        for (int i = 0; i < 64; ++i)
            all[i / 4][2 * (i % 4) + (corners ? 1 : 0)] = (i / 4 >> i % 4 & 1) != 0 ? high : low;
        return all;
    }

    Image pictureOf(const Map& map) { return draw(map, cameraOn(map.data().bounds)); }
    /// The terrain at each corner of the grid.
    std::string corners(const Map& map) {
        const Image all = pictureOf(map);
        Image points{{all.size().width / 3 + 1, all.size().height / 3 + 1}};
        for (int y = 0; y < points.size().height; ++y) {
            for (int x = 0; x < points.size().width; ++x)
                points.at(x, y) = all.at(std::max(3 * x - 1, 0), std::max(3 * y - 1, 0));
        }
        return letters(points);
    }
    bool tilesMeet(const Map& map) {
        const Image all = pictureOf(map);
        const auto at = [&](int x, int y) { return all.at(x, y) == ink('L') ? ink('.') : all.at(x, y); };
        for (int y = 0; y < all.size().height; ++y) {
            for (int x = 0; x < all.size().width; ++x) {
                if (x > 0 && x % 3 == 0 && at(x, y) != at(x - 1, y)) return false;
                if (y > 0 && y % 3 == 0 && at(x, y) != at(x, y - 1)) return false;
            }
        }
        return true;
    }
};
WEFT_ON_EACH_BACKEND(Terrain);

TEST_P(Terrain, ACornerSetPutsItsBorderRoundTheBrush) {
    Map map = withTiles(transitions(0, 1, true), {4, 3});
    map.paintTerrain("ground", {1, 1, 1, 1}, "A");
    map.paintTerrain("ground", {4, 0, 0, 0}, "Set/A");
    EXPECT_EQ(corners(map), "....A/.AA../.AA../.....");
    EXPECT_TRUE(tilesMeet(map));
    map.paintTerrain("ground", {2, 2, INT32_MAX, 9}, "");
    map.paintTerrain("ground", {-1, 0, 1, 3}, "A");
    EXPECT_EQ(corners(map), "....A/.AA../.A.../.....");
    EXPECT_TRUE(tilesMeet(map));
}

TEST_P(Terrain, MissingTransitionsGoByWayOfAnotherTerrain) {
    std::vector<TileMarks> tiles = transitions(1, 2, true);
    std::ranges::copy(transitions(2, 3, true), std::back_inserter(tiles));
    Map map = withTiles(tiles, {5, 5});
    map.paintTerrain("ground", {2, 2, 1, 1}, "A");
    EXPECT_EQ(map.cellsIn("ground", map.bounds()).size(), 1) << "nothing leads to an empty cell";
    map.paintTerrain("ground", {0, 0, 5, 5}, "A");
    map.paintTerrain("ground", {2, 2, 1, 1}, "C");
    EXPECT_EQ(corners(map), "AAAAAA/ABBBBA/ABCCBA/ABCCBA/ABBBBA/AAAAAA");
    EXPECT_TRUE(tilesMeet(map));
}

TEST_P(Terrain, RandomStrokesAlwaysMeetWithAnIncompleteSet) {
    // Four tiles and their turns for each pair: none has opposite corners alike.
    std::vector<TileMarks> tiles;
    for (const int other : {0, 2, 3}) {
        for (const int i : {0, 1, 3, 7, 15}) tiles.push_back(transitions(1, other, true)[i]);
    }
    Map map = withTiles(tiles, {12, 12}, {.rotates = true});
    std::mt19937 random{1};
    for (int i = 0; i < (onCpu() ? 400 : 10); ++i) {
        const IntRect cells =
            IntRect::of({int(random() % 3), int(random() % 3)}).moved({1 + random() % 10, 1 + random() % 10});
        const int terrain = static_cast<int>(random() % 4);
        map.paintTerrain("ground", cells, std::array{"", "A", "B", "C"}[terrain]);
        ASSERT_TRUE(tilesMeet(map)) << i;
        ASSERT_EQ(corners(map)[cells.y * 14 + cells.x], ".ABC"[terrain]) << i;
    }
}

TEST_P(Terrain, WithinTheBrushCellsJoinTheirNeighbours) {
    std::vector<TileMarks> blob;
    for (int bits = 0; bits < 256; ++bits) {
        TileMarks marks{};
        for (int k = 0; k < 8; ++k) marks[k] = bits >> k & 1;
        const auto sound = [&](int k) { return marks[k] == 0 || (marks[k - 1] != 0 && marks[(k + 1) % 8] != 0); };
        if (std::ranges::all_of(std::array{1, 3, 5, 7}, sound)) blob.push_back(marks);
    }
    ASSERT_EQ(blob.size(), 47);
    for (const bool hasCorners : {false, true}) {
        Map map = withTiles(hasCorners ? blob : transitions(0, 1, false), {6, 6}, {}, true);
        const Camera camera = cameraOn({-9, -9, 18, 18});
        std::set<std::pair<int, int>> filled;
        std::mt19937 random{1};
        for (int i = 0; i < (onCpu() ? 200 : 10); ++i) {
            const IntPoint at{int(random() % 6) - 3, int(random() % 6) - 3};
            const bool paints = random() % 3 != 0;
            map.paintTerrain("ground", {at.x, at.y, 1, 1}, paints ? "A" : "", {.within = true});
            filled.erase({at.x, at.y});
            if (paints) filled.insert({at.x, at.y});

            Image expected{{18, 18}};
            for (const auto& [x, y] : filled) {
                const auto has = [&](int dx, int dy) { return filled.contains({x + dx, y + dy}); };
                const bool lone = !has(1, 0) && !has(-1, 0) && !has(0, 1) && !has(0, -1);
                for (int k = 0; k < 9; ++k) {
                    const int dx = k % 3 - 1, dy = k / 3 - 1;
                    const bool joins = has(dx, 0) && has(0, dy) && has(dx, dy) && (hasCorners || dx * dy == 0);
                    expected.at(3 * x + 10 + dx, 3 * y + 10 + dy) = ink(lone ? 'L' : k == 4 ? 'o' : joins ? 'A' : '.');
                }
            }
            ASSERT_EQ(letters(draw(map, camera)), letters(expected)) << i;
        }
    }
}

TEST_P(Terrain, VariantsFollowTheirProbabilitiesAndTheSeed) {
    const TileMarks full = transitions(0, 1, true)[15];
    const auto painted = [&](std::uint32_t seed, bool prefersUnchanged) {
        Map map = withTiles({full, full, full}, {64, 64},
                            {.tiles = {{0, full, 3}, {1, full, 1}, {2, full, 0}},
                             .flipsX = true,
                             .prefersUnchanged = prefersUnchanged});
        map.paintTerrain("ground", {0, 0, 64, 64}, "A", {.seed = seed});
        map.paintTerrain("ground", {0, 0, 64, 64}, "A");
        std::vector<std::uint32_t> cells;
        for (const PlacedCell& placed : map.cellsIn("ground", map.bounds())) cells.push_back(placed.cell.bits);
        return cells;
    };
    const std::vector<std::uint32_t> plain = painted(1, true);
    EXPECT_NEAR(std::ranges::count(plain, 1U) / 4096.0, 0.75, 0.03);
    EXPECT_EQ(std::ranges::count(plain, 1U) + std::ranges::count(plain, 2U), 4096);
    EXPECT_NEAR(std::ranges::count(painted(1, false), 1U | MapCell::flipXBit) / 4096.0, 0.375, 0.03);
    EXPECT_EQ(plain, painted(1, true));
    EXPECT_NE(plain, painted(2, true));
}

TEST_P(Terrain, EverySpellingOfASetIsRead) {
    const auto xml = [](std::string_view body) { return tmx({1, 1}, {1, 1}, tileset(1, {1, 1}, "a.png", body)); };
    const auto json = [](std::string_view body) {
        return text(R"({"type":"map","width":1,"height":1,"tilewidth":1,"tileheight":1,"tilesets":[{)", body, "}]}");
    };
    for (const std::string& content :
         {xml("<tile id='5' probability='0.5'/><wangsets><wangset><wangcolor name='A'/><wangcolor name='B'/>"
              "<wangtile tileid='5' wangid='0,2,0,0,0,1,0,2'/></wangset></wangsets>"),
          xml("<tile id='5' probability='0.5'/><wangsets><wangset><wangcornercolor name='A'/><wangcornercolor "
              "name='B'/>"
              "<wangtile tileid='5' wangid='0x20100020'/></wangset></wangsets>"),
          xml("<terraintypes><terrain name='A'/><terrain name='B'/></terraintypes><tile id='5' terrain='1,1,0,' "
              "probability='0.5'/>"),
          json(R"("tiles":[{"id":5,"probability":0.5}],"wangsets":[{"colors":[{"name":"A"},{"name":"B"}],)"
               R"("wangtiles":[{"tileid":5,"wangid":[0,2,0,0,0,1,0,2]}]}])"),
          json(R"("terrains":[{"name":"A"},{"name":"B"}],"tiles":{"5":{"terrain":[1,1,0,-1],"probability":0.5}})")}) {
        SCOPED_TRACE(content);
        const MapTerrainSet set = read(content).tilesets[0].terrainSets.at(0);
        EXPECT_EQ(set.terrains.at(1).name, "B");
        EXPECT_EQ(set.tiles.at(0).tile, 5);
        EXPECT_EQ(set.tiles[0].marks, (TileMarks{0, 2, 0, 0, 0, 1, 0, 2}));
        EXPECT_EQ(set.tiles[0].probability, 0.5);
    }
    EXPECT_TRUE(read(xml("<transformations rotate='1'/><wangsets><wangset/></wangsets>"))
                    .tilesets[0]
                    .terrainSets.at(0)
                    .rotates);
    EXPECT_TRUE(warnings.empty());
    EXPECT_TRUE(read(xml("<wangsets><wangset><wangtile tileid='0' wangid='1,0,0,0,0,0,0,0'/></wangset></wangsets>"))
                    .tilesets[0]
                    .terrainSets.empty());
    EXPECT_EQ(warnings.size(), 1);
}

TEST_P(Terrain, TiledsOwnDesertStaysWhole) {
    const std::vector<CorpusCase> cases = corpusCases("tiled");
    const auto desert =
        std::ranges::find_if(cases, [](const CorpusCase& each) { return each.input.filename() == "desert.tmx"; });
    if (desert == cases.end()) GTEST_SKIP() << "no corpus";
    Map map = loadMap(renderer, desert->input);
    const MapTerrainSet& set = map.data().tilesets[0].terrainSets.at(0);
    const auto marks = [&](IntPoint at) {
        const int tile = static_cast<int>(map.layer("Ground").cells.at(at).bits) - 1;
        return set.tiles.at(std::ranges::find(set.tiles, tile, &MapTerrainTile::tile) - set.tiles.begin()).marks;
    };
    map.paintTerrain("Ground", {0, 0, 40, 40}, "Desert");
    std::mt19937 random{1};
    for (int i = 0; i < 300; ++i) {
        const IntPoint at{random() % 16, random() % 16};
        map.paintTerrain("Ground", {at.x, at.y, 1, 1}, set.terrains[random() % set.terrains.size()].name);
    }
    for (int i = 0; i < 24 * 24; ++i) {
        const TileMarks own = marks({i % 24, i / 24}), right = marks({i % 24 + 1, i / 24}),
                        below = marks({i % 24, i / 24 + 1});
        ASSERT_TRUE(own[1] == right[7] && own[3] == right[5] && own[3] == below[1] && own[5] == below[7]) << i;
    }
}

TEST_P(Terrain, MistakesAreRefused) {
    Map map = withTiles(transitions(0, 1, true), {1, 1}, {}, true);
    EXPECT_THROW(map.paintTerrain("ground", {0, 0, 1, 1}, "Lava"), std::invalid_argument);
    EXPECT_THROW(map.paintTerrain("ground", {0, 0, -1, 1}, "A"), std::invalid_argument);
    EXPECT_THROW(map.paintTerrain("ground", {0, 0, 1 << 20, 1 << 20}, "A"), std::invalid_argument);
    MapData data = map.data();
    data.layers[0].grid.orientation = MapOrientation::Hexagonal;
    EXPECT_THROW(Map(renderer, data).paintTerrain("ground", {0, 0, 1, 1}, "A"), NotSupported);
    EXPECT_EQ(map.layer("ground").cells.chunkCount(), 0);
}

}  // namespace
}  // namespace weft::test
