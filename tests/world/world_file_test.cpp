// Reading Tiled's and LDtk's worlds, with no renderer.
#include <weft/limits.h>

#include "world_kit.h"

namespace weft::test {
namespace {

class WorldFile : public testing::Test, public WorldFiles {
protected:
    static std::string places(const MapWorldData& world) {
        std::string all;
        for (const MapLevel& level : world.levels) all += text(level.iid, ' ', level.area, "; ");
        return all;
    }

    std::string refusal(std::string_view content, std::string world = {}) {
        try {
            readWorld(content, std::move(world));
        } catch (const FileError& error) {
            return error.what();
        }
        return "it was read";
    }
    static std::string pattern(std::string_view expression, std::string_view more = R"(,"mapWidth":1,"mapHeight":1)") {
        return text(R"({"patterns":[{"regexp":")", expression, '"', more, "}]}");
    }
};

TEST_F(WorldFile, ListedMapsAreNotReadUnlessTheyHaveNoSize) {
    add("caves/b.tmx", rowMap("1,2,3"));
    const MapWorldData world = readWorld(
        "\xEF\xBB\xBF"
        R"({"maps":[{"fileName":"a.tmx","x":-5,"width":7,"height":9},{"fileName":"caves\\b.tmx","y":4},
                    {"fileName":"./a.tmx","x":2,"width":7,"height":9}],
            "properties":[{"name":"rain","type":"bool","value":true}]})");
    EXPECT_EQ(places(world), "a.tmx 7x9 at (-5, 0); caves/b.tmx 3x1 at (0, 4); a.tmx#2 7x9 at (2, 0); ");
    EXPECT_FALSE(reads.contains("a.tmx"));
    EXPECT_EQ(world.findLevel("b"), &world.levels[1]);
    EXPECT_EQ(world.findLevel("c"), nullptr);
    EXPECT_TRUE(world.properties.flag("rain"));
}

TEST_F(WorldFile, EitherListMayBeEmpty) {
    add("1_2.tmx", rowMap("1,2"));
    EXPECT_EQ(places(readWorld(R"({"maps":[{"fileName":"1_2.tmx"}],"patterns":[]})")), "1_2.tmx 2x1 at (0, 0); ");
    EXPECT_EQ(places(readWorld(R"j({"maps":[],"patterns":[{"regexp":"(1)_(2)"}]})j")), "1_2.tmx 2x1 at (1, 2); ");
    EXPECT_NE(refusal(R"({"maps":[],"patterns":[]})").find("has no maps"), std::string::npos);
}

TEST_F(WorldFile, PatternsPlaceTheFilesBesideTheWorld) {
    for (const char* name : {"m-p01-n02.tmx", "M-p3-n0.tmx", "m-p-1-n0.tmx", ".m-p9-n9.tmx", "in/m-p8-n8.tmx"})
        add(name, rowMap("1,2"));
    const std::string steps = R"(,"multiplierX":10,"multiplierY":-20,"offsetX":1,"offsetY":2)";
    EXPECT_EQ(places(readWorld(pattern(R"(p(-?\\d+)-n0*(\\d+))", steps))),
              "m-p-1-n0.tmx 10x20 at (-9, 2); m-p01-n02.tmx 10x20 at (11, -38); M-p3-n0.tmx 10x20 at (31, 2); ");
    EXPECT_EQ(places(readWorld(pattern(R"(^m-p(\\d{1,3})-n(\\d+)\\.tmx$)", ""))), "m-p01-n02.tmx 2x1 at (1, 2); ");
    EXPECT_EQ(places(readWorld(pattern(R"((?i)^m-p(?<x>3)-(?P<y>n))", R"(,"mapWidth":4,"mapHeight":5)"))),
              "M-p3-n0.tmx 4x5 at (3, 0); ");
    EXPECT_EQ(places(readWorld(R"j({"maps":[{"fileName":"M-p3-n0.tmx","x":3}],"patterns":[{"regexp":"p(3)-n(0)"}]})j")),
              "M-p3-n0.tmx 2x1 at (3, 0); ");
}

TEST_F(WorldFile, ALevelIsMovedToItsPlace) {
    const std::string things =
        "<objectgroup name='things' offsetx='1'><object name='door' x='8' y='24'/></objectgroup>";
    for (const char* grid :
         {"orientation='orthogonal'", "orientation='isometric'", "orientation='oblique' skewx='4'"}) {
        add("a.tmx", tmx({2, 2}, {32, 16}, csvLayer("0,0,0,0") + things, grid));
        const MapData alone = readMap("a.tmx", options());
        const MapWorldData world = readWorld(worldOf({listed("a.tmx", {-100, 7, 1, 1})}));
        const MapData placed = world.readLevel(world.levels[0]);
        const auto door = [](const MapData& map) { return map.grid.objectToWorld(map.findObject("door")->position); };
        EXPECT_EQ(door(placed), door(alone) + Point(-100, 7)) << grid;
        EXPECT_EQ(placed.layers[0].offset, Point(-100, 7));
        EXPECT_EQ(placed.layers[1].offset, Point(1, 0));
        EXPECT_EQ(placed.bounds, alone.bounds.moved({-100, 7}));
        EXPECT_EQ(placed.levels[0].area.height, 32);
    }
}

TEST_F(WorldFile, AnInfiniteMapIsPlacedByItsOrigin) {
    const std::string chunk =
        "<layer><data encoding='csv'><chunk x='-16' y='16' width='1' height='1'>1</chunk></data></layer>";
    add("a.tmx", tmx({1, 1}, {1, 1}, tileset(1, {1, 1}, "dots.png") + chunk, "infinite='1'"));
    add("land", worldOf({listed("a.tmx", {100, 100, 16, 16})}));
    MapWorldOptions measuring = worldOptions();
    measuring.measure = true;
    const MapWorldData world = readMapWorld("land", measuring);
    EXPECT_EQ(places(world), "a.tmx 16x16 at (84, 116); ");
    EXPECT_EQ(world.readLevel(world.levels[0]).layers[0].offset, Point(100, 100));
}

TEST_F(WorldFile, EveryLdtkLayoutAndWorld) {
    const std::string levels = text(R"("levels":[)", dotLevel("A", {-4, 3}, 0), ',', dotLevel("B", {6, 0}, 1), ']');
    const auto laidOut = [&](std::string_view layout) { return text(R"("worldLayout":")", layout, "\",", levels); };
    for (const char* layout : {"Free", "GridVania"})
        EXPECT_EQ(places(readWorld(dotProject(laidOut(layout)))), "id-A 2x1 at (-4, 3); id-B 2x1 at (6, 0); ");
    EXPECT_EQ(places(readWorld(dotProject(laidOut("LinearHorizontal")))), "id-A 2x1 at (0, 0); id-B 2x1 at (2, 0); ");

    const std::string several = dotProject(text(R"("levels":[],"worlds":[{"identifier":"Up",)",
                                                laidOut("LinearVertical"), R"(},{"identifier":"Down","iid":"w",)",
                                                R"("levels":[)", dotLevel("C", {}, 2, R"("worldDepth":-2,)"), ',',
                                                dotLevel("D", {}, 3, R"("worldDepth":1,)"), "]}]"));
    EXPECT_EQ(places(readWorld(several)), "id-A 2x1 at (0, 0); id-B 2x1 at (0, 1); ");
    for (const char* name : {"Down", "w", "C", "Down/C", "id-C"}) {
        const MapWorldData world = readWorld(several, name);
        EXPECT_EQ(places(world), "id-C 2x1 at (0, 0); id-D 2x1 at (0, 0); ");
        EXPECT_EQ(world.depth, std::string_view{name}.ends_with('C') ? -2 : 1) << name;
    }
    EXPECT_NE(refusal(several, "Sideways").find("no world or level is named \"Sideways\""), std::string::npos);
}

TEST_F(WorldFile, RefusalsNameTheCauseAndThePlace) {
    add("1_2.tmx", "");
    add(std::string(40, 'a'), "");
    std::vector<std::string> many;
    for (int i = 0; i <= limits::worldLevels; ++i) many.push_back(listed("a", {i, 0, 1, 1}));
    const std::pair<std::string, std::string_view> cases[]{
        {rowMap("1"), "not a Tiled world"},
        {R"({"type":"world"})", "has no maps"},
        {R"({"maps":7})", "maps: this must be a list"},
        {R"({"maps":[{"x":1}]})", "maps[0]"},
        {R"({"maps":[{"fileName":"gone.tmx"}]})", "gone.tmx: cannot read"},
        {worldOf({listed("a", {limits::mapCoordinate, 0, 1, 1})}), "map coordinate limit"},
        {worldOf(many), "limit of 65536 levels"},
        {pattern("(x)(y)"), "no file in its folder fits"},
        {pattern("(1"), "patterns[0].regexp"},
        {pattern("(1)_2"), "must capture 2 numbers, not 1"},
        {pattern("(1)_(2)", R"(,"multiplierY":0)"), "multiplierY"},
        {pattern("(1)_(2)", R"(,"mapWidth":0)"), "mapWidth"},
        {pattern("(1)_(2)", R"(,"multiplierY":536870912)"), "map coordinate limit"},
        {pattern("((a?){99}){99}"), "limit of 1024 characters"},
        {pattern("(a+)+(b)"), "steps"}};
    for (const auto& [content, cause] : cases) {
        const std::string message = refusal(content);
        EXPECT_NE(message.find(cause), std::string::npos) << message;
        EXPECT_NE(message.find("land"), std::string::npos) << message;
    }
    add("land", pattern("(1)_(2)"));
    EXPECT_THROW(readMapWorld("land", {.files = options().files}), FileError);
    EXPECT_THROW(readMap("land", options()), FileError);
}

TEST_F(WorldFile, DamagedWorldsAreReadOrRefused) {
    add("1_2.tmx", rowMap("1"));
    const std::string sound = R"j({"maps":[{"fileName":"1_2.tmx","x":3,"y":4,"width":5,"height":6}],
        "patterns":[{"regexp":"([0-9]{1,4})_(-?\\d+)\\.tmx","multiplierX":8,"multiplierY":9,"offsetX":7}]})j";
    ASSERT_EQ(readWorld(sound).levels.size(), 2);
    for (unsigned seed = 0; seed < 500; ++seed) {
        files["land"] = damaged(bytesOfText(sound), seed);
        const auto readAll = [&] {
            const MapWorldData world = readMapWorld("land", worldOptions());
            for (const MapLevel& level : world.levels) world.readLevel(level);
        };
        EXPECT_TRUE(loadsOrRefuses(readAll, "")) << seed;
    }
}

}  // namespace
}  // namespace weft::test
