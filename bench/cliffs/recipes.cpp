#include "recipes.h"

#include <weft/effects.h>
#include <weft/map.h>
#include <weft/sprite_batch.h>

#include <array>
#include <cmath>
#include <numbers>
#include <random>

#include "support/depth_scenes.h"

namespace weft::bench {
namespace {

constexpr PixelSize screen{480, 270};
constexpr int tileSide = 16;

struct Rig {
    explicit Rig(int composeScale = 1) : picture{{screen.width * composeScale, screen.height * composeScale}} {
        std::ranges::generate(colors, [&] { return rgb(random()); });
        palette = renderer.uploadPalette(colors);
    }

    int below(int bound) { return static_cast<int>(random() % bound); }
    void render() { renderer.renderInto(frame, picture); }

    /// Indices for a square sheet, with 0 where `isHole(x, y)`.
    std::vector<std::uint8_t> sheet(int side, const auto& isHole) {
        std::vector<std::uint8_t> indices(std::size_t(side) * side);
        for (int i = 0; i < side * side; ++i) indices[i] = isHole(i % side, i / side) ? 0 : 1 + below(255);
        return indices;
    }
    std::vector<std::uint8_t> discs(int sheetSide, int side) {
        return sheet(sheetSide, [=](int x, int y) {
            const int u = 2 * (x % side) + 1 - side, v = 2 * (y % side) + 1 - side;
            return u * u + v * v > side * side;
        });
    }
    Image colored(const std::vector<std::uint8_t>& indices, int side) const {
        Image image{{side, side}};
        std::ranges::transform(indices, image.pixels().begin(),
                               [&](int index) { return index == 0 ? colors::transparent : colors[index]; });
        return image;
    }
    /// Top lefts for things of `side` pixels.
    std::vector<IntPoint> places(int count, int side) {
        std::vector<IntPoint> all(count);
        for (IntPoint& at : all) at = {below(screen.width) - side / 2, below(screen.height) - side / 2};
        return all;
    }

    std::mt19937 random{1};
    GraphicsDevice device{BackendKind::Cpu, {.backend = {.threads = 1}, .presentation = {.size = screen}}};
    Renderer renderer{device, {screen.width, screen.height}};
    std::array<Rgba8, 256> colors;
    PaletteId palette;
    FrameDrawState frame;
    Image picture;
};

/// How far thing number `item` is from its place.
IntPoint swing(int item, int frame) {
    const int step = std::abs((frame + item) % 16 - 8) - 4;
    return {step, (item % 3 - 1) * step};
}

/// `stage` is a Rig with a `draw(frame)`.
Side sideFrom(const auto& stage) {
    return {
        "Weft", [=](int frame) { stage->draw(frame); }, [=] { return stage->picture; }, {}, stage->device.hardware()};
}

struct TilesRig : Rig {
    explicit TilesRig(TilesRecipe from) : recipe{std::move(from)} {
        const int side = recipe.sheetSide, half = side / tileSide * (side / tileSide) / 2;
        const auto indices = sheet(side, [&](int, int y) { return y >= side / 2 && below(100) < 30; });
        atlas = renderer.uploadAtlas(indices.data(), {side, side}, {{tileSide, tileSide}}, TransparentIndices::Zero)
                    .atlasId;
        for (int z = 0; z < 4; ++z) {
            cells[z].resize(std::size_t(recipe.cellsAcross) * recipe.cellsAcross);
            for (TileCell& cell : cells[z]) {
                if (z == 0 || below(2) == 0) cell = {atlas, below(half) + (z == 0 ? 0 : half), palette};
            }
            TileContent content{cells[z], recipe.cellsAcross, {tileSide, tileSide}, Wrap::Repeat, false};
            if (recipe.scrollsColumns) content.columnScroll = columnScroll;
            if (recipe.scrollsRows) content.rowScroll = columnScroll;
            frame.layers.push_back(
                {.key = {"tiles", z}, .z = z, .alpha = recipe.alpha, .blend = recipe.blend, .content = content});
        }
        frame.postEffects = recipe.effects;
        if (recipe.regionCorners > 0) frame.regions = {{.shape = star(), .effects = {effects::colorFill()}}};
    }

    ShapePoints star() const {
        ShapePoints shape;
        for (int i = 0; i < recipe.regionCorners; ++i) {
            const double angle = 2 * std::numbers::pi * i / recipe.regionCorners;
            shape.points.push_back(Point{std::cos(angle), std::sin(angle)} * (115 + 15 * std::cos(4 * angle)));
        }
        return shape;
    }

    void changeArt(int number) {
        if (recipe.cyclesPalette) {
            std::rotate(&colors[8], &colors[9], &colors[16]);
            renderer.updatePalette(palette, std::span{colors}.subspan(8, 8), 8);
        }
        if (recipe.editsSheet) {
            std::array<std::uint8_t, 64> patch{};
            patch.fill(1 + number % 255);
            renderer.updateAtlas(atlas, {number % 32 * tileSide + 4, 4, 8, 8}, patch.data());
        }
        if (recipe.makesPalette) renderer.release(renderer.uploadPalette(colors));
    }

    void draw(int number) {
        changeArt(number);
        const Point middle{screen.width / 2, screen.height / 2};
        for (int x = 0; (recipe.scrollsColumns || recipe.scrollsRows) && x < screen.width; ++x)
            columnScroll[x] = 6 * std::sin(0.05F * static_cast<float>(x + number));
        for (DrawLayer& layer : frame.layers) {
            layer.scroll = Point{layer.z + 1, layer.z % 2 + 1} * number;
            if (recipe.zooms) layer.transform = Transform::scale(1.5 + 0.4 * std::sin(0.05 * number)).about(middle);
            if (recipe.rotates) layer.transform = Transform::rotation(10 + 0.7 * number).about(middle);
        }
        for (Region& region : frame.regions) region.shape.transform = Transform::translation(middle + swing(0, number));
        render();
    }

    TilesRecipe recipe;
    AtlasId atlas;
    std::array<std::vector<TileCell>, 4> cells;
    std::array<float, screen.width> columnScroll{};
};

struct SpritesRig : Rig {
    explicit SpritesRig(SpritesRecipe from) : Rig{from.composeScale}, recipe{std::move(from)} {
        const int side = recipe.atlasSide;
        const AtlasGrid grid{{recipe.side, recipe.side}};
        const auto indices = discs(side, recipe.side);
        for (std::size_t i = 0; recipe.soft && i < colors.size(); i += 4) colors[i].a = 128;
        renderer.updatePalette(palette, colors);
        atlas = recipe.trueColor ? renderer.uploadAtlas(colored(indices, side).view(), grid)
                                 : renderer.uploadAtlas(indices.data(), {side, side}, grid, TransparentIndices::Zero);
        for (int i = 0; i < atlas.slotCount(); ++i) slots.emplace_back(atlas[i]);
        starts = places(recipe.count, recipe.side);
        sprites.assign(recipe.count, {.atlas = atlas.atlasId, .palette = recipe.trueColor ? PaletteId{} : palette});
        for (int i = 0; !recipe.effects.empty() && i < recipe.count; ++i) sprites[i].effects = recipe.effects;
        frame.layers.push_back({.key = "sprites", .content = SpriteContent{sprites}});
        frame.postEffects = recipe.frameEffects;
        if (!recipe.frameEffects.empty()) frame.background = colors::transparent;
    }

    void vary(Effect& effect, int sprite, int number) const {
        const Rgba8 color = rgb(static_cast<std::uint32_t>(sprite * 16001 + number * 1031));
        effect.fill = {color.r, color.g, color.b, effect.fill.a};
        if (recipe.fades) effect.fill.a = static_cast<std::uint8_t>(254 - (sprite * 7 + number * 16) % 254);
        const auto share = static_cast<float>((sprite * 37 + number * 5) % 401) / 400;
        effect.radius = recipe.effects[0].radius + recipe.radiusRange * share;
    }

    void editAtlas(int number) {
        const IntRect area = slots[number % slots.size()];
        const IntPoint at{area.x + area.width / 2 - 2, area.y + area.height / 2 - 2};
        const std::vector<std::uint8_t> patch(16, 1 + number % 255);
        recipe.trueColor ? renderer.updateAtlas(atlas.atlasId, at, colored(patch, 4).view())
                         : renderer.updateAtlas(atlas.atlasId, {at.x, at.y, 4, 4}, patch.data());
    }

    void draw(int number) {
        if (recipe.editsAtlas) editAtlas(number);
        const std::size_t first = recipe.animates ? std::size_t(number) * recipe.count : 0;
        for (int i = 0; i < recipe.count; ++i) {
            sprites[i].position = starts[i] + swing(i, number);
            sprites[i].source = slots[(first + i) % slots.size()];
            if (recipe.turns) sprites[i].transform = Transform::rotation(7 * i + number);
            if (recipe.sorts) sprites[i].z = static_cast<float>(sprites[i].position.y);
            if (recipe.mixesBlends && i % 3 == 0) sprites[i].blend = BlendMode::Add;
            if (!recipe.effects.empty()) vary(sprites[i].effects[0], i, recipe.steady ? 0 : number);
        }
        render();
    }

    SpritesRecipe recipe;
    AtlasManifest atlas;
    std::vector<AtlasRect> slots;
    std::vector<IntPoint> starts;
    std::vector<Sprite> sprites;
};

struct BatchRig : Rig {
    explicit BatchRig(const BatchRecipe& from) : recipe{from}, starts{places(from.count, 32)} {
        if (recipe.item != BatchItem::Text) return;
        const std::filesystem::path file = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf";
        if (!std::filesystem::exists(file)) throw Unavailable{"needs " + file.string()};
        font.emplace(device, file);
    }

    void drawItem(int i, int number) {
        // A sprite costs the same at any fraction, but a shape that is seen again may be cheaper.
        const Point part = recipe.item == BatchItem::Sprite
                               ? Point{0.3, 0.6}
                               : Point{(i + number) % 97 / 97.0, (i * 11 + number) % 89 / 89.0};
        const Point at = Point{starts[i] + swing(i, number)} + (recipe.fractional ? part : Point{});
        const Rgba8 color = colors[i % colors.size()];
        switch (recipe.item) {
        case BatchItem::Sprite:
            return batch.draw(texture, {.position = at,
                                        .source = IntRect{i % 4 * 16, i / 4 % 4 * 16, 16, 16},
                                        .rotation = recipe.rotates ? 0.02F * static_cast<float>(7 * i + number) : 0});
        case BatchItem::Text: {
            constexpr const char* texts[]{"Critical 128", "Miss", "+45 gold", "Level up!", "Poisoned", "Combo x7"};
            const float scale =
                0.75F + (static_cast<float>(i % recipe.scales) + 0.5F) / static_cast<float>(recipe.scales);
            return batch.drawText(*font, texts[i % 7 % 6], {.position = at, .color = color, .scale = scale});
        }
        case BatchItem::Rectangle: {
            const auto side = [&](int phase) { return recipe.resizes ? 1.0 + (phase + number) % 63 : 32.0; };
            return batch.drawRectangle({at.x, at.y, side(i), side(i / 63 * 4 + i * 5 + number / 63)}, {.color = color});
        }
        case BatchItem::CircleOutline:
            return batch.drawCircle(at + Point{16, 16}, 16, {.color = color, .strokeWidth = 1});
        case BatchItem::Line:
            return batch.drawLine({0, at.y}, {screen.width - 1, starts[(i + 1) % recipe.count].y}, {.color = color});
        }
    }

    void draw(int number) {
        device.clear(colors::black);
        batch.begin({recipe.sort, recipe.blend, recipe.filters ? SamplerState::LinearClamp : SamplerState::PointClamp,
                     recipe.camera, recipe.effects});
        for (int i = 0; i < recipe.count; ++i) drawItem(i, number);
        batch.end();
        device.finish();
    }

    BatchRecipe recipe;
    std::vector<IntPoint> starts;
    Texture2D texture{device, colored(discs(64, 16), 64).view()};
    std::optional<Font> font;
    SpriteBatch batch{device};
};

struct MapRig : Rig {
    static constexpr int cellsAcross = 1000;

    explicit MapRig(const MapRecipe& from) : recipe{from}, map{renderer, data()} {}

    MapData data() {
        const PixelSize cell{tileSide, recipe.isometric ? tileSide / 2 : tileSide};
        const auto indices = sheet(128, [&](int x, int y) {
            const int u = std::abs(2 * (x % cell.width) + 1 - cell.width);
            const int v = std::abs(2 * (y % cell.height) + 1 - cell.height);
            return recipe.isometric && u + 2 * v > tileSide;
        });
        MapData made{.grid = {recipe.isometric ? MapOrientation::Isometric : MapOrientation::Orthogonal,
                              {cellsAcross, cellsAcross},
                              cell},
                     .tilesets = {{.name = "ground", .image = 0, .tileSize = cell}},
                     .images = {{.pixels = colored(indices, 128)}}};
        const Rect world = made.grid.worldBox({0, 0, cellsAcross, cellsAcross});
        made.bounds = {0, 0, static_cast<int>(world.width), static_cast<int>(world.height)};
        MapLayer& layer = made.layers.emplace_back(MapLayer{.name = "ground", .grid = made.grid});
        std::vector<MapCell> row(cellsAcross);
        for (int y = 0; y < cellsAcross; ++y) {
            for (MapCell& each : row) each = {static_cast<std::uint32_t>(1 + below(64))};
            layer.cells.setRow({0, y}, row);
        }
        if (recipe.oversizeTile) {
            made.images.push_back({.pixels = colored(discs(48, 48), 48)});
            made.tilesets.push_back({.name = "tree", .firstId = 1000, .image = 1, .tileSize = {48, 48}});
            layer.cells.set({cellsAcross / 2, cellsAcross / 2}, {1000});
        }
        return made;
    }

    void draw(int number) {
        const Rect world = map.bounds();
        for (int i = 0; i < recipe.cameras; ++i) {
            Camera camera{{.viewport = {screen.width, screen.height}}};
            camera.zoom(recipe.zoom);
            const Point pan = Point{2, 1} * (std::abs(number % 256 - 128) / std::max(recipe.zoom, 0.25));
            camera.centerOn(Point{world.width, world.height} / (2 + 2 * i) + pan);
            frame.clear();
            map.addLayers(frame, camera);
            render();
        }
    }

    MapRecipe recipe;
    Map map;
};

struct FogRig : Rig {
    explicit FogRig(const FogRecipe& recipe)
        : land{{.size = screen, .sprites = 200, .volumes = recipe.volumes, .lights = 4}} {
        frame.layers = {{.key = "scene", .content = DepthContent{&land.scene}}};
    }

    void draw(int number) {
        land.moveTo(number);
        render();
    }

    test::RandomDepthScene land;
};

}  // namespace

Side sideOf(const TilesRecipe& recipe) { return sideFrom(std::make_shared<TilesRig>(recipe)); }
Side sideOf(const SpritesRecipe& recipe) { return sideFrom(std::make_shared<SpritesRig>(recipe)); }
Side sideOf(const MapRecipe& recipe) { return sideFrom(std::make_shared<MapRig>(recipe)); }
Side sideOf(const FogRecipe& recipe) { return sideFrom(std::make_shared<FogRig>(recipe)); }

Side sideOf(const BatchRecipe& recipe) {
    const auto stage = std::make_shared<BatchRig>(recipe);
    Side side = sideFrom(stage);
    side.picture = [stage] { return stage->device.getBackBufferData(); };
    return side;
}

}  // namespace weft::bench
