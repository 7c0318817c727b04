// Sprite sheets, animation and hot reload. hero.aseprite has a red, a green and a blue frame of 100, 200 and 100 ms.
#include "../check.h"

namespace released {

static Image pictureOfSprite(Stage& stage, const Sprite& sprite) {
    return stage.picture({.key = "actors", .content = SpriteContent{{sprite}}});
}

static Image pictureOfFrame(Stage& stage, const SpriteSheet& sheet, int frame) {
    Sprite sprite;
    sheet.apply(sprite, frame);
    return pictureOfSprite(stage, sprite);
}

/// Replaces a file, and makes it newer than it was however coarse the disk's clock is.
static void replaceWithCopy(const fs::path& file, const fs::path& source) {
    const fs::file_time_type before = fs::last_write_time(file);
    fs::copy_file(source, file, fs::copy_options::overwrite_existing);
    fs::last_write_time(file, before + std::chrono::seconds{2});
}

CASE(tagsAndSlices) {
    const AnimationTag tag{"bob", 1, 3, PlayDirection::PingPong, 2};
    CHECK(tag.cycleSteps() == 4 && tag.totalSteps() == 5 && tag.frameAt(2) == 3 && tag.frameAt(3) == 2);
    const Slice slice{"hand", {{1, {0, 0, 2, 2}}, {3, {}}}};
    CHECK(!slice.at(0) && slice.at(2)->bounds.width == 2 && !slice.at(3));
}

CASE(spriteSheets) {
    Stage stage;
    const SpriteSheet hero = loadSpriteSheet(stage.renderer, "hero.aseprite");
    CHECK(hero.frameSize() == PixelSize{4, 4} && hero.frames().size() == 3 && hero.path() == "hero.aseprite");
    CHECK(hero.frames()[1].milliseconds == 200 && hero.frames()[1].notes == std::vector<std::string>{"step"});
    CHECK(hero.tags().size() == 2 && hero.findTag("hit")->repeat == 1 && hero.findTag("fly") == nullptr);
    CHECK(hero.slices().size() == 1 && hero.findSlice("hand")->at(0)->pivot == IntPoint{2, 1});
    CHECK(hero.slices()[0].keys[0].center == IntRect{1, 0, 1, 1} && hero.colors()[2] == green && hero.version() == 0);
    Sprite sprite{.position = {1, 2}};
    hero.apply(sprite);
    CHECK(sprite.atlas == hero.atlas() && areaOfColor(pictureOfSprite(stage, sprite), red) == IntRect{1, 2, 4, 4});
    CHECK(pictureOfFrame(stage, hero, 2).at(0, 0) == blue);
    CHECK_THROWS(std::invalid_argument, hero.apply(sprite, 3));

    const SpriteSheet hat = loadSpriteSheet(stage.renderer, "hero.aseprite", {.layers = {"hat"}});
    CHECK(pictureOfFrame(stage, hat, 0).at(0, 0) == white && pictureOfFrame(stage, hat, 0).at(1, 1) == black);
    const std::vector<std::uint8_t> png = bytesInFile("tiles.png");
    const SpriteSheet cut = loadSpriteSheetFromMemory(
        stage.renderer, png, "coin.png",
        {.grid = {.slot = {4, 4}}, .milliseconds = 80, .tags = {{"spin", 0, 2}}, .transparent = {3}});
    CHECK(cut.frames().size() == 3 && cut.frames()[2].milliseconds == 80 && cut.findTag("spin")->last == 2);
    CHECK(pictureOfFrame(stage, cut, 1).at(0, 0) == black && pictureOfFrame(stage, cut, 1).at(1, 0) == green);
    CHECK(loadSpriteSheetFromMemory(stage.renderer, png, "coin.png").frameSize() == PixelSize{12, 4});
    CHECK(loadSpriteSheet(stage.renderer, "packed.png", {.files = [&](const fs::path&) { return std::optional{png}; }})
              .frames()
              .size() == 1);
}

CASE(animations) {
    Stage stage;
    const SpriteSheet sheet = loadSpriteSheet(stage.renderer, "hero.aseprite");
    Animation hero{sheet, "walk", 10};
    const auto kindsOnNextTick = [&] {
        std::vector<AnimationEvent::Kind> kinds;
        for (const AnimationEvent& event : hero.tick()) kinds.push_back(event.kind);
        return kinds;
    };
    using enum AnimationEvent::Kind;
    CHECK(hero.frame() == 0 && hero.tag() == "walk" && hero.sheet().atlas() == sheet.atlas() && hero.speed() == 1);
    CHECK(kindsOnNextTick() == std::vector{Frame, Frame, Note} && hero.frame() == 1 && hero.reached("step"));
    hero.play("walk");
    CHECK(kindsOnNextTick().empty() && hero.frame() == 1 && !hero.reached("step"));
    CHECK(kindsOnNextTick() == std::vector{Looped, Frame} && hero.frame() == 0);

    hero.play("hit");
    Sprite sprite{.position = {10, 20}, .flipX = true};
    hero.apply(sprite);
    CHECK(static_cast<IntRect>(sprite.source) == sheet.frames()[2].source &&
          hero.slice("hand", sprite) == Rect{11, 21, 3, 2});
    hero.speed(3);
    CHECK(kindsOnNextTick().back() == Finished && hero.finished() && hero.frame() == 1);
    hero.play("hit", {.direction = PlayDirection::Forward, .repeat = 0, .restart = true});
    CHECK(!hero.finished() && hero.frame() == 1);
    CHECK_THROWS(std::invalid_argument, hero.play("fly"));

    // All the frames, at 60 ticks a second.
    Animation all{sheet};
    for (int tick = 0; tick < 20; ++tick) all.tick();
    CHECK(all.frame() == 2);
}

CASE(animatedPalettes) {
    Stage stage;
    const std::array swatches{red, green, blue};
    const auto shows = [](const AnimatedPalette& palette, std::array<Rgba8, 3> expected) {
        return std::ranges::equal(palette.colors(), expected);
    };
    AnimatedPalette water{stage.renderer, swatches, {{.first = 0, .count = 3, .ticksPerStep = 1}}};
    water.tick();
    CHECK(shows(water, {blue, red, green}));
    CHECK(pictureOfSprite(stage, {.atlas = stage.renderer.loadAtlas("tiles.png").atlasId, .palette = water.id()})
              .at(0, 0) == blue);
    water.setCycles({});
    water.setColors(std::array{yellow});
    CHECK(shows(water, {yellow, green, blue}));

    AnimatedPalette fade{stage.renderer, swatches};
    fade.fadeTo({0, 0, 0}, 5);
    fade.tick();
    CHECK(fade.fading() && isAbout(fade.colors()[0], {204, 0, 0}));
    fade.fadeTo(std::array{cyan, cyan, cyan}, 0);
    CHECK(!fade.fading() && shows(fade, {cyan, cyan, cyan}));
    fade.fadeBack(1);
    fade.tick();
    CHECK(shows(fade, swatches));
}

CASE(hotReloading) {
    Stage stage;
    savePng("live.png", Image{{2, 2}, red});
    savePng("next.png", Image{{2, 2}, blue});
    SpriteSheet sheet = loadSpriteSheet(stage.renderer, "live.png");
    const AtlasId atlas = stage.renderer.loadAtlas("live.png").atlasId;
    HotReload reload{stage.renderer};
    int calls = 0;
    const HotReload::Then count = [&] { ++calls; };
    const auto again = [] { return HotReload::Files{"live.png"}; };
    std::vector<Watch> watches{reload.watch(sheet, count), reload.watch(atlas, "live.png", count),
                               reload.watch({"live.png"}, again, count)};
    CHECK(reload.poll() == 0 && reload.check() == 0);
    replaceWithCopy("live.png", "next.png");
    CHECK(reload.check() == 3 && calls == 3 && sheet.version() == 1);
    CHECK(pictureOfFrame(stage, sheet, 0).at(0, 0) == blue &&
          pictureOfSprite(stage, {.atlas = atlas}).at(0, 0) == blue);

    watches = {reload.watch(sheet), reload.watch(atlas, "live.png"), reload.watch(again(), again)};
    replaceWithCopy("live.png", "tiles.png");
    CHECK(reload.check() == 3 && calls == 3);
    sheet.reload(stage.renderer);
    CHECK(sheet.version() == 3 && sheet.frameSize() == PixelSize{12, 4});

    fs::copy_file("field.tmj", "live.map");
    Map map = loadMap(stage.renderer, "live.map");
    watches = {reload.watch(map)};
    replaceWithCopy("live.map", "town.tmx");
    CHECK(reload.check() == 1 && map.bounds() == Rect{0, 0, 16, 12});
    watches = {reload.watch(map, count)};
    replaceWithCopy("live.map", "hero.aseprite");
    Warnings warnings;
    CHECK(reload.check() == 0 && warnings.count == 1 && calls == 3 && map.bounds().width == 16);
}

}  // namespace released
