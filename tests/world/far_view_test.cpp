// Layers that are sprites from close by and grids from far off.
#include "map_kit.h"
#include "support/heap.h"

namespace weft::test {
namespace {

class FarViews : public MapTest {
protected:
    static constexpr int cellsAcross = 132;

    /// Tiles 1 to 4 are `small`, and the first of them animates. Tiles 5 to 8 are `large`, and one cell in `rarity`.
    Map speckled(MapGrid grid, PixelSize small, PixelSize large, unsigned rarity) {
        grid.size = {cellsAcross, cellsAcross};
        std::mt19937 random{3};
        MapData data{.grid = grid};
        for (const PixelSize tile : {small, large}) {
            Image sheet{{4 * tile.width, tile.height}};
            for (Rgba8& pixel : sheet.pixels()) pixel = random() % 3 == 0 ? colors::transparent : rgb(random());
            const auto number = static_cast<int>(data.images.size());
            data.images.push_back({.pixels = sheet});
            data.tilesets.push_back({.firstId = 1U + 4 * number, .image = number, .tileSize = tile});
        }
        data.tilesets[0].tiles = {{.id = 0, .animation = {{1, 100}, {2, 100}}}};
        MapLayer& layer = data.layers.emplace_back(MapLayer{.name = "ground", .grid = grid});
        const std::uint32_t flips =
            MapCell::flipXBit | MapCell::flipYBit |
            (small.width == small.height && grid.orientation == MapOrientation::Orthogonal && rarity > 9
                 ? MapCell::diagonalBit
                 : 0);
        for (int i = 0; i < cellsAcross * cellsAcross; ++i) {
            const auto id = static_cast<std::uint32_t>(random() % 5 + (random() % rarity == 0 ? 4 : 0));
            layer.cells.set({i % cellsAcross, i / cellsAcross}, {id | (static_cast<std::uint32_t>(random()) & flips)});
        }
        return {renderer, std::move(data)};
    }

    /// Checks the map at half size against every other pixel of it at full size. Returns how many sprites it took.
    std::size_t spritesAtHalfSize(const Map& map) {
        const Rect world = map.layer("ground").grid.worldBox({0, 0, cellsAcross, cellsAcross}).grown(10);
        const IntRect view{static_cast<int>(world.x), static_cast<int>(world.y), static_cast<int>(world.width) / 2,
                           static_cast<int>(world.height) / 2};
        const MapDrawOptions how{.tick = 7, .ticksPerSecond = 60};
        const Image full = draw(map, cameraOn({view.x, view.y, 2 * view.width, 2 * view.height}), how);
        Image expected{view.size()};
        for (int y = 0; y < view.height; ++y) {
            for (int x = 0; x < view.width; ++x) expected.at(x, y) = full.at(2 * x + 1, 2 * y + 1);
        }
        Camera camera = cameraOn(view);
        camera.zoom(0.5);
        camera.moveTo(view.position());
        FrameDrawState frame{.background = colors::transparent};
        map.addLayers(frame, camera, how);
        EXPECT_TRUE(samePicture(capture(frame), expected));
        std::size_t sprites = 0;
        for (const DrawLayer& layer : frame.layers) {
            if (const auto* content = std::get_if<SpriteContent>(&layer.content)) sprites += content->sprites.size();
        }
        return sprites;
    }
};
WEFT_ON_EACH_BACKEND(FarViews);

TEST_P(FarViews, OnlyOversizeTilesAndThoseOverThemAreSprites) {
    for (const bool backwards : {false, true}) {
        Map map =
            speckled({.tileSize = {2, 2}, .drawsLeftward = backwards, .drawsUpward = backwards}, {2, 2}, {5, 7}, 400);
        EXPECT_LT(spritesAtHalfSize(map), 800);
        for (int i = 0; i < 40; ++i) map.setCell("ground", {3 * i, 50 + i}, {i % 4U});
        EXPECT_LT(spritesAtHalfSize(map), 800);
        map.setCell("ground", {60, 60}, {6});
        EXPECT_LT(spritesAtHalfSize(map), 800);
    }
}

const MapGrid grids[]{{.orientation = MapOrientation::Isometric, .tileSize = {4, 2}},
                      {.orientation = MapOrientation::Staggered, .tileSize = {4, 2}, .staggersColumns = true},
                      {.orientation = MapOrientation::Hexagonal, .tileSize = {4, 4}, .hexSide = 2},
                      {.tileSize = {4, 2}}};

TEST_P(FarViews, TilesThatOverlapRowByRowNeedNoSprites) {
    for (const MapGrid& grid : grids) {
        SCOPED_TRACE(&grid - grids);
        Map map = speckled(grid, grid.tileSize, {4, 6}, 5);
        EXPECT_EQ(spritesAtHalfSize(map), 0);
        for (int i = 0; i < 40; ++i) map.setCell("ground", {3 * i, 50 + i}, {i % 9U});
        EXPECT_EQ(spritesAtHalfSize(map), 0);
    }
}

TEST_P(FarViews, OnlyWideTilesAndThePiecesOverThemAreSpritesOnAnyGrid) {
    for (const MapGrid& grid : grids) {
        SCOPED_TRACE(&grid - grids);
        // The ordinary tiles overlap each other too.
        Map map = speckled(grid, {4, 4}, {11, 9}, 100);
        EXPECT_LT(spritesAtHalfSize(map), 3000);
        for (int i = 0; i < 40; ++i) map.setCell("ground", {3 * i, 50 + i}, {i % 6U});
        EXPECT_LT(spritesAtHalfSize(map), 3000);
    }
}

TEST_P(FarViews, AThousandCellsInViewAreEnough) {
    const Map map = speckled({.tileSize = {4, 2}}, {4, 2}, {4, 6}, 5);
    const auto isSprites = [&](PixelSize view) {
        Camera camera = cameraOn({0, 0, view.width, view.height});
        camera.zoom(0.5);
        camera.moveTo({0, 0});
        FrameDrawState frame;
        map.addLayers(frame, camera);
        return std::holds_alternative<SpriteContent>(frame.layers.at(0).content);
    };
    EXPECT_TRUE(isSprites({40, 20}));
    EXPECT_FALSE(isSprites({80, 40}));
}

TEST_P(FarViews, ALayerThatTheGameFindsByItsZStaysOneLayer) {
    const Map map = speckled({.orientation = MapOrientation::Isometric, .tileSize = {4, 2}}, {4, 2}, {4, 4}, 5);
    Camera camera = cameraOn({0, 0, 160, 90});
    camera.zoom(0.25);
    camera.moveTo({-50, -50});
    const int z = map.zOf("ground");
    FrameDrawState frame;
    map.addLayers(frame, camera);
    ASSERT_EQ(frame.layers.size(), 1U);
    EXPECT_EQ(frame.layers[0].z, z);
    EXPECT_TRUE(std::holds_alternative<SpriteContent>(frame.layers[0].content));
}

TEST_P(FarViews, AWarmPanKeepsItsGridsAndAllocatesNothing) {
    const Map map = speckled({.orientation = MapOrientation::Isometric, .tileSize = {4, 2}}, {4, 2}, {4, 4}, 5);
    Camera camera = cameraOn({0, 0, 160, 90});
    camera.zoom(0.25);
    camera.moveTo({-50, -50});
    FrameDrawState frame;
    const auto pan = [&] {
        for (int i = 0; i < 5; ++i) {
            camera.move({3, 1});
            frame.clear();
            map.addLayers(frame, camera);
        }
    };
    pan();
    const auto version = std::get<TileContent>(frame.layers[0].content).version;
    EXPECT_EQ(allocationsIn(pan), 0);
    EXPECT_EQ(std::get<TileContent>(frame.layers[0].content).version, version);
}

}  // namespace
}  // namespace weft::test
