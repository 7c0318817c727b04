#include "world/map_painter.h"

#include <weft/error.h>
#include <weft/limits.h>

#include "core/text.h"
#include "seam/tile_math.h"

namespace weft::detail {
namespace {

/// A layer of up to this many cells is handed over whole, so that a game can scroll or transform it further.
constexpr std::int64_t smallLayer = 512 * 512;
/// Tile cells in all the layers of one frame. Layers past that are drawn as sprites, which cost nothing where empty.
constexpr std::int64_t mostTileCells = std::int64_t{1} << 25;

/// The parts of one layer's range of z and keys.
enum Part : std::uint8_t { LooseTiles = 1, GameSprites, WholeCells, RingCells };

std::int64_t millisecondsAt(std::uint64_t tick, double ticksPerSecond) {
    if (!(ticksPerSecond > 0) || !std::isfinite(ticksPerSecond)) {
        fail<std::invalid_argument>("a map cannot animate at ", ticksPerSecond, " ticks a second");
    }
    return static_cast<std::int64_t>(std::min(static_cast<double>(tick) * 1000 / ticksPerSecond, 0x1p62));
}

/// A window round `needed` with room to move in. It keeps the size that it has if that will do.
IntRect ringRound(IntRect needed, PixelSize now) {
    constexpr int slack = 16;
    const auto side = [](int length, int has) {
        const int wanted = length + 2 * slack;
        return has >= length + slack && has <= 2 * std::int64_t{wanted} ? has : wanted;
    };
    const PixelSize size{side(needed.width, now.width), side(needed.height, now.height)};
    return IntRect::of(size).moved(needed.position() -
                                   IntPoint{size.width - needed.width, size.height - needed.height} / 2);
}

/// The row in which a cell is drawn, as y, and its place in that row, as x.
IntPoint drawingPlace(const MapGrid& grid, IntPoint cell) {
    if (grid.orientation == MapOrientation::Isometric) return {cell.x, cell.x + cell.y};
    if (grid.orientation == MapOrientation::Orthogonal || grid.orientation == MapOrientation::Oblique) {
        return {grid.drawsLeftward ? -cell.x : cell.x, grid.drawsUpward ? -cell.y : cell.y};
    }
    const bool lower = grid.staggersColumns && ((cell.x & 1) != 0) != grid.staggersEven;
    return {cell.x, 2 * cell.y + (lower ? 1 : 0)};
}

double sortOffset(const MapTile* tile) {
    const Property* offset = tile != nullptr ? tile->properties.find("sortOffset") : nullptr;
    if (offset == nullptr) return 0;
    if (const auto* whole = std::get_if<std::int64_t>(&offset->value)) return static_cast<double>(*whole);
    const auto* real = std::get_if<double>(&offset->value);
    return real != nullptr ? std::clamp<double>(*real, -limits::mapCoordinate, limits::mapCoordinate) : 0;
}

}  // namespace

/// One call of `paint`.
struct MapPainter::Scene {
    const Camera& camera;
    const MapDrawOptions& options;
    int among;
    std::int64_t milliseconds;
    bool newTick;
    Items<TileSubstitution> substitutions{};
    std::int64_t tileCells = 0;
    std::int64_t sprites = 0;
    /// In views.
    double overdraw = 0;
};

/// Fills one sprite layer. Each sprite carries the map layer's tint, so that a game's sprites among them do not.
class MapPainter::Sprites {
public:
    Sprites(MapPainter& painter, Scene& scene, ListPool<Sprite>& pool, const Rect& seen, bool sorts)
        : painter_{painter}, scene_{scene}, list_{pool.take()}, seen_{seen}, sorts_{sorts} {
        // Backward, so that each sprite is lent the memory that fitted it before.
        for (auto old = list_->rbegin(); old != list_->rend(); ++old) {
            if (old->transform) painter_.transforms_.keep(old->transform);
            if (!old->effects.empty()) painter_.effects_.keep(old->effects);
            if (!old->regions.empty()) painter_.regions_.keep(old->regions);
        }
        list_->clear();
    }

    /// What shows, in a layer at `offset`, with a pixel to spare for snapping.
    Rect seenFrom(Point offset) const { return seen_.grown(1).moved(-offset); }

    /// `place(piece, tileset)` says where. It stands at `foot`, or else at the bottom of its art.
    void add(const MapLayer& layer, Point offset, MapCell cell, float opacity, std::optional<double> foot,
             const auto& place) {
        const MapTileset* tileset = painter_.data_.tilesetOf(cell);
        if (tileset == nullptr) return;
        const Piece piece = painter_.art_.tileAt(*tileset, localId(*tileset, cell), scene_.milliseconds);
        if (!piece) return;
        const Placement placement = place(piece, *tileset);
        const Rect box = placement.box();
        const Rect inView = box.intersected(seenFrom(offset));
        if (inView.empty()) return;
        count(inView.width * inView.height / ((seen_.width + 2) * (seen_.height + 2)));

        Sprite& sprite = list_->emplace_back();
        if (placement.warp) painter_.transforms_.lend(sprite.transform);
        placement.dress(sprite, offset);
        sprite.tint = layer.tint;
        sprite.alpha = layer.opacity * opacity;
        sprite.blend = layer.blend;
        if (sorts_) sprite.z = depth(foot.value_or(box.bottom()) + offset.y + sortOffset(painter_.data_.tileOf(cell)));
    }

    void addGames() {
        for (const Sprite& given : scene_.options.sprites) {
            Sprite& sprite = list_->emplace_back();
            if (given.transform) painter_.transforms_.lend(sprite.transform);
            if (!given.effects.empty()) painter_.effects_.lend(sprite.effects);
            if (!given.regions.empty()) painter_.regions_.lend(sprite.regions);
            sprite = given;
            sprite.z = depth(given.position.y + given.z);
        }
    }

    /// Throws if `more` sprites would be too many.
    void expect(std::size_t more) const {
        if (scene_.sprites + static_cast<std::int64_t>(more) <= limits::mapSprites) return;
        fail<Error>(mapName(painter_.data_), ": more than the limit of ", limits::mapSprites,
                    " tiles and objects are in view");
    }

    SpriteContent finish() { return {Items<Sprite>{std::move(list_)}}; }

private:
    /// A z is a float, so it is measured from near the view, in steps that leave it exact.
    float depth(double y) const { return static_cast<float>(y - std::floor(seen_.y / 1024) * 1024); }

    void count(double views) {
        expect(1);
        ++scene_.sprites;
        scene_.overdraw += views;
        if (scene_.overdraw > limits::mapOverdraw) {
            fail<Error>(mapName(painter_.data_), ": its tiles and objects cover the view more than the limit of ",
                        limits::mapOverdraw, " times");
        }
    }

    MapPainter& painter_;
    Scene& scene_;
    ListPool<Sprite>::List list_;
    Rect seen_;
    bool sorts_;
};

TileCell& MapPainter::CellWindow::at(IntPoint cell) const {
    const IntPoint slot = ring ? IntPoint{seam::floorMod(cell.x, area.width), seam::floorMod(cell.y, area.height)}
                               : cell - area.position();
    return (*cells)[static_cast<std::size_t>(slot.y) * area.width + slot.x];
}

MapPainter::MapPainter(const Renderer& renderer, const MapData& data, const MapArt& art)
    : renderer_{renderer}, data_{data}, art_{art} {
    layers_.reserve(data.layers.size());
    for (const MapLayer& layer : data.layers) layers_.push_back({layer, {data, layer, art}});
}

void MapPainter::cellChanged(int index, IntPoint at) {
    Layer& layer = layers_[index];
    const MapCell cell = layer.data.cells.at(at);
    layer.survey.addCell(cell);
    if (layer.survey.regular() && layer.window.area.contains(at)) layer.window.at(at) = tileCell(cell, layer.data.grid);
}

void MapPainter::paint(std::vector<DrawLayer>& into, const Camera& camera, const MapDrawOptions& options, int among) {
    if (std::int64_t{options.z} + zOf(0) - zStep < INT32_MIN) {
        fail<std::invalid_argument>("a map's layers do not fit below z ", options.z);
    }
    Scene scene{camera, options, among, millisecondsAt(options.tick.value_or(renderer_.tick()), options.ticksPerSecond),
                tick_ != renderer_.tick()};
    tick_ = renderer_.tick();
    auto substitutions = substitutions_.take();
    substitutions->clear();
    art_.addSubstitutions(*substitutions, scene.milliseconds);
    scene.substitutions = Items<TileSubstitution>{std::move(substitutions)};

    for (int index = 0; index < std::ssize(layers_); ++index) {
        const MapLayer& layer = layers_[index].data;
        if ((layer.visible && layer.kind != MapLayerKind::Group) || index == among) paintLayer(index, scene, into);
    }
    if (among >= 0 || options.sprites.empty()) return;
    Sprites sprites{*this, scene, gameSprites_, camera.view(), true};
    sprites.addGames();
    into.push_back(camera.place(
        {.key = {Key{"weft map", options.z}, -1}, .z = options.z - zStep + GameSprites, .content = sprites.finish()}));
}

/// An empty layer whose pixels are the world's.
DrawLayer MapPainter::begin(int index, const Scene& scene) const {
    const MapLayer& layer = layers_[index].data;
    const bool parallax = scene.options.parallax;
    const Point origin = data_.parallaxOrigin;
    const double scale = parallax ? layer.parallaxScale : 1;
    Point scroll = scene.camera.scroll(parallax ? layer.parallax : Vec2{1, 1}, origin);
    if (scale != 1) scroll = origin + (scroll - origin) / scale;
    // Wild parallax takes a layer out of sight, not out of range.
    constexpr double farthest = 0x1p36;
    return {.key = {Key{"weft map", scene.options.z}, index},
            .z = scene.options.z + zOf(index),
            .scroll = {std::clamp(scroll.x, -farthest, farthest), std::clamp(scroll.y, -farthest, farthest)},
            .transform = Transform::scale(scene.camera.zoom() * scale),
            .teleported = scene.camera.teleported()};
}

/// What the frame can show of the layer. Interpolation puts that anywhere between this tick's view and the last one's.
Rect MapPainter::sweep(Layer& layer, const DrawLayer& drawn, const Scene& scene) const {
    const ViewportResolution own = scene.camera.options().viewport;
    const double zoom = drawn.transform.m[0];
    const Rect view{drawn.scroll.x, drawn.scroll.y, std::max(own.width, renderer_.viewport().width) / zoom,
                    std::max(own.height, renderer_.viewport().height) / zoom};
    if (scene.newTick) layer.earlierView = layer.view;
    layer.view = view;
    if (drawn.teleported) return view;
    return view.united(layer.earlierView).intersected(view.grown(std::max(view.width, view.height) / 2));
}

void MapPainter::paintLayer(int index, Scene& scene, std::vector<DrawLayer>& into) {
    Layer& layer = layers_[index];
    const bool sorts = index == scene.among;
    const bool visible = layer.data.visible;
    DrawLayer drawn = begin(index, scene);
    const Rect seen = sweep(layer, drawn, scene);

    // A picture or a grid takes the layer's z, and any sprites then lie just above it.
    DrawLayer flat = drawn;
    flat.alpha = layer.data.opacity;
    flat.blend = layer.data.blend;
    flat.tint = layer.data.tint;
    bool isFlat = layer.data.kind == MapLayerKind::Image;
    if (isFlat) showImage(layer.data, flat);
    if (layer.data.kind == MapLayerKind::Tiles && !sorts) isFlat = showCells(layer, seen, scene, flat);
    if (isFlat) {
        if (visible) into.push_back(std::move(flat));
        if (!sorts && layer.data.looseTiles.empty()) return;
        drawn.key = {drawn.key, int{LooseTiles}};
        drawn.z += LooseTiles;
    }

    Sprites sprites{*this, scene, layer.sprites, seen, sorts};
    if (visible && !isFlat) addCells(layer, sprites);
    if (visible) addItems(layer, sprites);
    if (sorts) sprites.addGames();
    // An effect draws the layer apart, where only the layer's own blend meets the scene.
    if (!sorts) drawn.blend = layer.data.blend;
    drawn.content = sprites.finish();
    into.push_back(std::move(drawn));
}

void MapPainter::showImage(const MapLayer& layer, DrawLayer& drawn) const {
    const Piece piece = art_.picture({layer.image});
    const Point scale = layer.imageScale;
    constexpr double smallest = 1.0 / limits::textureSize;
    if (!piece || !(std::min(scale.x, scale.y) >= smallest)) return;
    drawn.content = ImageContent{.atlas = piece.atlas,
                                 .wrapX = layer.repeatX ? Wrap::Repeat : Wrap::Blank,
                                 .wrapY = layer.repeatY ? Wrap::Repeat : Wrap::Blank};
    const Point offset = scale == Point{1, 1} ? wholeOffset(layer) : layer.offset;
    const auto inTexels = [&](Point length) {
        const auto along = [](double v) { return std::clamp<double>(v, -0x1p36, 0x1p36); };
        return Point{along(length.x / scale.x), along(length.y / scale.y)};
    };
    Transform placed = Transform::scale(scale.x, scale.y);
    if (const auto& clip = layer.clip) {
        // A layer's edge is fixed to its transform, so the camera goes there and the scroll stays still.
        const Point texels = inTexels({clip->width, clip->height});
        const auto side = [](double v) {
            return static_cast<int>(std::clamp<double>(std::ceil(v - 1e-6), 1, 1 << 24));
        };
        drawn.size = {side(texels.x), side(texels.y)};
        placed = placed.then(Transform::translation(clip->position() - drawn.scroll));
        drawn.scroll = clip->position();
    }
    drawn.scroll = inTexels(drawn.scroll - offset);
    drawn.transform = placed.then(drawn.transform);
}

bool MapPainter::showCells(Layer& layer, const Rect& seen, Scene& scene, DrawLayer& drawn) {
    const MapGrid& grid = layer.data.grid;
    const IntRect all = layer.data.cells.bounds();
    const Point offset = wholeOffset(layer.data);
    const IntRect needed = layer.survey.cellsShowingIn(seen.grown(1).moved(-offset));
    if (!layer.survey.regular() || needed.empty()) return false;

    CellWindow& window = layer.window;
    const bool ring = all.size().area() > std::max(smallLayer, needed.size().area());
    const bool stays = ring == window.ring && (ring ? window.area.contains(needed) : window.area == all);
    const IntRect area = stays ? window.area : ring ? ringRound(needed, window.area.size()) : all;
    const double longest = std::max(1.0 * area.width * grid.tileSize.width, 1.0 * area.height * grid.tileSize.height);
    if (scene.tileCells + area.size().area() > mostTileCells || longest > 1 << 24) return false;
    scene.tileCells += area.size().area();
    if (!stays) {
        window.area = {};
        window.cells.reset();
        window.cells = window.pool.take();
        window.cells->assign(area.size().area(), {});
        window.area = area;
        window.ring = ring;
        layer.data.cells.forEach(area, [&](IntPoint at, MapCell cell) { window.at(at) = tileCell(cell, grid); });
    }
    drawn.key = {drawn.key, int{ring ? RingCells : WholeCells}};
    drawn.scroll -= offset + layer.survey.shift() + grid.cellBox(ring ? IntPoint{} : area.position()).position();
    drawn.content = TileContent{.cells = Items<TileCell>{window.cells},
                                .columns = area.width,
                                .tileSize = grid.tileSize,
                                .wrap = ring ? Wrap::Repeat : Wrap::Blank,
                                .substitutions = scene.substitutions};
    return true;
}

TileCell MapPainter::tileCell(MapCell cell, const MapGrid& grid) const {
    const MapTileset* tileset = data_.tilesetOf(cell);
    const Piece piece = tileset != nullptr ? art_.tile(*tileset, localId(*tileset, cell)) : Piece{};
    if (!piece) return {};
    const Facing facing = Facing::of(cell, grid);
    return {
        .atlas = piece.atlas, .tile = piece.slot, .flipX = facing.flipX, .flipY = facing.flipY, .turn = facing.turn};
}

/// Stably, and in linear time: an isometric view has thousands of cells on every frame.
void MapPainter::sortCells(const auto& keyOf) {
    const std::size_t count = cellsInView_.size();
    ranks_.resize(2 * count);
    for (std::uint32_t i = 0; i < count; ++i)
        ranks_[i] = {static_cast<std::uint32_t>(keyOf(cellsInView_[i].at)) ^ 1U << 31, i};
    sortedCells_.clear();
    for (const Ranked cell : sortByRank(std::span{ranks_}.first(count), std::span{ranks_}.last(count))) {
        sortedCells_.push_back(cellsInView_[cell.index]);
    }
    std::swap(cellsInView_, sortedCells_);
}

void MapPainter::addCells(const Layer& layer, Sprites& sprites) {
    const MapGrid& grid = layer.data.grid;
    const Point offset = wholeOffset(layer.data);
    cellsInView_.clear();
    layer.data.cells.forEach(layer.survey.cellsShowingIn(sprites.seenFrom(offset)), [&](IntPoint at, MapCell cell) {
        const Rect box = grid.cellBox(at);
        if (!layer.survey.reach().moved(box.position()).overlaps(sprites.seenFrom(offset))) return;
        sprites.expect(cellsInView_.size() + 1);
        cellsInView_.push_back({at, cell, box});
    });
    sortCells([&](IntPoint at) { return drawingPlace(grid, at).x; });
    sortCells([&](IntPoint at) { return drawingPlace(grid, at).y; });
    for (const PlacedCell& placed : cellsInView_) {
        sprites.add(layer.data, offset, placed.cell, 1, placed.box.bottom(),
                    [&](const Piece& piece, const MapTileset& tileset) {
                        return placeTile(piece, placed.cell, tileset, grid, placed.box);
                    });
    }
}

void MapPainter::addItems(const Layer& layer, Sprites& sprites) {
    const MapLayer& data = layer.data;
    const Point offset = data.kind == MapLayerKind::Objects ? data.offset : wholeOffset(data);
    layer.survey.forEachItem(sprites.seenFrom(offset), [&](int index) {
        if (data.kind == MapLayerKind::Objects) {
            const MapObject& object = data.objects[index];
            sprites.add(data, offset, object.tile, object.opacity, {},
                        [&](const Piece& piece, const MapTileset& tileset) {
                            return placeObject(piece, object, &tileset, data.grid);
                        });
        } else {
            const LooseTile& tile = data.looseTiles[index];
            sprites.add(data, offset, tile.cell, tile.opacity, {},
                        [&](const Piece& piece, const MapTileset&) { return placeLoose(piece, tile, data.grid); });
        }
    });
}

}  // namespace weft::detail
