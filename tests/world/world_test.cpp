#include <weft/map_collider.h>

#include "support/heap.h"
#include "support/places.h"
#include "world_kit.h"

namespace weft::test {
namespace {

class Worlds : public BackendTest, public WorldFiles {
protected:
    static void TearDownTestSuite() { devices().clear(); }

    MapWorld open(std::string_view content) { return {renderer, readWorld(content)}; }

    /// Maps of 4 by 1 that are 100 pixels apart, with a margin of 10.
    MapWorld islands() {
        add("a.tmx",
            rowMap("1,1,1,1", "<objectgroup name='things'><object name='orb' gid='4' visible='0'/></objectgroup>"));
        add("b.tmx", rowMap("2,2,2,2"));
        MapWorld world = open(worldOf({listed("a.tmx", {0, 0, 4, 1}), listed("b.tmx", {100, 0, 4, 1})}));
        world.margin(10);
        world.onLoad(
            [this](const MapLevel& level, Map&, bool fresh) { events += text(fresh ? '+' : '*', level.name); });
        world.onDrop([this](const MapLevel& level, Map&) { events += text('-', level.name); });
        return world;
    }

    Camera cameraOn(IntRect view) {
        renderer.viewport({view.width, view.height});
        Camera camera{{.viewport = renderer.viewport()}};
        camera.moveTo(view.position());
        return camera;
    }
    Image draw(auto& source, const Camera& camera, const MapDrawOptions& how = {}) {
        FrameDrawState frame{.background = colors::transparent};
        source.addLayers(frame, camera, how);
        return {renderer.viewport().size(), renderer.captureViewport(frame)};
    }
    std::string shown(MapWorld& world, IntRect view, const MapDrawOptions& how = {}) {
        return letters(draw(world, cameraOn(view), how));
    }
    void stayAt(MapWorld& world, double x) {
        for (int i = 0; i < 20; ++i) world.loadNear({x, 0, 1, 1});
    }

    Renderer renderer{device()};
    std::string events;

private:
    static std::map<BackendKind, GraphicsDevice>& devices() {
        static std::map<BackendKind, GraphicsDevice> each;
        return each;
    }
    GraphicsDevice& device() {
        return devices().try_emplace(GetParam(), GetParam(), DeviceOptions{.backend = backendOptions()}).first->second;
    }
};
WEFT_ON_EACH_BACKEND(Worlds);

TEST_P(Worlds, TheReportedRoomsAreInTheirPlaces) {
    WEFT_NEEDS(std::filesystem::exists(reportPath("world")), "the folder of reports");
    MapWorld world = loadMapWorld(renderer, reportPath("world/rooms.world"));
    EXPECT_EQ(world.bounds(), (Rect{0, 0, 32, 16}));
    EXPECT_TRUE(
        samePicture(draw(world, cameraOn({0, 0, 32, 16})), loadPng(reportPath("world/rooms.expected.png")).image));
}

TEST_P(Worlds, LevelsLoadWhenNearAndGoWhenFar) {
    MapWorld world = islands();
    EXPECT_EQ(shown(world, {2, 0, 4, 1}), "AA..");
    EXPECT_EQ(reads.count("b.tmx"), 0);
    EXPECT_EQ(world.levelAt({103.5, 0})->name, "b");
    EXPECT_EQ(world.levelAt({104, 0}), nullptr);
    stayAt(world, 22);
    stayAt(world, 88);
    EXPECT_EQ(events, "+a-a");
    stayAt(world, 90);
    EXPECT_EQ(events, "+a-a+b");
    EXPECT_EQ(world.loaded("a"), nullptr);
    EXPECT_EQ(world.loaded("b")->bounds(), (Rect{100, 0, 4, 1}));
    EXPECT_THROW(world.load("c"), std::invalid_argument);
}

TEST_P(Worlds, CamerasThatTakeTurnsKeepEachOthersLevels) {
    MapWorld world = islands();
    for (int tick = 1; tick < 40; ++tick) {
        // The game pauses for a long time between frames, and one camera is drawn far more often.
        renderer.setTick(tick * 1000, 1);
        EXPECT_EQ(shown(world, {103, 0, 2, 1}), "B.");
        stayAt(world, 0);
    }
    EXPECT_EQ(events, "+b+a");
}

TEST_P(Worlds, ATilesetIsReadAndUploadedOnceAndGoesWithItsLastLevel) {
    MapWorld world = islands();
    FrameDrawState frame;
    world.addLayers(frame, cameraOn({0, 0, 104, 1}));
    std::set<AtlasId> atlases;
    for (const DrawLayer& layer : frame.layers) {
        if (const auto* tiles = std::get_if<TileContent>(&layer.content)) atlases.insert(tiles->cells[0].atlas);
    }
    ASSERT_EQ(atlases.size(), 1);
    EXPECT_EQ(reads["dots.png"], 1);
    stayAt(world, 50);
    EXPECT_THROW(renderer.manifest(*atlases.begin()), std::invalid_argument);
}

TEST_P(Worlds, ASpriteOutlastsItsLevel) {
    MapWorld world = islands();
    Sprite orb = world.load("a").sprite(*world.load("a").data().findObject("orb"));
    orb.position = {101, 1};
    stayAt(world, 100);
    ASSERT_EQ(world.loaded("a"), nullptr);
    EXPECT_EQ(shown(world, {100, 0, 3, 1}, {.sprites = {&orb, 1}}), "BDB");
}

TEST_P(Worlds, AChangedLevelComesBackChangedUntilItIsReset) {
    MapWorld world = islands();
    world.load("a").setCell("ground", {1, 0}, {3});
    stayAt(world, 100);
    stayAt(world, 0);
    stayAt(world, 100);
    EXPECT_EQ(shown(world, {0, 0, 3, 1}), "ACA");
    world.reset("a");
    EXPECT_EQ(shown(world, {0, 0, 3, 1}), "AAA");
    EXPECT_EQ(events, "+a+b-a*a-b+b-a*a-a+a");

    world.onLoad([&](const MapLevel&, Map& map, bool fresh) {
        EXPECT_TRUE(fresh);
        map.setVisible("ground", false);
        EXPECT_THROW(world.reset("a"), std::logic_error);
    });
    for (const int x : {100, 0, 100, 0}) stayAt(world, x);
    EXPECT_EQ(shown(world, {0, 0, 3, 1}), "...");
}

TEST_P(Worlds, SpritesAreSortedAmongTheLayersOfEveryLevel) {
    addPicture("tree.png", "TT/TT");
    addPicture("hero.png", "hhhh/hhhh");
    const std::string sets = tileset(1, {1, 1}, "dots.png") + tileset(5, {2, 2}, "tree.png");
    const auto room = [&](std::string_view trees, std::string_view roof) {
        return tmx({3, 3}, {1, 1},
                   text(sets, csvLayer("1,1,1,1,1,1,1,1,1"), "<objectgroup name='trees'>", trees, "</objectgroup>",
                        csvLayer(roof, "name='roof'")));
    };
    // The left room's tree hangs over the right room, which comes later.
    add("left.tmx", room("<object gid='5' x='2' y='3'/>", "0,3,0,0,0,0,0,0,0"));
    add("right.tmx", room("<object gid='5' x='1' y='1'/>", "0,0,0,0,0,0,0,0,0"));
    add("bare.tmx", rowMap("2"));
    MapWorld world = open(worldOf({listed("left.tmx", {0, 2000, 3, 3}), listed("right.tmx", {3, 2000, 3, 3}),
                                   listed("bare.tmx", {6, 2000, 1, 1})}));
    const Sprite hero{
        .position = {1, 2002}, .atlas = renderer.uploadAtlas(picture("hhhh/hhhh")).atlasId, .origin = {0, 2}};
    const IntRect view{0, 2000, 7, 3};
    EXPECT_EQ(shown(world, view, {.sprites = {&hero, 1}, .among = "trees"}), "AChhhTB/AhTThA./AATTAA.");
    EXPECT_EQ(shown(world, view, {.sprites = {&hero, 1}}), "AhhhhTB/AhhhhA./AATAAA.");
    EXPECT_TRUE(warnings.empty());

    FrameDrawState frame;
    world.addLayers(frame, cameraOn(view), {.z = -5, .among = "trees"});
    std::ranges::sort(frame.layers, {}, &DrawLayer::z);
    std::string order;
    for (const DrawLayer& layer : frame.layers) {
        order += (layer.z == MapWorld::zOfSprites - 5 ? "sorted" : world.layerAt(layer.z)->name) + ' ';
    }
    EXPECT_EQ(order, "ground ground ground sorted roof roof ");

    shown(world, view, {.among = "tres"});
    shown(world, view, {.among = "tres"});
    EXPECT_EQ(warnings, std::vector<std::string>{"land: no level that is loaded has the layer \"tres\""});
}

/// The same cells as one map, and cut into levels.
TEST_P(Worlds, ThereIsNoSeamAtAnyScrollZoomOrSpeed) {
    addPicture("tiles.png", "ABEFIJ/CDGHKL");
    const auto part = [&](IntRect cells) {
        std::string csv;
        for (int y = cells.y; y < cells.bottom(); ++y) {
            for (int x = cells.x; x < cells.right(); ++x) csv += text(1 + Key{Key{x}, y}.value() % 3, ',');
        }
        csv.pop_back();
        return tmx(cells.size(), {2, 2}, tileset(1, {2, 2}, "tiles.png") + csvLayer(csv));
    };
    std::vector<std::string> maps;
    for (int i = 0; i < 64; ++i) {
        const IntRect cells{i % 8 * 7, i / 8 * 5, 7, 5};
        add(text(i, ".tmx"), part(cells));
        maps.push_back(listed(text(i, ".tmx"), {2 * cells.x, 2 * cells.y, 14, 10}));
    }
    MapWorld world = open(worldOf(maps));
    world.margin(4);
    const Map whole = loadMapFromMemory(renderer, bytesOfText(part({0, 0, 56, 40})), "whole", options());

    renderer.setLayerCollisionPolicy(LayerKeyCollisionPolicy::Throw);
    Camera camera = cameraOn({0, 0, 24, 16});
    for (const double zoom : {1.0, 2.0, 0.5, 1.37}) {
        camera.zoom(zoom);
        for (int step = 0; step < 12; ++step) {
            camera.moveTo({step * 7.25 - 3, step * 4.1 - 2});
            EXPECT_EQ(letters(draw(world, camera)), letters(draw(whole, camera))) << zoom << ' ' << step;
        }
    }

    // Between ticks, the picture is the whole map's at some place on the camera's way.
    camera.zoom(1);
    Point last;
    std::uint64_t tick = 0;
    for (const int x : {0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 28, 36, 38, 40, 48, 56}) {
        camera.moveTo({x, 5});
        renderer.setTick(++tick, 0.5);
        FrameDrawState frame{.background = colors::transparent};
        world.addLayers(frame, camera);
        Image eased{{24, 16}};
        renderer.renderInto(frame, eased);
        const auto isAt = [&](double left) {
            for (int i = 0; i < 24; ++i) {
                const IntPoint at{left + i, 5};
                const auto tile = static_cast<int>(Key{Key{at.x / 2}, at.y / 2}.value() % 3);
                if (eased.at(i, 0) != ink(static_cast<char>('C' + 4 * tile + at.x % 2))) return false;
            }
            return true;
        };
        EXPECT_TRUE(isAt((last.x + x) / 2) || (x - last.x > 4 && isAt(x))) << x;
        last = camera.position();
    }
}

TEST_P(Worlds, ABackdropStaysInItsLevelAndJoinsTheNext) {
    addPicture("sky.png", "stu");
    const auto room = [&](std::string_view image) {
        return tmx({4, 1}, {1, 1},
                   text(tileset(1, {1, 1}, "dots.png"), "<imagelayer parallaxx='0.5' repeatx='1'>", "<image source='",
                        image, "'/></imagelayer>", csvLayer("1,0,0,0")));
    };
    add("a.tmx", room("sky.png"));
    MapWorld world = open(worldOf({listed("a.tmx", {0, 0, 4, 1}), listed("a.tmx", {4, 0, 4, 1})}));
    // The camera is centred on x = 6, so the sky has moved right by 3.
    EXPECT_EQ(shown(world, {0, 0, 12, 1}), "AtusAust....");
    EXPECT_EQ(shown(world, {0, 0, 12, 1}, {.parallax = false}), "AtusAtus....");
}

TEST_P(Worlds, AnLdtkProjectIsParsedOnceAndShowsOneDepth) {
    add("b.ldtkl", dotLevel("B", {}, 1, R"("__bgColor":"#0000ff",)"));
    MapWorld world = open(dotProject(text(
        R"("bgColor":"#ff0000","levels":[)", dotLevel("A", {-2, 0}, 0), ',', dotLevel("C", {}, 2, R"("worldDepth":1,)"),
        R"(,{"identifier":"B","worldX":1,"pxWid":2,"pxHei":1,"externalRelPath":"b.ldtkl"}])")));
    const Rgba8 red = rgb(0xff0000), blue = rgb(0x0000ff);
    EXPECT_TRUE(
        samePicture(draw(world, cameraOn({-2, 0, 6, 1})), Image{{6, 1}, {ink('A'), red, red, ink('B'), blue, red}}));
    EXPECT_EQ(world.load("B").data().findObject("Key")->position, Point(2, 0));
    world.depth(1);
    EXPECT_EQ(shown(world, {-2, 0, 6, 1}, {.background = false}), "..C...");
    EXPECT_EQ(world.bounds(), (Rect{0, 0, 2, 1}));
    EXPECT_EQ(reads["land"], 1);
    EXPECT_EQ(reads["dots.png"], 1);
}

TEST_P(Worlds, BoxesAndRaysCrossBorders) {
    add("open.tmx", tmx({2, 2}, {16, 16}, tileset(1, {1, 1}, "dots.png") + csvLayer("0,0,1,1")));
    add("wall.tmx", tmx({2, 2}, {16, 16}, tileset(1, {1, 1}, "dots.png") + csvLayer("0,1,1,1")));
    add("air.tmx", tmx({2, 2}, {16, 16}, ""));
    MapWorld world = open(worldOf({listed("open.tmx", {-32, 0, 32, 32}), listed("wall.tmx", {0, 0, 32, 32}),
                                   listed("air.tmx", {0, -32, 32, 32})}));
    const MapCollider ground{world, {.layers = {"ground"}}}, walled{world, {.layers = {"ground"}, .walledIn = true}};
    const Rect box{-20, 8, 8, 8};

    world.load("open");
    const MapMove early = ground.walk(box, {100, 1});
    EXPECT_EQ(early.box.x, -8);
    EXPECT_EQ(early.wall.value().layer, nullptr);
    EXPECT_EQ(early.wall.value().level->name, "wall");

    world.loadNear(box);
    for (const MapCollider* collider : {&ground, &walled}) {
        const MapMove move = collider->walk(box, {100, 1});
        EXPECT_EQ(move.box, (Rect{8, 8, 8, 8}));
        EXPECT_EQ(move.wall.value().level->name, "wall");
        EXPECT_EQ(move.wall.value().at, IntPoint(1, 0));
        EXPECT_EQ(collider->castRay({-30, 4}, {1e9, 4}).value().position, Point(16, 4));
    }
    EXPECT_EQ(ground.slide(box, {0, -100}).box.y, -92);
    EXPECT_EQ(walled.slide(box, {0, -100}).box.y, 0);
    EXPECT_EQ(walled.slide(box, {-100, 0}).box.x, -32);
    EXPECT_EQ(walled.slide({0, 8, 8, 8}, {0, -100}).box.y, -32);
    EXPECT_EQ(walled.slide({-1, 8, 8, 8}, {0, -100}).box.y, 0);
    EXPECT_EQ(allocationsIn([&] { walled.walk(box, {100, 1}); }), 0);
    EXPECT_TRUE(warnings.empty());
}

TEST_P(Worlds, AWarmFrameAllocatesNothing) {
    add("a.tmx", tmx({1, 1}, {1, 1},
                     tileset(1, {1, 1}, "dots.png") + csvLayer("1") +
                         "<objectgroup name='things'><object gid='2' y='1' width='2' height='2'/></objectgroup>",
                     "backgroundcolor='#102030'"));
    MapWorld world = open(worldOf({listed("a.tmx", {0, 0, 1, 1}), listed("a.tmx", {1, 0, 1, 1})}));
    const Sprite hero{.atlas = renderer.uploadAtlas(picture("h")).atlasId, .transform = Transform::scale(2)};
    const Camera camera = cameraOn({0, 0, 4, 4});
    FrameDrawState frame;
    const auto describe = [&] {
        renderer.setTick(renderer.tick() + 1, 1);
        frame.clear();
        world.addLayers(frame, camera, {.sprites = {&hero, 1}, .among = "things"});
    };
    for (int i = 0; i < 3; ++i) describe();
    EXPECT_EQ(allocationsIn(describe), 0);
}

TEST_P(Worlds, MistakesAreRefusedAndChangeNothing) {
    MapWorld world = islands();
    files.erase("b.tmx");
    FrameDrawState frame;
    EXPECT_THROW(world.addLayers(frame, cameraOn({0, 0, 104, 1})), FileError);
    EXPECT_THROW(world.addLayers(frame, cameraOn({0, 0, 1, 1}), {.z = INT32_MIN}), std::invalid_argument);
    EXPECT_TRUE(frame.layers.empty());
    EXPECT_THROW(world.margin(-1), std::invalid_argument);
    EXPECT_THROW(world.loadNear({NAN, 0, 1, 1}), std::invalid_argument);
    EXPECT_THROW((MapWorld{renderer, {.levels = {{.name = "a"}, {.name = "a"}}}}), std::invalid_argument);
    const MapWorld moved = std::move(world);
    EXPECT_THROW(world.bounds(), std::logic_error);  // NOLINT(bugprone-use-after-move)
}

TEST_P(Worlds, LoadedLevelsHaveALimitTogether) {
    if (GetParam() != builtBackends().front()) return;
    std::string groups;
    for (int i = 0; i < 8192; ++i) groups += "<group/>";
    add("a.tmx", tmx({1, 1}, {1, 1}, groups));
    MapWorldData data{.options = worldOptions()};
    for (int i = 0; i < 17; ++i) data.levels.push_back({.name = text(i), .area = {i, 0, 1, 1}, .file = "a.tmx"});
    MapWorld world{renderer, data};
    EXPECT_THROW(world.loadNear({}), Error);
    EXPECT_NE(world.loaded("15"), nullptr);
    EXPECT_EQ(reads["a.tmx"], 16);
}

}  // namespace
}  // namespace weft::test
