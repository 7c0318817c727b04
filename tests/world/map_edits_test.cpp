// Edits to a watched map that would end a game if they were simply loaded.
#include "reload_stage.h"
#include "support/heap.h"

namespace weft::test {
namespace {

class MapEdits : public HotReloading {
protected:
    static std::string tiles(std::string_view name, std::string_view cells = "1,0", std::string_view more = {}) {
        return text("<layer name='", name, "' ", more, "><data encoding='csv'>", cells, "</data></layer>");
    }
    static std::string hero(std::string_view inside = {}) {
        return text("<objectgroup><object name='hero' gid='2' x='0' y='1'>", inside, "</object></objectgroup>");
    }
    void saveLayers(std::string_view layers, int tileWidth = 1) {
        saveText("a.tmx", text("<map width='2' height='1' tilewidth='1' tileheight='1'>",
                               "<tileset firstgid='1' name='dots' tilewidth='", tileWidth,
                               "' tileheight='1'><image source='a.png'/></tileset>", layers, "</map>"));
    }
    Map& start(std::string_view layers) {
        saveRow("a.png", {red, green, blue});
        saveLayers(layers);
        watch_ = reload.watch(map_.emplace(loadMap(renderer, dir / "a.tmx")));
        return *map_;
    }

private:
    std::optional<Map> map_;
    Watch watch_;
};

TEST_F(MapEdits, OldSpritesFollowTheirImageAndOutliveIt) {
    const Map& map = start(tiles("ground") + hero());
    const MapObject& object = *map.data().findObject("hero");
    const Sprite sprite = map.sprite(object);
    saveRow("a.png", {red, blue, blue, blue});
    EXPECT_EQ(reload.check(), 1);
    EXPECT_EQ(shown(sprite)[0], blue);

    saveRow("a.png", {green, green, red, red});
    saveLayers(tiles("ground"), 2);
    EXPECT_EQ(reload.check(), 1);
    EXPECT_EQ(shown(map), (Row{green, green}));
    EXPECT_EQ(shown(sprite)[0], blue) << "the grid changed, so it keeps the art that it had";
    EXPECT_EQ(object.name, "hero") << "references outlast reloads";
    EXPECT_TRUE(log.empty());
}

TEST_F(MapEdits, SavesThatTakeNothingAwayLeaveMemoryFlat) {
    const auto version = [](int n) {
        return tiles("ground", text(1 + n % 3, ',', n % 2)) +
               text("<objectgroup><object id='1' name='door' x='", n, "'><properties><property name='cost' type='int' ",
                    "value='", 3 * n, "'/></properties><polygon points='0,0 1,", n, " 1,0'/></object></objectgroup>");
    };
    Map& map = start(version(0));
    const MapData& data = map.data();
    const MapLayer& ground = map.layer("ground");
    const MapObject& door = *data.findObject("door");
    const Property& cost = *door.properties.find("cost");
    const Point& corner = door.points[1];
    std::size_t warm = 0;
    for (int n = 1; n <= 212; ++n) {
        map.setCell("ground", {1, 0}, {3});
        saveLayers(version(n));
        const Rgba8 first{static_cast<std::uint8_t>(n), 0, 0};
        saveRow("a.png", {first, green, blue});
        ASSERT_EQ(reload.check(), 1);
        ASSERT_EQ(ground.cells.at({1, 0}).id(), n % 2);
        ASSERT_EQ(door.position.x, n);
        ASSERT_EQ(corner.y, n);
        ASSERT_EQ(std::get<std::int64_t>(cost.value), 3 * n);
        ASSERT_EQ(shown(map)[1], (n % 2 == 1 ? first : black));
        if (n == 12) warm = liveHeapBytes();
    }
    // The heap may round a block up differently; one earlier reading of even this map would be more.
    EXPECT_LE(liveHeapBytes(), warm + 1024);
    EXPECT_EQ(&data, &map.data());
}

TEST_F(MapEdits, ListsThatGrowAndTextsThatChangeKeepWhatTheGamePointsAt) {
    const auto version = [](int objects, std::string_view says) {
        std::string all;
        for (int id = 1; id <= objects; ++id) {
            all += text("<object id='", id, "' name='sign ", id, "'><properties><property name='says' value='",
                        id == 1 ? says : "", "'/></properties></object>");
        }
        return "<objectgroup name='signs'>" + all + "</objectgroup>";
    };
    const Map& map = start(version(1, "hello"));
    const MapLayer& signs = map.layer("signs");
    const std::string_view hello = signs.objects[0].properties.text("says");
    saveLayers(version(1, "keep out"));
    ASSERT_EQ(reload.check(), 1);
    EXPECT_EQ(signs.objects[0].properties.text("says"), "keep out");

    const std::size_t before = liveHeapBytes();
    const MapObject* newest[101]{};
    for (int count = 2; count <= 100; ++count) {
        saveLayers(version(count, "keep out"));
        ASSERT_EQ(reload.check(), 1);
        ASSERT_EQ(signs.objects.size(), count);
        newest[count] = &signs.objects.back();
    }
    // Twice the room for the list, and as much again for those that it outgrew. All 99 would be fifty times its size.
    EXPECT_LE(liveHeapBytes(), before + 100 * (4 * (sizeof(MapObject) + sizeof(Property)) + 200));
    for (int count = 2; count <= 100; ++count) EXPECT_EQ(newest[count]->name, text("sign ", count));
    EXPECT_EQ(hello, "hello");

    saveLayers(version(99, "keep out"));
    ASSERT_EQ(reload.check(), 1);
    EXPECT_EQ(map.layer("signs").objects.size(), 99);
    EXPECT_EQ(signs.objects.size(), 100) << "what a reference could reach, it still can";
}

TEST_F(MapEdits, EveryCallThatNamesALayerKeepsIt) {
    FrameDrawState frame;
    const std::function<void(Map&)> uses[] = {[](Map& map) { map.layer("ground"); },
                                              [](Map& map) { map.zOf("ground"); },
                                              [](Map& map) { map.zAbove("ground"); },
                                              [](Map& map) { map.cellsIn("ground", {}); },
                                              [](Map& map) { map.collisionIn("ground", {}); },
                                              [](Map& map) { map.setCell("ground", {}, {1}); },
                                              [](Map& map) { map.setVisible("ground", true); },
                                              [&](Map& map) { map.addLayers(frame, Camera{}, {.among = "ground"}); }};
    for (const auto& use : uses) {
        Map& map = start(tiles("ground"));
        use(map);
        saveLayers(tiles("floor", "2,0"));
        expectPutOff("a.tmx: it no longer has the layer \"ground\"");
        use(map);
        EXPECT_EQ(shown(map)[0], red);
        saveLayers(tiles("ground", "3,0"));
        EXPECT_EQ(reload.check(), 1);
        EXPECT_EQ(shown(map)[0], blue);

        // A layer that goes before its first use cannot be waited for.
        Map& unused = start(tiles("ground"));
        saveLayers(tiles("floor", "2,0"));
        EXPECT_EQ(reload.check(), 1);
        log.clear();
        use(unused);
        use(unused);
        EXPECT_EQ(log.size(), 1);
        EXPECT_EQ(shown(unused)[0], green);
        EXPECT_THROW(unused.layer("sky"), std::invalid_argument);
    }
}

TEST_F(MapEdits, ALayerInUseKeepsItsKindAndItsPath) {
    Map& map = start("<group name='town'>" + tiles("roofs") + "</group>");
    map.setCell("town/roofs", {}, {2});
    saveLayers(tiles("roofs"));
    expectPutOff("town/roofs");
    saveLayers("<group name='town'>" + tiles("roofs") + "</group>");
    EXPECT_EQ(reload.check(), 1);
    saveLayers("<group name='town'><objectgroup name='roofs'/></group>");
    expectPutOff("changed the kind");
}

TEST_F(MapEdits, AShrunkImageKeepsTheTilesInUse) {
    const std::function<void()> uses[] = {
        [&] { start(tiles("ground", "1,2")); }, [&] { start(tiles("ground") + tiles("hidden", "2,0", "visible='0'")); },
        [&] { start(tiles("ground") + hero()); }, [&] { start(tiles("ground")).setCell("ground", {}, {2}); },
        [&] { start(tiles("ground")).sprite({.tile = {2}}); }};
    for (const auto& use : uses) {
        use();
        saveRow("a.png", {blue});
        expectPutOff("\"dots\" no longer has its tile 1");
        saveRow("a.png", {blue, red});
        EXPECT_EQ(reload.check(), 1);
    }
}

TEST_F(MapEdits, ATileThatWentBeforeItsFirstUseIsNoError) {
    Map& map = start(tiles("ground"));
    saveRow("a.png", {green});
    EXPECT_EQ(reload.check(), 1);
    map.setCell("ground", {}, {3});
    map.setCell("ground", {}, {3});
    EXPECT_EQ(log.size(), 1);
    EXPECT_EQ(shown(map)[0], green);
    EXPECT_EQ(shown(map.sprite({.tile = {3}}))[0], blue);
    EXPECT_THROW(map.setCell("ground", {}, {4}), std::invalid_argument);
}

TEST_F(MapEdits, AHiddenLayerWhoseImageWentCanStillBeShown) {
    saveRow("sky.png", {blue});
    Map& map = start("<imagelayer name='sky' visible='0'><image source='sky.png'/></imagelayer>" + tiles("ground"));
    fs::remove(dir / "sky.png");
    EXPECT_EQ(reload.check(), 1);
    map.setVisible("sky", true);
    EXPECT_EQ(shown(map), (Row{red, black}));
}

TEST_F(MapEdits, PaintingAGridThatHasBecomeStaggeredOnlyWarns) {
    Map& map = start(tiles("ground"));
    saveText("a.tmx", text("<map orientation='staggered' staggeraxis='y' staggerindex='odd' width='2' height='1' ",
                           "tilewidth='2' tileheight='2'>", tiles("ground", "0,0"), "</map>"));
    ASSERT_EQ(reload.check(), 1);
    log.clear();
    map.paintTerrain("ground", {0, 0, 1, 1}, "Rock");
    EXPECT_EQ(log.size(), 1);
}

TEST_F(MapEdits, APropertyKeepsATypeThatTheGameCanRead) {
    const auto speed = [](const char* type, const char* value) {
        return hero(text("<properties><property name='speed' type='", type, "' value='", value, "'/></properties>"));
    };
    const Map& map = start(speed("float", "1.5"));
    saveLayers(speed("string", "fast"));
    expectPutOff("the property \"speed\" of an object");
    saveLayers(speed("int", "2"));
    EXPECT_EQ(reload.check(), 1);
    EXPECT_EQ(map.data().findObject("hero")->properties.number("speed"), 2);
}

TEST_F(MapEdits, ANewLayerThatMeetsTheGamesZOnlyWarns) {
    renderer.setLayerCollisionPolicy(LayerKeyCollisionPolicy::Throw);
    const Map& map = start(tiles("ground"));
    saveLayers(tiles("ground", "2,0"));
    EXPECT_EQ(reload.check(), 1);
    EXPECT_EQ(renderer.layerCollisionPolicy(), LayerKeyCollisionPolicy::Throw);
    saveLayers(tiles("ground") + tiles("grass"));
    EXPECT_EQ(reload.check(), 1);
    FrameDrawState frame{.layers = {{.key = "sky", .z = -32}}};
    map.addLayers(frame, Camera{});
    EXPECT_EQ(renderer.captureViewport(frame)[0], red);
    EXPECT_EQ(log.size(), 1);
}

TEST_F(MapEdits, AnEditPastTheDrawingLimitsOnlyWarns) {
    const Map& map = start(tiles("ground"));
    std::string objects;
    for (int i = 0; i < 1100; ++i) objects += "<object gid='1' x='-50' y='50' width='100' height='100'/>";
    saveLayers("<objectgroup>" + objects + "</objectgroup>");
    EXPECT_EQ(reload.check(), 1);
    EXPECT_EQ(shown(map), shown(map));
    EXPECT_EQ(log.size(), 1);
}

TEST_F(MapEdits, AnyFileMayBeDeletedOrHalfWritten) {
    Map map = firstMap();
    const Watch watch = reload.watch(map);
    for (const char* name : {"a.tmx", "a.tsx", "a.tx", "a.png"}) {
        const Bytes whole = readFile(dir / name);
        fs::remove(dir / name);
        expectPutOff(name);
        save(name, {whole.begin(), whole.begin() + std::ssize(whole) / 2});
        EXPECT_EQ(reload.check(), 0);
        EXPECT_EQ(shown(map), (Row{red, red}));
        save(name, whole);
        EXPECT_EQ(reload.check(), 1);
        EXPECT_EQ(log.size(), 1);
    }
}

TEST_F(MapEdits, AReloadReadsFromTheMapsOwnSource) {
    saveLayers(tiles("ground"));
    const auto packed = [&](const fs::path& path) {
        return std::optional{path.extension() == ".png" ? encodePng(Image{{2, 1}, {red, green}}) : readFile(path)};
    };
    Map map = loadMap(renderer, dir / "a.tmx", {.files = packed});
    const Watch watch = reload.watch(map);
    for (const auto& [cells, color] : {std::pair{"2,0", green}, {"1,0", red}}) {
        saveLayers(tiles("ground", cells));
        EXPECT_EQ(reload.check(), 1);
        EXPECT_EQ(shown(map)[0], color);
    }
}

}  // namespace
}  // namespace weft::test
