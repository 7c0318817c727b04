// Cameras, and maps as data and as pictures.
#include "../check.h"

namespace released {

static Image pictureOfMap(Stage& stage, const Map& map, const MapDrawOptions& options = {}) {
    stage.frame.clear();
    map.addLayers(stage.frame, Camera{{.viewport = {16, 12}}}, options);
    return stage.picture();
}

CASE(cameras) {
    Camera camera{{.viewport = {16, 12}}};
    CHECK(camera.position() == Point{} && camera.center() == Point{8, 6} && camera.zoom() == 1 && !camera.teleported());
    camera.moveTo({10, 20});
    camera.move({2, 0});
    CHECK(camera.view() == Rect{12, 20, 16, 12} && camera.scroll() == Point{12, 20} &&
          camera.scroll({0.5, 0}) == Point{6, 0});
    CHECK(camera.scroll({0.5, 0.5}, camera.center()) == camera.scroll());
    CHECK(camera.place({.key = "sky", .scroll = {1, 1}}, {0.5, 0}).scroll == Point{7, 1});
    CHECK(camera.transform({0.5, 0}).apply({6, 0}) == Point{});

    camera.centerOn({40, 30});
    camera.zoom(2);
    CHECK(camera.view() == Rect{36, 27, 8, 6} && camera.toWorld({2, 2}) == Point{37, 28});
    CHECK(camera.toViewport({37, 28}) == Point{2, 2} && camera.transform().apply({37, 28}) == Point{2, 2});
    Stage stage;
    stage.showBlock({37, 28, 1, 1});
    CHECK(areaOfColor(stage.picture(camera.place(stage.frame.layers[0])), white) == IntRect{2, 2, 2, 2});
    camera.zoomAt(1, {2, 2});
    CHECK(camera.toWorld({2, 2}) == Point{37, 28});
    CHECK_THROWS(std::invalid_argument, camera.zoom(0));

    camera.bounds(Rect{0, 0, 100, 100});
    camera.cutTo({-50, 500});
    CHECK(camera.teleported() && camera.place({}).teleported && camera.position() == Point{0, 88});
}

CASE(camerasThatFollowAndShake) {
    Camera camera{{.viewport = {16, 12}, .deadZone = {4, 4}}};
    camera.follow({9, 16});
    CHECK(camera.center() == Point{8, 14});
    camera.options({.viewport = {16, 12}, .followRate = 0.5, .snapped = true});
    camera.follow({40, 14});
    CHECK(camera.options().followRate == 0.5 && isAbout(camera.center().x, 24, 1));
    camera.moveTo({0.25, 0});
    CHECK(camera.scroll() == Point{});

    camera.shake(4, 8);
    double furthest = 0;
    for (int tick = 0; tick < 8; ++tick) {
        camera.update();
        furthest = std::max({furthest, std::abs(camera.view().x), std::abs(camera.view().y)});
    }
    CHECK(furthest > 0.25 && furthest <= 4.25 && camera.scroll() == Point{});
}

CASE(cellsAndGrids) {
    constexpr MapCell turned{5 | MapCell::flipXBit | MapCell::diagonalBit};
    static_assert(turned.id() == 5 && turned.flipX() && !turned.flipY() && turned.diagonal() && !turned.turn120());
    static_assert(turned.bits == 0xa0000005 && MapCell::flipYBit == 1U << 30 && MapCell::turn120Bit == 1U << 28 &&
                  !MapCell{});

    CellGrid cells;
    cells.set({-1, 0}, turned);
    cells.setRow({0, 1}, std::array{MapCell{1}, MapCell{2}});
    std::uint32_t sum = 0;
    cells.forEach({-1, 0, 2, 2}, [&](IntPoint, MapCell cell) { sum += cell.id(); });
    CHECK(cells.at({-1, 0}) == turned && !cells.at({9, 9}) && sum == 6);
    CHECK(CellGrid::chunkSide == 16 && cells.chunkCount() == 2 && cells.bounds() == IntRect{-16, 0, 32, 16});

    const MapGrid square{.size = {4, 4}, .tileSize = {8, 4}};
    CHECK(square.cellBox({1, 2}) == Rect{8, 8, 8, 4} && square.worldBox({1, 1, 2, 2}) == Rect{8, 4, 16, 8});
    CHECK(square.cellAt({-1, 9}) == IntPoint{-1, 2} && square.cellsIn({7, 0, 2, 4}) == IntRect{0, 0, 2, 1});
    const MapGrid diamonds{MapOrientation::Isometric, {4, 4}, {8, 4}};
    CHECK(diamonds.cellBox({1, 0}) == Rect{16, 2, 8, 4} && diamonds.cellAt({20, 4}) == IntPoint{1, 0});
    CHECK(diamonds.objectToWorld({4, 0}) == Point{20, 2});
    CHECK(MapGrid{MapOrientation::Staggered, {4, 4}, {8, 4}}.cellBox({0, 1}) == Rect{4, 2, 8, 4});
    CHECK(MapGrid{.orientation = MapOrientation::Hexagonal, .tileSize = {8, 8}, .hexSide = 4}.cellBox({0, 1}) ==
          Rect{4, 6, 8, 8});
}

CASE(tiledMapsAsData) {
    const MapData data = readMap("town.tmx");
    CHECK(data.format == MapFormat::Tiled && data.type == "Village" && !data.infinite &&
          data.background == rgb(0x102030));
    CHECK(data.bounds == IntRect{0, 0, 16, 12} && data.grid.size == PixelSize{4, 3} && data.files.at(0) == "town.tmx");
    CHECK(data.layers.size() == 4 && data.layers[2].kind == MapLayerKind::Group && data.layers[3].parent == 2);
    CHECK(data.findLayer("Town/Roofs") == &data.layers[3] && data.findLayer("Sky") == nullptr);

    const Properties& properties = data.properties;
    CHECK(properties.flag("dark") && properties.integer("lives") == 3 && properties.number("gravity") == 0.25);
    CHECK(properties.text("title") == "Town" && properties.color("sky") == Rgba8{0x40, 0x20, 0x10, 0x80});
    CHECK(properties.members("boss").integer("health") == 9 && properties.find("boss")->type == "Monster");
    CHECK(!properties.flag("x") && properties.integer("x") == 0 && properties.number("x") == 0 &&
          properties.text("x").empty());
    CHECK(properties.color("x") == nothing && properties.point("x") == IntPoint{} &&
          properties.members("x").items.empty());
    CHECK(properties.flag("x", true) && properties.integer("x", 1) == 1 && properties.number("x", 2) == 2);
    CHECK(properties.text("x", "y") == "y" && properties.color("x", red) == red &&
          properties.point("x", {1, 2}).y == 2);
    CHECK_THROWS(std::invalid_argument, properties.flag("title"));

    const MapObject& door = *data.findObject("door");
    CHECK(door.id == 1 && door.box() == Rect{8, 4, 4, 2} && door.properties.flag("locked") &&
          data.findObject("Door") == &door);
    CHECK(data.findObject("chest")->shape == MapShape::Tile && data.findObject("chest")->box() == Rect{4, 8, 4, 4});
    CHECK(data.findObject("path")->shape == MapShape::Polyline && data.findObject("path")->points.at(1) == Point{3, 4});

    const MapCell bush = data.layers[0].cells.at({2, 0});
    CHECK(bush.flipX() && data.tileOf(bush)->type == "Bush" && data.tileOf(bush)->properties.flag("solid"));
    const MapTileset& tileset = *data.tilesetOf(bush);
    CHECK(tileset.name == "tiles" && tileset.find(2)->animation.at(1).milliseconds == 100 &&
          tileset.find(0) == nullptr);
    CHECK(data.images.at(tileset.image).path == "tiles.png" && data.tilesetOf({}) == nullptr);

    CHECK(readMapFromMemory(bytesInFile("field.tmj"), "field.tmj").layers.at(0).cells.at({0, 0}).id() == 2);
    CHECK_THROWS(FileError, readMap("absent.tmx"));
}

CASE(tiledMapsAsPictures) {
    Stage stage;
    Map map = loadMap(stage.renderer, "town.tmx");
    map.addLayers(stage.frame, Camera{{.viewport = {16, 12}}});
    const Image picture = stage.picture();
    CHECK(picture.at(0, 0) == red && picture.at(4, 0) == white && picture.at(11, 0) == white &&
          picture.at(4, 8) == white);
    CHECK(picture.at(13, 0) == green && picture.at(0, 8) == blue && picture.at(12, 8) == rgb(0x102030));
    CHECK(map.bounds() == Rect{0, 0, 16, 12} && &map.layer("Ground") == map.data().findLayer("Ground"));
    CHECK_THROWS(std::invalid_argument, map.layer("Sky"));

    CHECK(map.zOf("Ground") == -64 && map.zOf("Things") == -48 && map.zAbove("Ground") == -56);
    CHECK(std::ranges::count(stage.frame.layers, map.zOf("Ground"), &DrawLayer::z) == 1);
    CHECK(pictureOfMap(stage, map, {.tick = 9}).at(0, 8) == red);
    CHECK(pictureOfMap(stage, map, {.tick = 9, .ticksPerSecond = 120}).at(0, 8) == blue);
    CHECK(pictureOfMap(stage, map, {.z = 100, .background = false}).at(12, 8) == black);
    CHECK(std::ranges::count(stage.frame.layers, 100 + map.zOf("Ground"), &DrawLayer::z) == 1);

    // The chest stands at y 12.
    Sprite hero{.position = {4, 8}, .atlas = stage.renderer.uploadAtlas(Image{{1, 1}, yellow}).atlasId};
    CHECK(pictureOfMap(stage, map, {.sprites = {&hero, 1}}).at(4, 8) == yellow);
    CHECK(pictureOfMap(stage, map, {.sprites = {&hero, 1}, .among = "Things"}).at(4, 8) == white);
    hero.z = 5;
    CHECK(pictureOfMap(stage, map, {.sprites = {&hero, 1}, .among = "Things"}).at(4, 8) == yellow);
    const Sprite chest = map.sprite(*map.data().findObject("chest"));
    CHECK(areaOfColor(stage.picture({.key = "chest", .content = SpriteContent{{chest}}}), green) ==
          IntRect{4, 8, 4, 4});

    map.setCell("Ground", {0, 0}, {});
    map.setVisible("Town", false);
    CHECK(pictureOfMap(stage, map).at(0, 0) == rgb(0x102030) && pictureOfMap(stage, map).at(13, 0) == red);
}

CASE(cellsAndCollisionShapes) {
    Stage stage;
    const Map map = loadMap(stage.renderer, "town.tmx");
    const std::vector<PlacedCell> cells = map.cellsIn("Ground", {9, 5, 6, 6});
    CHECK(cells.size() == 3 && cells.at(2).at == IntPoint{2, 2} && cells[2].box == Rect{8, 8, 4, 4} &&
          cells[2].cell.id() == 1);

    // The flipped bush: its shape is (0, 2) to (1, 4) in the tile.
    const std::vector<MapObject> shapes = map.collisionIn("Ground", {9, 1, 2, 2});
    CHECK(shapes.size() == 1 && shapes.at(0).position == Point{} && shapes[0].points.size() == 4);
    for (const Point corner : {Point{11, 2}, Point{12, 2}, Point{12, 4}, Point{11, 4}}) {
        CHECK(std::ranges::count(shapes[0].points, corner) == 1);
    }
}

CASE(ldtkLevels) {
    CHECK(readMap("world.ldtk").level == 0 && readMap("world.ldtk", {"cave"}).level == 1);
    Stage stage;
    const Map map = loadMap(stage.renderer, "world.ldtk", {.level = "Cave"});
    const MapData& data = map.data();
    CHECK(data.format == MapFormat::Ldtk && data.levels.at(1).area == IntRect{4, 0, 8, 4});
    CHECK(data.levels[1].neighbours == std::vector<std::string>{"gate"});
    CHECK(map.layer("Walls").valueAt({1, 0}) == 1 && map.layer("Walls").valueAt({2, 0}) == 0);
    CHECK(map.layer("Walls").valueKinds.at(0).name == "rock");
    const MapTile& moss = *data.tileOf(map.layer("Floor").cells.at({0, 0}));
    CHECK(moss.tags.at(0) == "Soft" && moss.properties.text("data") == "moss");

    const MapObject& hero = *data.findObject("Hero");
    CHECK(hero.iid == "hero" && hero.box() == Rect{4, 0, 4, 4} && hero.tags.at(0) == "actor");
    CHECK(hero.properties.point("home") == IntPoint{1, 0} && hero.properties.text("title", "none") == "none");
    CHECK(std::get<std::int64_t>(hero.properties.members("loot").items.at(1).value) == 7);

    const Image picture = pictureOfMap(stage, map);
    CHECK(areaOfColor(picture, green) == IntRect{0, 0, 4, 4} && picture.at(5, 1) == rgb(0x445566));
    CHECK(areaOfColor(stage.picture({.key = "hero", .content = SpriteContent{{map.sprite(hero)}}}), blue) ==
          IntRect{4, 0, 4, 4});
}

CASE(mapsFromMemoryAndFromCode) {
    Stage stage;
    const std::vector<std::uint8_t> bytes = bytesInFile("field.tmj");
    const auto archive = [](const fs::path& path) {
        const fs::path onDisk = path.filename();
        return path.parent_path() == "pack" && fs::exists(onDisk) ? std::optional{bytesInFile(onDisk)} : std::nullopt;
    };
    Map map = loadMapFromMemory(stage.renderer, bytes, "field.tmj");
    const Image expected = pictureOfMap(stage, map);
    CHECK(areaOfColor(expected, red) == IntRect{4, 0, 4, 4});
    map = loadMapFromMemory(stage.renderer, bytes, "pack/field.tmj", {.files = archive});
    CHECK(pictureOfMap(stage, map) == expected);
    map = Map{stage.renderer, readMapFromMemory(bytes, "pack/field.tmj", {.files = archive}), archive};
    CHECK(pictureOfMap(stage, map) == expected);

    const MapGrid grid{.size = {4, 4}, .tileSize = {2, 2}};
    MapData data{.grid = grid,
                 .layers = {{.name = "Ground", .grid = grid}},
                 .tilesets = {{.image = 0, .tileSize = {2, 2}}},
                 .images = {{.pixels = Image{{2, 2}, cyan}}}};
    data.layers[0].cells.set({1, 2}, {1});
    CHECK(areaOfColor(pictureOfMap(stage, {stage.renderer, std::move(data)}), cyan) == IntRect{2, 4, 2, 2});
}

}  // namespace released
