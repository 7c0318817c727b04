#include "world/map_placing.h"

#include "compose/tile_pieces.h"
#include "device/art_store.h"
#include "formats/map/map_geometry.h"

namespace weft::detail {
namespace {

Point sizeOf(const ArtRect& rect) { return {rect.source.width, rect.source.height}; }

Point turnedSize(Point size, CellOrientation orientation) {
    return orientation.turn == QuarterTurn::None ? size : Point{size.y, size.x};
}

/// Art stretched to `size`, with its bottom left at `bottomLeft`. A diagonal flip keeps that corner.
Placement placeByBottomLeft(const ArtRect& rect, MapCell cell, const MapTileset* tileset, const MapGrid& grid,
                            Point bottomLeft, Point size) {
    Placement placement{rect, CellOrientation::of(cell, grid)};
    const Point art = sizeOf(rect);
    Point scale{size.x / art.x, size.y / art.y};
    if (tileset != nullptr && tileset->keepsAspect) scale.x = scale.y = std::min(scale.x, scale.y);
    if (tileset != nullptr) bottomLeft += Point{tileset->offset.x * scale.x, tileset->offset.y * scale.y};

    const Point room = turnedSize(size, placement.orientation);
    const Point center = bottomLeft + Point{room.x, -room.y} / 2;
    placement.corner = center - turnedSize({art.x * scale.x, art.y * scale.y}, placement.orientation) / 2;
    scale = turnedSize(scale, placement.orientation);
    if (scale != Point{1, 1}) placement.transform = Transform::scale(scale.x, scale.y);
    if (grid.orientation == MapOrientation::Hexagonal) {
        placement.rotate((cell.diagonal() ? 60 : 0) + (cell.turn120() ? 120 : 0), center);
    }
    return placement;
}

}  // namespace

CellOrientation CellOrientation::of(MapCell cell, const MapGrid& grid) {
    if (!cell.diagonal() || grid.orientation == MapOrientation::Hexagonal) return {cell.flipX(), cell.flipY()};
    return {cell.flipY(), !cell.flipX(), QuarterTurn::Right};
}

void Placement::rotate(double degrees, Point center) {
    if (degrees == 0) return;
    const Transform rotation = Transform::rotation(degrees);
    corner = rotation.about(center).apply(corner);
    transform = transform.value_or(Transform{}).then(rotation);
}

void Placement::crop(const Rect& area) {
    seam::Patch whole = seam::Patch::of({}, rect.source);
    whole.orientation = orientationOf(orientation.flipX, orientation.flipY, orientation.turn);
    const IntPoint at{area.position() - corner};
    const seam::Patch part = partOf(whole, {at.x, at.y, static_cast<int>(area.width), static_cast<int>(area.height)});
    rect.source = {part.x, part.y, part.width, part.height};
    corner = area.position();
}

Rect Placement::box() const {
    const Point size = turnedSize(sizeOf(rect), orientation);
    const Rect art{0, 0, size.x, size.y};
    return (transform ? boxRound(*transform, art) : art).moved(corner);
}

Transform Placement::toWorld() const {
    const Point size = sizeOf(rect);
    Transform shown = Transform::scale(orientation.flipX ? -1 : 1, orientation.flipY ? -1 : 1).about(size / 2);
    if (orientation.turn != QuarterTurn::None)
        shown = shown.then(Transform::rotation(90)).then(Transform::translation(size.y, 0));
    return shown.then(transform.value_or(Transform{})).then(Transform::translation(corner));
}

void Placement::applyTo(Sprite& sprite, Point offset) const {
    sprite.atlas = rect.atlas;
    sprite.source = rect.source;
    sprite.flipX = orientation.flipX;
    sprite.flipY = orientation.flipY;
    sprite.turn = orientation.turn;
    sprite.position = corner + offset;
    if (!transform) return;
    // A position is snapped and a transform is not, so the fraction of a pixel goes there.
    const Point exact = sprite.position;
    sprite.position = {std::floor(exact.x), std::floor(exact.y)};
    sprite.transform = transform->then(Transform::translation(exact - sprite.position));
}

Placement placeTile(const ArtRect& rect, MapCell cell, const MapTileset& tileset, const MapGrid& grid,
                    const Rect& cellBox) {
    const Point size = tileset.fitsGrid ? Point{grid.tileSize.width, grid.tileSize.height} : sizeOf(rect);
    return placeByBottomLeft(rect, cell, &tileset, grid, {cellBox.x, cellBox.bottom()}, size);
}

Placement placeObject(const ArtRect& rect, const MapObject& object, const MapTileset* tileset, const MapGrid& grid) {
    const Point position = grid.objectToWorld(object.position);
    const Point size = object.size == Point{} ? sizeOf(rect) : object.size;
    const Point bottomLeft = position + Point{-object.anchor.x * size.x, (1 - object.anchor.y) * size.y};
    Placement placement = placeByBottomLeft(rect, object.tile, tileset, grid, bottomLeft, size);
    placement.rotate(object.rotation, position);
    return placement;
}

}  // namespace weft::detail
