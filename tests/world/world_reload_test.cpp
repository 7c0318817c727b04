#include "reload_stage.h"
#include "world_kit.h"

namespace weft::test {
namespace {

class WorldReloading : public HotReloading {
protected:
    WorldReloading() {
        save("dots.png", encodePng(picture("ABCD")));
        saveText("0_0.tmx", rowMap("1,1"));
        saveText("1_0.tmx", rowMap("2,2"));
    }

    void open(std::string_view content) {
        saveText("land", content);
        world.emplace(loadMapWorld(renderer, dir / "land"));
        world->margin(0);
        world->onLoad([this](const MapLevel& level, Map&, bool) { events += '+' + level.name; });
        world->onDrop([this](const MapLevel& level, Map&) { events += '-' + level.name; });
        watch = reload.watch(*world);
    }
    std::string row(int left = 0) {
        renderer.viewport({6, 1});
        Camera camera{{.viewport = {6, 1}}};
        camera.moveTo({left, 0});
        FrameDrawState frame{.background = colors::transparent};
        world->addLayers(frame, camera);
        return letters(Image{{6, 1}, renderer.captureViewport(frame)});
    }
    void goAway() {
        for (int i = 0; i < 20; ++i) world->loadNear({-100, 0, 1, 1});
    }

    const std::string twoRooms = worldOf({listed("0_0.tmx", {0, 0, 2, 1}), listed("1_0.tmx", {2, 0, 2, 1})});
    std::optional<MapWorld> world;
    Watch watch;
    std::string events;
};

TEST_F(WorldReloading, OnlyTheEditedLevelLosesTheGamesChanges) {
    open(twoRooms);
    world->load("0_0").setCell("ground", {}, {4});
    EXPECT_EQ(row(), "DABB..");
    saveText("1_0.tmx", rowMap("3,3,3"));
    EXPECT_EQ(reload.check(), 1);
    EXPECT_EQ(reload.check(), 0);
    EXPECT_EQ(row(), "DACCC.");
    EXPECT_EQ(events, "+0_0+1_0-1_0+1_0");
    EXPECT_THROW((void)reload.watch(world->load("0_0")), std::invalid_argument);

    goAway();
    saveText("0_0.tmx", rowMap("2,1"));
    reload.check();
    EXPECT_EQ(row(), "BACCC.");
}

TEST_F(WorldReloading, ASharedImageIsFollowedByLevelsThatAreLoadedLater) {
    open(twoRooms);
    EXPECT_EQ(row(-5), ".....A");
    save("dots.png", encodePng(picture("wxyz")));
    EXPECT_EQ(reload.check(), 1);
    EXPECT_EQ(row(), "wwxx..");
}

TEST_F(WorldReloading, LevelsMoveComeAndGo) {
    open(twoRooms);
    EXPECT_EQ(row(), "AABB..");
    const MapLevel* old = world->levelAt({});
    saveText("land", worldOf({listed("1_0.tmx", {4, 0, 2, 1})}));
    EXPECT_EQ(reload.check(), 1);
    EXPECT_EQ(row(), "....BB");
    EXPECT_EQ(world->loaded(old->name), nullptr);
    EXPECT_EQ(events, "+0_0+1_0-0_0-1_0+1_0");

    saveText("land", R"({"patterns":[{"regexp":"(\\d)_(\\d).tmx$","multiplierX":2}]})");
    EXPECT_EQ(reload.check(), 1);
    EXPECT_EQ(row(), "AABB..");
    // On Windows a folder's time cannot be set, and may count in whole seconds.
    for (const auto before = fs::last_write_time(dir.path()); fs::last_write_time(dir.path()) == before;) {
        fs::remove(dir / "2_0.tmx");
        saveText("2_0.tmx", rowMap("3,4"));
    }
    EXPECT_EQ(reload.check(), 1);
    EXPECT_EQ(row(), "AABBCD");
}

TEST_F(WorldReloading, NoEditEndsTheGame) {
    open(twoRooms);
    saveText("1_0.tmx", "<map");
    EXPECT_EQ(row(), "AA....");
    EXPECT_EQ(reload.check(), 0);
    EXPECT_EQ(row(), "AA....");
    EXPECT_EQ(log.size(), 1);
    saveText("1_0.tmx", rowMap("3,3"));
    EXPECT_EQ(reload.check(), 1);
    EXPECT_EQ(row(), "AACC..");

    saveText("land", "{");
    expectPutOff("land");
    saveText("land", twoRooms);
    EXPECT_EQ(reload.check(), 1);
    world->load("0_0").layer("ground");
    saveText("0_0.tmx", tmx({2, 1}, {1, 1}, ""));
    expectPutOff("\"ground\"");
    EXPECT_EQ(row(), "AACC..");
}

TEST_F(WorldReloading, LoadGivesABrokenLevelAsItWas) {
    open(twoRooms);
    EXPECT_EQ(row(), "AABB..");
    goAway();
    saveText("1_0.tmx", "<map");
    Map& standIn = world->load("1_0");
    EXPECT_EQ(standIn.layer("ground").cells.at({}).id(), 2U);
    standIn.setCell("ground", {}, {4});
    EXPECT_EQ(&world->load("1_0"), &standIn);
    EXPECT_EQ(world->loaded("1_0"), nullptr);
    EXPECT_EQ(log.size(), 1);
    saveText("1_0.tmx", rowMap("3,3"));
    EXPECT_NE(&world->load("1_0"), &standIn);
    EXPECT_EQ(row(), "AACC..");
}

TEST_F(WorldReloading, LoadDoesWithoutABrokenImage) {
    open(twoRooms);
    saveText("dots.png", "half");
    EXPECT_EQ(world->load("1_0").layer("ground").cells.at({}).id(), 2U);
    EXPECT_EQ(row(), "......");
}

TEST_F(WorldReloading, LoadGivesARemovedOrRenamedLevel) {
    open(dotProject(text(R"("levels":[)", dotLevel("A", {}, 0), ',', dotLevel("B", {2, 0}, 1), ']')));
    std::string renamed = dotLevel("A", {}, 2);
    renamed.replace(renamed.find(R"("A")"), 3, R"("Z")");
    saveText("land", dotProject(text(R"("levels":[)", renamed, ']')));
    EXPECT_EQ(reload.check(), 1);
    EXPECT_EQ(&world->load("A"), &world->load("Z"));
    EXPECT_EQ(world->load("B").layer("Things").objects.size(), 1U);
    EXPECT_EQ(row(), "C.....");
    EXPECT_THROW(world->load("never"), std::invalid_argument);
}

TEST_F(WorldReloading, AnLdtkProjectAndItsLevelFilesAreFollowed) {
    const auto project = [](int tile) {
        return dotProject(text(R"("levels":[)", dotLevel("A", {}, tile),
                               R"(,{"identifier":"B","worldX":2,"pxWid":2,"pxHei":1,"externalRelPath":"b.ldtkl"}])"));
    };
    saveText("b.ldtkl", dotLevel("B", {}, 1));
    open(project(0));
    EXPECT_EQ(row(), "A.B...");
    saveText("land", project(2));
    EXPECT_EQ(reload.check(), 1);
    EXPECT_EQ(row(), "C.B...");
    saveText("b.ldtkl", dotLevel("B", {}, 3));
    EXPECT_EQ(reload.check(), 1);
    EXPECT_EQ(row(), "C.D...");
}

}  // namespace
}  // namespace weft::test
