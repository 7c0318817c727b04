// What a Tiled map's things inherit: from classes in its project, from tiles and from templates.
#include "map_kit.h"
#include "reload_stage.h"

namespace weft::test {
namespace {

std::string classOf(std::string_view name, std::string_view uses, std::string_view members) {
    return text(R"({"type":"class","name":")", name, R"(","useAs":[)", uses, R"(],"members":[)", members, "]}");
}
std::string member(std::string_view name, int value) {
    return text(R"({"name":")", name, R"(","type":"int","value":)", value, '}');
}
std::string holding(std::string_view name, std::string_view className) {
    return text(R"({"name":")", name, R"(","type":"class","propertyType":")", className, R"(","value":{}})");
}
std::string projectOf(std::string_view types) { return text(R"({"propertyTypes":[)", types, "]}"); }
std::string doorProject(int pins) { return projectOf(classOf("Door", R"("object")", member("pins", pins))); }

std::string integers(std::string_view names, int value) {
    std::string xml = "<properties>";
    for (const char name : names) xml += text("<property name='", name, "' type='int' value='", value, "'/>");
    return xml + "</properties>";
}

std::string doorMap() { return tmx({1, 1}, {1, 1}, "<objectgroup><object type='Door'/></objectgroup>"); }
std::int64_t pinsIn(const MapData& map) { return map.findObject("Door")->properties.integer("pins", -1); }

class TiledProject : public testing::Test, public MapFiles {
protected:
    MapData readWith(std::string_view project, std::string_view map) {
        add("game/p.tiled-project", project);
        return readMapFromMemory(bytesOfText(map), "game/maps/map",
                                 {.files = options().files, .project = "game/p.tiled-project"});
    }

    /// Door, with members of every type, and Lock.
    static std::string everyType() {
        const auto bytes = readFile(sourceDir() / "tests/formats/files/tiled_project/classes.tiled-project");
        return {bytes.begin(), bytes.end()};
    }
};

TEST_F(TiledProject, TheReportedChestAndDoorInherit) {
    WEFT_NEEDS(fs::exists(reportPath("objects")), "the folder of reports");
    const MapData map = readMap(reportPath("objects/maps/map.tmx"));
    EXPECT_TRUE(map.findObject("chest")->properties.flag("solid"));
    EXPECT_EQ(map.findObject("chest")->properties.integer("coins"), 5);
    EXPECT_TRUE(map.findObject("door")->properties.flag("locked"));
    EXPECT_EQ(map.findObject("door")->properties.text("key"), "iron");
    EXPECT_EQ(map.project->filename(), "game.tiled-project");
}

TEST_F(TiledProject, AnObjectOverridesItsTemplateThenItsTileThenItsClass) {
    add("game/maps/t.tsx", "<tileset><tile id='0' type='Box'>" + integers("abc", 2) + "</tile></tileset>");
    add("game/maps/t.tx", "<template><tileset firstgid='1' source='t.tsx'/><object gid='1'>" + integers("ab", 3) +
                              "</object></template>");
    const std::string members = text(member("a", 1), ',', member("b", 1), ',', member("c", 1), ',', member("d", 1));
    const MapData map = readWith(projectOf(classOf("Box", R"("object","tile")", members)),
                                 tmx({1, 1}, {1, 1},
                                     "<objectgroup><object template='t.tx'>" + integers("a", 4) +
                                         "</object><object template='t.tx' type='Other'/></objectgroup>"));
    const auto values = [](const Properties& all) {
        return text(all.items.size(), ':', all.integer("a"), all.integer("b"), all.integer("c"), all.integer("d"));
    };
    EXPECT_EQ(values(map.layers[0].objects[0].properties), "4:4321");
    EXPECT_EQ(values(map.layers[0].objects[1].properties), "3:3320") << "its tile's class is not its own";
    EXPECT_EQ(values(map.tilesets[0].tiles[0].properties), "4:2221");
}

TEST_F(TiledProject, AClassServesOnlyWhatItIsFor) {
    const std::string map =
        tmx({1, 1}, {1, 1},
            "<tileset class='C'><tile id='0' class='C'><objectgroup><object type='C'/></objectgroup>"
            "</tile></tileset><group class='C'><objectgroup><object class='C'/></objectgroup></group>",
            "class='C'");
    const MapData read = readWith(
        projectOf(text(classOf("C", R"("map")", member("n", 1)), ',',
                       classOf("C", R"("tileset","wangset")", member("n", 2)), ',',
                       classOf("C", R"("tile")", member("n", 3)), ',', classOf("C", R"("layer")", member("n", 4)), ',',
                       classOf("C", R"("object")", member("n", 5)))),
        map);
    const MapTile& tile = read.tilesets[0].tiles[0];
    EXPECT_EQ(read.properties.integer("n"), 1);
    EXPECT_EQ(read.tilesets[0].properties.integer("n"), 2);
    EXPECT_EQ(tile.properties.integer("n"), 3);
    EXPECT_EQ(read.layers[0].properties.integer("n"), 4);
    EXPECT_TRUE(read.layers[1].properties.items.empty());
    EXPECT_EQ(read.layers[1].objects[0].properties.integer("n"), 5);
    EXPECT_EQ(tile.collision[0].properties.integer("n"), 5);
    EXPECT_EQ(pinsIn(readWith(projectOf(classOf("Door", R"("tile")", member("pins", 1))), doorMap())), -1);
}

TEST_F(TiledProject, DefaultsHaveTheirTypesAtAnyDepth) {
    const MapData map = readWith("\xEF\xBB\xBF" + everyType(), doorMap());
    const Properties& door = map.findObject("Door")->properties;
    EXPECT_EQ(fs::path{door.text("creak")}, "game/sounds/creak.wav");
    EXPECT_EQ(door.text("side"), "North");
    EXPECT_EQ(door.find("side")->type, "Side");
    EXPECT_EQ(door.members("lock").integer("pins"), 7);
    EXPECT_EQ(door.members("lock").color("metal"), rgb(0x804020));
    EXPECT_EQ(std::get<double>(door.members("lock").find("wear")->value), 1);
    EXPECT_EQ(std::get<Properties>(door.members("keys").items.at(0).value).integer("pins"), 3);
    EXPECT_EQ(std::get<std::int64_t>(door.members("keys").items.at(1).value), 2);
}

TEST_F(TiledProject, APropertyOfAClassIsTheSameInXmlAndJson) {
    const std::string xml = tmx({1, 1}, {1, 1}, R"(<properties><property name='p' type='class' propertytype='Door'>
        <properties><property name='creak' type='file' value='a.wav'/><property name='lock' type='class' propertytype='Lock'>
        <properties><property name='metal' type='color' value='#ff102030'/></properties></property></properties></property></properties>)");
    const std::string json =
        R"({"width":1,"height":1,"tilewidth":1,"tileheight":1,"layers":[],"properties":[{"name":"p",
        "type":"class","propertytype":"Door","value":{"creak":"a.wav","lock":{"metal":"#ff102030"}}}]})";
    for (const std::string& saved : {xml, json}) {
        const Properties door = readWith(everyType(), saved).properties.members("p");
        EXPECT_TRUE(door.flag("locked"));
        EXPECT_EQ(fs::path{door.text("creak")}, "game/maps/a.wav");
        EXPECT_EQ(door.find("lock")->type, "Lock");
        EXPECT_EQ(door.members("lock").color("metal"), rgb(0x102030));
        EXPECT_EQ(door.members("lock").integer("pins"), 3) << "a saved value takes the whole place of Door's";
    }
}

TEST_F(TiledProject, AnOldProjectHasItsObjectTypesInAFile) {
    const char* const project = R"({"objectTypesFile":"old\\types"})";
    EXPECT_EQ(pinsIn(readWith(project, doorMap())), -1);
    EXPECT_EQ(warnings.size(), 1U);
    add("game/old/types",
        "<objecttypes><objecttype name='Door'><property name='pins' type='int' "
        "default='4'/></objecttype></objecttypes>");
    EXPECT_EQ(pinsIn(readWith(project, doorMap())), 4);
    add("game/old/types", text(R"([{"name":"Door","properties":[)", member("pins", 6), "]}]"));
    EXPECT_EQ(pinsIn(readWith(project, doorMap())), 6);
}

TEST_F(TiledProject, BadProjectsAreRefusedByPlaceAndCause) {
    const auto refused = [&](std::string_view project, std::string_view cause) {
        EXPECT_TRUE(refuses([&] { readWith(project, doorMap()); }, "game", cause)) << cause;
    };
    const std::string_view uses = R"("object","property")";
    refused(doorProject(1).substr(0, 30), "p.tiled-project: damaged or truncated");
    refused("<map/>", "not a Tiled project");
    refused(R"({"propertyTypes":3})", "propertyTypes: not a list");
    refused(projectOf(classOf("Door", uses, R"({"name":"a","type":"bool","value":"ajar"})")), "members[0].value");
    refused(projectOf(classOf("Door", uses, holding("a", "Door"))), "cycle");
    // Each class holds two of the next, so the first has 2^40 members.
    std::string doubling = classOf("Door", uses, holding("a", "0"));
    for (int i = 0; i < 40; ++i) {
        doubling += ',' + classOf(text(i), uses, holding("a", text(i + 1)) + ',' + holding("b", text(i + 1)));
    }
    refused(projectOf(doubling), "more than the limit");
    EXPECT_TRUE(refuses(
        [&] { readMapFromMemory(bytesOfText(doorMap()), "map", {.files = options().files, .project = "lost"}); },
        "lost"));
    EXPECT_EQ(readWith("{", tmx({1, 1}, {1, 1}, "")).files.size(), 1U) << "a map that names no class reads no project";
}

TEST_F(TiledProject, DamagedProjectsAreReadOrRefused) {
    const auto sound = bytesOfText(everyType());
    for (unsigned seed = 0; seed < 1000; ++seed) {
        const auto bytes = damaged(sound, seed);
        EXPECT_TRUE(loadsOrRefuses([&] { readWith(std::string{bytes.begin(), bytes.end()}, doorMap()); }, "")) << seed;
    }
}

TEST_F(TiledProject, OneInAnArchiveIsFoundThroughItsLister) {
    add("p.tiled-project", doorProject(8));
    const FileSource archive{
        [&](const fs::path& path) { return std::optional{files.at(path.generic_string())}; },
        [](const fs::path& folder) { return std::vector<fs::path>{folder.empty() ? "p.tiled-project" : "other"}; }};
    EXPECT_EQ(pinsIn(readMapFromMemory(bytesOfText(doorMap()), "maps/north/m.tmx", {.files = archive})), 8);
}

using TiledProjectOnDisk = HotReloading;

TEST_F(TiledProjectOnDisk, TheNearestIsFoundUnlessTheGameSaysOtherwise) {
    fs::create_directories(dir / "a/b/c/not.tiled-project");
    const fs::path map = dir / "a/b/c/m.tmx";
    saveText(map, doorMap());
    saveText("far.tiled-project", doorProject(1));
    EXPECT_EQ(pinsIn(readMap(map)), 1);
    saveText("a/b/._Game.Tiled-Project", "not JSON");
    saveText("a/b/Game.Tiled-Project", doorProject(2));
    saveText("a/b/z.tiled-project", doorProject(3));
    EXPECT_EQ(pinsIn(readMap(map)), 2);
    EXPECT_EQ(pinsIn(readMap(map, {.project = dir / "far.tiled-project"})), 1);
    EXPECT_EQ(pinsIn(readMap(map, {.project = ""})), -1);
    EXPECT_EQ(pinsIn(readMap(map, {.files = [](const fs::path& path) { return std::optional{readFile(path)}; }})), -1);

    const fs::path before = fs::current_path();
    fs::current_path(map.parent_path());
    const MapData here = readMap("m.tmx");
    fs::current_path(before);
    EXPECT_EQ(here.project, "../Game.Tiled-Project");
}

TEST_F(TiledProjectOnDisk, ADamagedOneThatTheGameDidNotNameOnlyWarns) {
    saveText("m.tmx", doorMap());
    saveText("p.tiled-project", doorProject(1).substr(0, 30));
    log.clear();
    EXPECT_EQ(pinsIn(readMap(dir / "m.tmx")), -1);
    EXPECT_EQ(log.size(), 1);
}

TEST_F(TiledProjectOnDisk, HotReloadFollowsIt) {
    saveText("m.tmx", doorMap());
    saveText("p.tiled-project", doorProject(1));
    saveText("other", doorProject(5));
    Map found = loadMap(renderer, dir / "m.tmx"), named = loadMap(renderer, dir / "m.tmx", {.project = dir / "other"});
    const Watch watches[] = {reload.watch(found), reload.watch(named)};
    saveText("p.tiled-project", doorProject(2));
    saveText("other", doorProject(6));
    EXPECT_EQ(reload.check(), 2);
    EXPECT_EQ(pinsIn(named.data()), 6);

    saveText("p.tiled-project", projectOf(classOf("Door", R"("object")", R"({"name":"pins","value":"many"})")));
    expectPutOff("has a new type");
    fs::remove(dir / "p.tiled-project");
    EXPECT_EQ(reload.check(), 0);
    EXPECT_EQ(pinsIn(found.data()), 2);
}

}  // namespace
}  // namespace weft::test
