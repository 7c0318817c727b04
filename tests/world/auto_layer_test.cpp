#include <weft/error.h>
#include <weft/map_collider.h>

#include "map_kit.h"
#include "support/corpus.h"

namespace weft::test {
namespace {

/// Its cells, and then its loose tiles in order.
std::string tilesOf(const MapLayer& layer) {
    std::string all;
    layer.cells.forEach(layer.cells.bounds(),
                        [&](IntPoint at, MapCell cell) { all += text(at.x, ',', at.y, '=', cell.bits, ' '); });
    for (const LooseTile& tile : layer.looseTiles) {
        all += text('\n', tile.position.x, ',', tile.position.y, '=', tile.cell.bits, '*', double{tile.opacity});
    }
    return all;
}

MapData withRulesRun(MapData data) {
    for (MapLayer& layer : data.layers) {
        if (layer.type != "IntGrid" && layer.type != "AutoLayer") continue;
        layer.cells = {};
        layer.looseTiles.clear();
    }
    runAutoLayerRules(data);
    return data;
}

TEST(AutoLayerCorpus, TheRulesGiveTheTilesThatLdtkSaved) {
    std::set<std::filesystem::path> projects;
    for (const CorpusCase& each : corpusCases("ldtk")) projects.insert(each.input);
    if (projects.empty()) GTEST_SKIP() << "no corpus";
    for (const std::filesystem::path& project : projects) {
        for (const MapLevel& level : readMap(project).levels) {
            const MapData saved = readMap(project, {.level = level.iid}), laid = withRulesRun(saved);
            EXPECT_TRUE(std::ranges::any_of(laid.layers, [](const MapLayer& layer) {
                return layer.type == "IntGrid" && layer.cells.chunkCount() > 0;
            }));
            for (std::size_t i = 0; i < saved.layers.size(); ++i) {
                EXPECT_EQ(tilesOf(laid.layers[i]), tilesOf(saved.layers[i]))
                    << project << ' ' << level.name << ' ' << i;
            }
        }
    }
}

class AutoLayers : public MapTest {
protected:
    AutoLayers() { addPicture("sheet.png", "ABCD/EFGH"); }

    static std::string rule(std::string_view pattern, std::string_view tiles, std::string_view more = {}) {
        return text('{', more, R"("uid":7,"breakOnMatch":true,"size":)", pattern.size() > 8 ? 3 : 1, R"(,"pattern":[)",
                    pattern, R"(],"tileRectsIds":[)", tiles, "]}");
    }
    static std::string group(std::string_view rules, std::string_view more = {}) {
        return text('{', more, R"("rules":[)", rules, "]}");
    }

    /// An IntGrid "Walls" from rows of digits, a tile layer "Holes", and an auto-layer "Look" that has no tiles yet.
    std::string project(std::string_view rows, std::string_view groups, std::string_view more = {}) const {
        const PixelSize size = picture(rows).size();
        std::string values;
        for (const char digit : rows) values += digit == '/' ? "" : text(values.empty() ? "" : ",", digit);
        const std::string grid =
            text(R"("__gridSize":)", side, R"(,"__cWid":)", size.width, R"(,"__cHei":)", size.height);
        return text(
            R"({"defs":{"tilesets":[{"uid":9,"tileGridSize":)", side,
            R"(,"__cWid":4,"__cHei":2,"relPath":"sheet.png",)",
            R"("cachedPixelData":{"opaqueTiles":"00000001"}}],"layers":[{"uid":3,"identifier":"Holes"},)",
            R"({"uid":1,"identifier":"Walls","intGridValues":[{"value":1,"groupUid":0},{"value":2,"groupUid":1},{"value":3,"groupUid":1}]},)",
            '{', more, R"("uid":2,"autoSourceLayerDefUid":1,"tilesetDefUid":9,"biomeFieldUid":5,"autoRuleGroups":[)",
            groups, R"(]}]},"levels":[{"identifier":"Cave","pxWid":)", size.width * side, R"(,"pxHei":)",
            size.height * side, R"(,"fieldInstances":[{"defUid":5,"__value":["Ice","Dark"]}],"layerInstances":[)",
            R"({"__identifier":"Look","__type":"AutoLayer","layerDefUid":2,"seed":1234567,"optionalRules":[41],)", grid,
            R"(},{"__identifier":"Holes","__type":"Tiles","visible":false,"__tilesetDefUid":9,"gridTiles":[{"px":[0,0],"src":[0,0]}],)",
            grid, R"(},{"__identifier":"Walls","__type":"IntGrid","layerDefUid":1,"intGridCsv":[)", values, "],", grid,
            "}]}]}");
    }
    std::string laid(std::string_view rows, std::string_view groups, std::string_view more = {}) {
        return shown(Map{renderer, withRulesRun(read(project(rows, groups, more))), options().files});
    }

    int side = 1;
};
WEFT_ON_EACH_BACKEND(AutoLayers);

TEST_P(AutoLayers, PatternsMatchValuesGroupsAndWhatIsOutside) {
    EXPECT_EQ(laid("0123", group(rule("2", "[0]") + ',' + rule("-1", "[1]"))), "B.AB");
    EXPECT_EQ(laid("0123", group(rule("2000", "[0]") + ',' + rule("1000001", "[1]") + ',' + rule("-1000001", "[2]"))),
              "CBAA");
    constexpr std::string_view rightOfOne = "0,0,0,1,-1,0,0,0,0";
    EXPECT_EQ(laid("0010", group(rule(rightOfOne, "[0]"))), "...A");
    EXPECT_EQ(laid("0010", group(rule(rightOfOne, "[0]", R"("outOfBoundsValue":1,)"))), "A..A");
    const MapData mirrored = withRulesRun(read(project("0010", group(rule(rightOfOne, "[0]", R"("flipX":true,)")))));
    EXPECT_EQ(mirrored.findLayer("Look")->cells.at({1, 0}), MapCell{1 | MapCell::flipXBit});
}

TEST_P(AutoLayers, ModulosStampsAndOffsets) {
    EXPECT_EQ(laid("11111", group(rule("1", "[0]", R"("xModulo":3,"xOffset":1,)"))), ".A..A");
    EXPECT_EQ(laid("1111/1111", group(rule("1", "[0]", R"("xModulo":2,"checker":"Horizontal",)"))), "A.A./.A.A");
    EXPECT_EQ(laid("000/010", group(rule("1", "[1,2,6]", R"("tileMode":"Stamp","pivotY":1,)"))), ".BC/..G");
    EXPECT_EQ(laid("100", group(rule("1", "[0]", R"("tileXOffset":2,)"))), "..A");
}

TEST_P(AutoLayers, EarlierRulesAreInFrontAndOpaqueTilesEndACell) {
    const auto stack = [&](std::string_view tile) {
        const std::string rules = rule("1", tile, R"("breakOnMatch":false,)") + ',' + rule("1", "[1]");
        return tilesOf(*withRulesRun(read(project("1", group(rules)))).findLayer("Look"));
    };
    EXPECT_EQ(stack("[0]"), "0,0=2 \n0,0=1*1");
    EXPECT_EQ(stack("[7]"), "0,0=8 ");
}

TEST_P(AutoLayers, GroupsAreSwitchedByLevelAndCellsByAnotherLayer) {
    const auto with = [&](std::string_view more) { return laid("1", group(rule("1", "[0]"), more)); };
    EXPECT_EQ(with(R"("active":false,)"), ".");
    EXPECT_EQ(with(R"("uid":40,"isOptional":true,)"), ".");
    EXPECT_EQ(with(R"("uid":41,"isOptional":true,)"), "A");
    EXPECT_EQ(with(R"("requiredBiomeValues":["Fire","Ice"],)"), "A");
    EXPECT_EQ(with(R"("requiredBiomeValues":["Fire","Ice"],"biomeRequirementMode":1,)"), ".");
    EXPECT_EQ(laid("11", group(rule("1", "[0]")), R"("autoTilesKilledByOtherLayerUid":3,)"), ".A");
}

TEST_P(AutoLayers, NoiseIsRepeatableAndComesInPatches) {
    std::string rows;
    for (int y = 0; y < 64; ++y) rows += (y > 0 ? "/" : "") + std::string(64, '1');
    const auto noise = [&](int seed) {
        return laid(rows, group(rule("1", "[0]", text(R"("perlinActive":true,"perlinSeed":)", seed, ','))));
    };
    const std::string one = noise(1);
    EXPECT_EQ(one, noise(1));
    EXPECT_NE(one, noise(2));
    EXPECT_NEAR(std::ranges::count(one, 'A') / 4096.0, 0.5, 0.1);
    int borders = 0;
    for (std::size_t i = 1; i < one.size(); ++i) borders += one[i] + one[i - 1] == 'A' + '.' ? 1 : 0;
    EXPECT_LT(borders, 4096 / 3) << "chance alone would give half";
}

TEST_P(AutoLayers, EditsGiveWhatAWholeRunWould) {
    side = 2;
    addPicture("sheet.png", "A.BCD.EF/.GH.IJ.K/LM.NO.PQ/R.ST.UVW");
    const std::string rules =
        rule("0,-1,0,0,1,0,0,0,0", "[0,1,5]", R"("tileMode":"Stamp","chance":0.5,"breakOnMatch":false,)") + ',' +
        rule("0,0,0,2,1,0,0,0,0", "[2],[3]", R"("flipX":true,"tileRandomYMin":-3,"tileRandomYMax":3,)") + ',' +
        rule("2", "[4]", R"("perlinActive":true,"breakOnMatch":false,)") + ',' + rule("1000001", "[6],[7]");
    Map map = load(project("000000/000000/000000/000000/000000", group(rules)));
    const MapData untouched = map.data();
    std::mt19937 random{1};
    for (int i = 0; i < (onCpu() ? 200 : 10); ++i) {
        const IntRect cells =
            IntRect::of({1 + i % 2, 1 + i % 3 / 2}).moved({int(random() % 8) - 1, int(random() % 7) - 1});
        map.setValues("Walls", cells, static_cast<int>(random() % 3));
        const Map whole{renderer, withRulesRun(map.data()), options().files};
        ASSERT_EQ(tilesOf(map.layer("Look")), tilesOf(whole.layer("Look"))) << i;
        ASSERT_EQ(shown(map), shown(whole)) << i;
    }
    EXPECT_FALSE(map.layer("Look").looseTiles.empty());
    Map other{renderer, untouched, options().files};
    other.setValue("Walls", {0, 0}, 3);
    EXPECT_TRUE(other.layer("Look").looseTiles.empty()) << "a copy shares no tiles";
}

TEST_P(AutoLayers, EditsToARealLevelCanBeUndone) {
    const std::vector<CorpusCase> cases = corpusCases("ldtk");
    if (cases.empty()) GTEST_SKIP() << "no corpus";
    for (const CorpusCase& each : cases) {
        Map map = loadMap(renderer, each.input, {.level = each.level});
        const MapData saved = map.data();
        for (const MapLayer& layer : saved.layers) {
            for (int i = 0; i < std::ssize(layer.values); i += 7) {
                const IntPoint at{i % layer.grid.size.width, i / layer.grid.size.width};
                map.setValue(layer.name, at, layer.valueAt(at) == 0 ? 1 : 0);
                map.setValue(layer.name, at, layer.valueAt(at));
            }
            EXPECT_EQ(tilesOf(map.layer(layer.name)), tilesOf(layer)) << each.input;
        }
    }
}

TEST_P(AutoLayers, AColliderSeesNewValuesAndAMistakeChangesNothing) {
    Map map = load(project("000", group(rule("1", "[0]"))));
    const MapCollider walls{map, {.layers = {"Walls"}}};
    map.setValue("Walls", {2, 0}, 1);
    map.setValue("Walls", {INT32_MAX, -9}, 1);
    EXPECT_EQ(walls.castRay({0, 0.5}, {9, 0.5}).value().at, (IntPoint{2, 0}));
    EXPECT_THROW(map.setValue("Walls", {}, -1), std::invalid_argument);
    EXPECT_THROW(map.setValue("Look", {}, 1), std::invalid_argument);
    EXPECT_EQ(shown(map), "..A");

    Map damaged = load(project("000", group(rule("1,1", "[0]"))));
    EXPECT_THROW(damaged.setValue("Walls", {}, 1), FileError);
    EXPECT_EQ(damaged.layer("Walls").valueAt({}), 0);
}

}  // namespace
}  // namespace weft::test
