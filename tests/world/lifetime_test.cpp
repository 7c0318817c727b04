// Things that were moved from, and things that live on while a second engine comes and goes.
#include <weft/animated_palette.h>
#include <weft/game_engine.h>
#include <weft/screen_pane.h>

#include "reload_stage.h"

namespace weft::test {
namespace {

/// Moves from `value`, and returns what is left.
template <class T>
T& emptied(T& value) {
    const T taken = std::move(value);
    return value;  // NOLINT(bugprone-use-after-move)
}

void expectMovedFrom(std::string_view type, std::initializer_list<std::function<void()>> calls) {
    for (const std::function<void()>& call : calls) {
        try {
            call();
            ADD_FAILURE() << type << ": call " << &call - calls.begin() << " did not throw";
        } catch (const std::logic_error& error) {
            EXPECT_EQ(error.what(), text("this ", type, " was moved from"));
        }
    }
}

using MovedFrom = HotReloading;

TEST_F(MovedFrom, AMap) {
    Map map = firstMap();
    const Watch watch = reload.watch(map);
    emptied(map);
    expectMovedFrom("Map", {[&] { shown(map); }, [&] { map.zAbove("a"); }, [&] { map.zOf("a"); },
                            [&] { map.layer("a"); }, [&] { map.cellsIn("a", {}); }, [&] { map.collisionIn("a", {}); },
                            [&] { map.sprite({}); }, [&] { map.setCell("a", {}, {}); },
                            [&] { map.setVisible("a", true); }, [&] { std::ignore = reload.watch(map); }});
    EXPECT_TRUE(map.data().layers.empty() && map.bounds().empty());
    saveMap(2);
    expectPutOff("moved from");
    map = firstMap();
    EXPECT_EQ(shown(map), (Row{red, red}));
}

TEST_F(MovedFrom, ASheetAndAnAnimation) {
    SpriteSheet sheet = load(AsepriteBuilder{{1, 1}}.tags({{"a", 1, 1}}).layer().frame());
    Animation animation{sheet, "a"};
    animation.tick();
    Sprite sprite;
    emptied(sheet);
    expectMovedFrom(
        "SpriteSheet",
        {[&] { sheet.apply(sprite); }, [&] { sheet.reload(renderer); }, [&] { std::ignore = Animation{sheet}; },
         [&] { std::ignore = Animation{sheet, "", 60}; }, [&] { std::ignore = reload.watch(sheet); }});
    EXPECT_TRUE(!sheet.atlas() && sheet.frameSize().empty() && sheet.frames().empty() && sheet.tags().empty() &&
                sheet.slices().empty() && sheet.colors().empty() && sheet.path().empty() && !sheet.findTag("a") &&
                !sheet.findSlice("a") && sheet.version() == 0);

    emptied(animation);
    expectMovedFrom("Animation",
                    {[&] { animation.play(""); }, [&] { animation.tick(); }, [&] { animation.apply(sprite); },
                     [&] { animation.slice("a", sprite); }, [&] { animation.speed(1); }});
    EXPECT_TRUE(animation.frame() == 0 && !animation.reached("") && !animation.finished() && animation.speed() == 0 &&
                animation.tag().empty() && !animation.sheet().atlas());
}

TEST_F(MovedFrom, APaletteAPaneAndAHotReload) {
    const Row colors{red};
    AnimatedPalette palette{renderer, colors};
    palette.fadeTo(blue, 5);
    emptied(palette);
    expectMovedFrom("AnimatedPalette", {[&] { palette.tick(); }, [&] { palette.setCycles({}); },
                                        [&] { palette.setColors(colors); }, [&] { palette.fadeTo(colors, 1); },
                                        [&] { palette.fadeTo(red, 1); }, [&] { palette.fadeBack(1); }});
    EXPECT_TRUE(!palette.id() && palette.colors().empty() && !palette.fading());

    ScreenPane pane{renderer, {0, 0, 1, 1}};
    FrameDrawState frame;
    emptied(pane);
    expectMovedFrom("ScreenPane", {[&] { pane.area({}); }, [&] { pane.addLayer(frame, {}, [](FrameDrawState&) {}); }});
    EXPECT_TRUE(pane.area().empty());

    Map map = firstMap();
    emptied(reload);
    expectMovedFrom("HotReload",
                    {[&] { reload.poll(); }, [&] { reload.check(); }, [&] { std::ignore = reload.watch(map); },
                     [&] { std::ignore = reload.watch(AtlasId{}, "a.png"); }});
}

/// A tile and a sheet whose frame n lasts from n to n + 1 seconds, and has a red of n.
class TickRates : public testing::Test {
protected:
    ~TickRates() override { EngineConfig::setActive({}); }

    static EngineConfig configAt(double rate, ViewportResolution viewport = {1, 1}) {
        return {.viewport = viewport,
                .tickRate = rate,
                .backend = builtBackends().front(),
                .display = DisplayKind::Headless};
    }
    static Image strip() {
        Image image{{16, 1}};
        for (std::uint8_t n = 0; n < 16; ++n) image.at(n, 0) = {n, 0, 0};
        return image;
    }
    static MapData animatedTile() {
        MapTile tile;
        for (int n = 0; n < 16; ++n) tile.animation.push_back({n, 1000});
        MapData data{.layers = {{.grid = {.tileSize = {1, 1}}}},
                     .tilesets = {{.image = 0, .tileSize = {1, 1}, .tiles = {tile}}},
                     .images = {{.pixels = strip()}}};
        data.layers[0].cells.set({}, {1});
        return data;
    }
    int secondsOf(const MapDrawOptions& options) {
        FrameDrawState frame;
        map.addLayers(frame, camera, options);
        return engine.renderer().captureViewport(frame)[0].r;
    }
    static int secondsAfter120Ticks(Animation animation) {
        for (int tick = 0; tick < 120; ++tick) animation.tick();
        return animation.frame();
    }

    const bool usesTestDrivers = (useTestDrivers(), true);
    GameEngine engine{configAt(30)};
    const Map map{engine.renderer(), animatedTile()};
    const SpriteSheet sheet = loadSpriteSheetFromMemory(engine.renderer(), encodePng(strip()), "strip.png",
                                                        {.grid = {{1, 1}}, .milliseconds = 1000});
    Camera camera;
};

TEST_F(TickRates, ASecondEngineChangesNothing) {
    const auto check = [&] {
        EXPECT_EQ(secondsOf({.tick = 120}), 4);
        EXPECT_EQ(secondsOf({.tick = 120, .ticksPerSecond = 60}), 2);
        EXPECT_EQ(secondsAfter120Ticks(Animation{sheet}), 4);
        EXPECT_EQ(secondsAfter120Ticks(Animation{sheet, "", 60}), 2);
        camera.bounds({});
        EXPECT_EQ(camera.view(), (Rect{0, 0, 1, 1}));
    };
    check();
    {
        const GameEngine second{configAt(60, {8, 8})};
        check();
    }
    check();
}

TEST_F(TickRates, TheGameMaySetTheDefaultItself) {
    MapDrawOptions halved{.tick = 120};
    EXPECT_EQ(halved.ticksPerSecond, 30);
    halved.ticksPerSecond /= 2;
    EXPECT_EQ(secondsOf(halved), 8);
    static_assert(MapDrawOptions{.ticksPerSecond = 5}.ticksPerSecond == 5);

    Renderer::defaultTickRate = 10;
    EXPECT_EQ(secondsOf({.tick = 120}), 12);
    EXPECT_EQ(secondsAfter120Ticks(Animation{sheet}), 12);
}

}  // namespace
}  // namespace weft::test
