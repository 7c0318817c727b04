#include "world/map_sprite_builder.h"

#include <weft/error.h>
#include <weft/limits.h>

#include "formats/map/map_geometry.h"
#include "world/far_cells.h"

namespace weft::detail {

namespace {

double sortOffset(const MapTile* tile) {
    const Property* offset = tile != nullptr ? tile->properties.find("sortOffset") : nullptr;
    if (offset == nullptr) return 0;
    if (const auto* whole = std::get_if<std::int64_t>(&offset->value)) return static_cast<double>(*whole);
    const auto* real = std::get_if<double>(&offset->value);
    return real != nullptr ? std::clamp<double>(*real, -limits::mapCoordinate, limits::mapCoordinate) : 0;
}

}  // namespace

void MapSpriteBuilder::startFrame(std::int64_t milliseconds, const MapFonts* fonts) {
    milliseconds_ = milliseconds;
    fonts_ = fonts;
    count_ = 0;
    overdraw_ = 0;
    list_.reset();
}

void MapSpriteBuilder::begin(ListStore& lists, const Rect& area, bool sorts) {
    list_ = lists.take<Sprite>();
    area_ = area;
    sorts_ = sorts;
    hasText_ = false;
    spares_.recycle(*list_);
}

void MapSpriteBuilder::checkRoomFor(std::size_t more) const {
    if (count_ + static_cast<std::int64_t>(more) <= limits::mapSprites) return;
    fail<Error>(mapName(map_.data), ": more than the limit of ", limits::mapSprites, " tiles and objects are in view");
}

void MapSpriteBuilder::countSprite(const Rect& inView) {
    checkRoomFor(1);
    ++count_;
    overdraw_ += inView.width * inView.height / ((area_.width + 2) * (area_.height + 2));
    if (overdraw_ > limits::mapOverdraw) {
        fail<Error>(mapName(map_.data), ": its tiles and objects cover the view more than the limit of ",
                    limits::mapOverdraw, " times");
    }
}

Sprite* MapSpriteBuilder::addSprite(const Placement& placement, Point offset) {
    const Rect inView = placement.box().intersected(areaIn(offset));
    if (inView.empty()) return nullptr;
    countSprite(inView);
    Sprite& sprite = list_->emplace_back();
    if (placement.transform) spares_.lendTransform(sprite);
    placement.applyTo(sprite, offset);
    return &sprite;
}

void MapSpriteBuilder::addText(const MapLayer& layer, int item) {
    const MapObject& object = layer.objects[item];
    checkRoomFor(object.text.size());
    LaidText& laid = texts_[{&layer, item}];
    Lettering::of(*fonts_).update(laid, object);
    // On a whole pixel, so that its glyphs stay crisp and together.
    const Point exact = layer.grid.objectToWorld(object.position) + layer.offset;
    const Point position{std::floor(exact.x + 0.5), std::floor(exact.y + 0.5)};
    const Transform rotation = Transform::rotation(object.rotation);
    if (!boxRound(rotation, laid.box).overlaps(areaIn(position))) return;
    const double bottom = position.y + boxRound(rotation, object.box().moved(-object.position)).bottom();
    for (LaidText::Mark mark : laid.marks) {
        mark.placement.rotate(object.rotation, {});
        Sprite* sprite = addSprite(mark.placement, position);
        if (sprite == nullptr) continue;
        sprite->tint = mark.tint;
        sprite->alpha = layer.opacity * object.opacity;
        if (sorts_) sprite->z = zAt(bottom);
        hasText_ = true;
    }
}

/// `place(rect, tileset)` says where. It is sorted by `sortY`, or else by the bottom of its art.
void MapSpriteBuilder::addTile(const MapLayer& layer, Point offset, MapCell cell, float opacity,
                               std::optional<double> sortY, const auto& place) {
    const MapTileset* tileset = map_.data.tilesetOf(cell);
    if (tileset == nullptr) return;
    const ArtRect rect = map_.art.tileAt(*tileset, localId(*tileset, cell), milliseconds_);
    if (!rect) return;
    const Placement placement = place(rect, *tileset);
    Sprite* sprite = addSprite(placement, offset);
    if (sprite == nullptr) return;
    sprite->tint = layer.tint;
    sprite->alpha = layer.opacity * opacity;
    sprite->blend = layer.blend;
    if (!sorts_) return;
    sprite->z = zAt((sortY ? *sortY : placement.box().bottom()) + offset.y + sortOffset(map_.data.tileOf(cell)));
}

/// Stably, and in linear time: an isometric view has thousands of cells on every frame.
void MapSpriteBuilder::sortCells(const auto& keyOf) {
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

void MapSpriteBuilder::addCells(const MapLayer& layer, const LayerIndex& index) {
    const MapGrid& grid = layer.grid;
    const Rect area = areaIn(wholeOffset(layer));
    cellsInView_.clear();
    layer.cells.forEach(index.cellsShowingIn(area), [&](IntPoint at, MapCell cell) {
        const Rect box = grid.cellBox(at);
        if (!index.tileExtent().moved(box.position()).overlaps(area)) return;
        checkRoomFor(cellsInView_.size() + 1);
        cellsInView_.push_back({at, cell, box});
    });
    sortCells([&](IntPoint at) { return drawingPlace(grid, at).x; });
    sortCells([&](IntPoint at) { return drawingPlace(grid, at).y; });
    const Point offset = wholeOffset(layer);
    for (const PlacedCell& placed : cellsInView_) {
        addTile(layer, offset, placed.cell, 1, placed.box.bottom(),
                [&](const ArtRect& rect, const MapTileset& tileset) {
                    return placeTile(rect, placed.cell, tileset, layer.grid, placed.box);
                });
    }
}

void MapSpriteBuilder::addCells(const MapLayer& layer, std::span<const LiftedTile> tiles) {
    const Point offset = wholeOffset(layer);
    const Rect area = areaIn(offset);
    for (const LiftedTile& tile : tiles) {
        if (!tile.box().overlaps(area)) continue;
        const PlacedCell& placed = tile.placed;
        addTile(layer, offset, placed.cell, 1, placed.box.bottom(),
                [&](const ArtRect& rect, const MapTileset& tileset) {
                    Placement placement = placeTile(rect, placed.cell, tileset, layer.grid, placed.box);
                    if (tile.cut) placement.crop(tile.box());
                    return placement;
                });
    }
}

void MapSpriteBuilder::addItems(const MapLayer& layer, const LayerIndex& index) {
    const Point offset = layer.kind == MapLayerKind::Objects ? layer.offset : wholeOffset(layer);
    index.forEachItem(areaIn(offset), [&](int item) {
        if (layer.kind == MapLayerKind::Objects) {
            const MapObject& object = layer.objects[item];
            if (!object.tile && fonts_ != nullptr) addText(layer, item);
            addTile(layer, offset, object.tile, object.opacity, {},
                    [&](const ArtRect& rect, const MapTileset& tileset) {
                        return placeObject(rect, object, &tileset, layer.grid);
                    });
        } else {
            const LooseTile& tile = layer.looseTiles[item];
            addTile(layer, offset, tile.cell, tile.opacity, {},
                    [&](const ArtRect& rect, const MapTileset&) { return placeLoose(rect, tile, layer.grid); });
        }
    });
}

void MapSpriteBuilder::addGameSprites(std::span<const Sprite> sprites) {
    for (const Sprite& given : sprites) spares_.copyInto(*list_, given).z = zAt(given.position.y + given.z);
}

}  // namespace weft::detail
