#include <weft/map_collider.h>

#include "map_kit.h"
#include "reload_stage.h"

namespace weft::test {
namespace {

class ObjectChanges : public MapTest {
protected:
    ObjectChanges() { addPicture("posts.png", "ABCD/abcd"); }

    /// Of 1x1 cells, and tiles that are two cells tall.
    Map loadLayers(PixelSize size, std::string_view layers) {
        return load(tmx(size, {1, 1}, tileset(1, {1, 2}, "posts.png") + std::string{layers}));
    }
};
WEFT_ON_EACH_BACKEND(ObjectChanges);

TEST_P(ObjectChanges, AreDrawnAndCollidedWith) {
    // As in old files, they have no IDs.
    Map map = loadLayers(
        {3, 3}, "<objectgroup name='things'><object gid='1' y='2'/><object gid='2' x='1' y='3'/></objectgroup>");
    const MapCollider things{map, {.layers = {"things"}}};
    MapObject a = map.layer("things").objects[0], b = map.layer("things").objects[1];
    b.position.x = 0;
    EXPECT_TRUE(map.setObject(b));
    EXPECT_EQ(shown(map), "A../B../b..");
    b.position.y = 1;
    map.setObject(b);
    EXPECT_EQ(shown(map), "A../a../...");
    a.visible = false;
    map.setObject(a);
    EXPECT_EQ(shown(map), "b../.../...");
    EXPECT_FALSE(things.castRay({-9, 1.5}, {9, 1.5}));

    const MapObject c = map.addObject("things", {.position = {2, 1}, .tile = {3}});
    EXPECT_EQ(c.size, (Point{1, 2}));
    EXPECT_TRUE(map.removeObject(b));
    EXPECT_FALSE(map.removeObject(b) || map.setObject(b));
    EXPECT_EQ(shown(map), ".../..C/..c");
    EXPECT_EQ(things.castRay({-9, 1.5}, {9, 1.5}).value().object->id, c.id);
}

TEST_P(ObjectChanges, AnyRunOfThemGivesWhatLoadingWould) {
    Map map = loadLayers({24, 24}, "<objectgroup name='things' offsetx='2'/>");
    std::mt19937 random{1};
    for (int i = 0; i < (onCpu() ? 900 : 90); ++i) {
        const std::vector<MapObject>& all = map.layer("things").objects;
        MapObject object = all.empty() ? MapObject{} : all[random() % all.size()];
        object.position = {random() % 24, random() % 24};
        object.tile = {static_cast<std::uint32_t>(random() % 5)};
        object.visible = random() % 8 != 0;
        const auto what = all.empty() ? 0 : random() % 6;
        if (what < 2) map.addObject("things", object);
        ASSERT_TRUE(what < 2 || (what == 2 ? map.removeObject(object) : map.setObject(object)));
        if (i % 15 != 0) continue;
        const Map fresh{renderer, map.data(), options().files};
        const Camera camera = cameraOn(IntRect::of({6, 6}).moved({random() % 20, random() % 20}));
        ASSERT_EQ(letters(draw(map, camera)), letters(draw(fresh, camera))) << i;
        const auto solid = [&](const Map& in, int x) {
            return MapCollider{in, {.layers = {"things"}}}.overlap({x + 0.25, i % 24 + 0.25, 0.5, 0.5}).has_value();
        };
        for (int x = 0; x < 26; ++x) ASSERT_EQ(solid(map, x), solid(fresh, x)) << i;
    }
}

TEST_P(ObjectChanges, MistakesChangeNothing) {
    Map map =
        loadLayers({1, 2}, "<objectgroup name='things'><object id='1' gid='1' y='2'/></objectgroup>" + csvLayer("0,0"));
    EXPECT_THROW(map.addObject("ground", {}), std::invalid_argument);
    EXPECT_THROW(map.addObject("things", {.tile = {9}}), std::invalid_argument);
    EXPECT_THROW(map.setObject({.id = 1, .tile = {9}}), std::invalid_argument);
    EXPECT_THROW(map.setObject({.id = 1, .position = {std::nan(""), 0}}), std::invalid_argument);
    EXPECT_EQ(shown(map), "A/a");
    EXPECT_EQ(map.layer("things").objects.size(), 1);
}

TEST_P(ObjectChanges, SpritesSortAmongSeveralLayers) {
    // The back layer's post stands lower than the front one's.
    Map map = loadLayers({1, 3}, "<group name='all'>" + csvLayer("0,0,1", "name='back'") +
                                     "<objectgroup name='front'><object gid='2' y='2'/></objectgroup></group>");
    const AtlasId art = renderer.uploadAtlas(picture("X/X/X")).atlasId;
    const auto withFeetAt = [&](float y, const std::vector<std::string_view>& layers, std::string_view among = {}) {
        const Sprite sprite{.z = y, .atlas = art};
        return shown(map, {.sprites = {&sprite, 1}, .among = among, .amongLayers = layers});
    };
    EXPECT_EQ(shown(map), "B/b/a");
    EXPECT_EQ(withFeetAt(1, {"front", "back"}), "B/A/a");
    EXPECT_EQ(withFeetAt(2.5, {"all"}), "X/A/a");
    EXPECT_EQ(withFeetAt(2.5, {"back", "back"}, "front"), "X/A/a");
    EXPECT_EQ(withFeetAt(3, {"all"}), "X/X/X");
    map.setVisible("front", false);
    EXPECT_EQ(withFeetAt(1, {"all"}), "X/A/a");
    EXPECT_THROW(withFeetAt(1, {"none"}), std::invalid_argument);
}

using ReloadingChanges = HotReloading;

TEST_F(ReloadingChanges, AReloadUndoesThemAndOldCopiesDoNoHarm) {
    saveRow("a.png", {red, green});
    const auto saveWith = [&](std::string_view terrain) {
        const std::string set = text("<wangsets><wangset><wangcolor name='", terrain, "'/></wangset></wangsets>");
        saveText("a.tmx", tmx({2, 1}, {1, 1},
                              tileset(1, {1, 1}, "a.png", set) + csvLayer("2,2") +
                                  "<objectgroup name='things'><object id='4' gid='1' y='1'/></objectgroup>"));
    };
    saveWith("Grass");
    Map map = loadMap(renderer, dir / "a.tmx");
    const Watch watch = reload.watch(map);
    MapObject own = map.layer("things").objects[0];
    const MapObject added = map.addObject("things", own);
    saveWith("Moss");
    ASSERT_EQ(reload.check(), 1);
    EXPECT_NE(map.addObject("things", {}).id, added.id);
    EXPECT_FALSE(map.setObject(added));
    own.position.x = 1;
    EXPECT_TRUE(map.setObject(own));
    map.paintTerrain("ground", {0, 0, 1, 1}, "Grass");
    EXPECT_EQ(log.size(), 1);
    EXPECT_EQ(shown(map), (Row{green, red}));
}

}  // namespace
}  // namespace weft::test
