#include "world/map_placing.h"

#include "formats/map/map_geometry.h"

namespace weft::detail {
namespace {

Point sizeOf(const Piece& piece) { return {piece.source.width, piece.source.height}; }

Point faced(Point size, Facing facing) { return facing.turn == QuarterTurn::None ? size : Point{size.y, size.x}; }

/// Turns a placement clockwise about a point of the world.
void rotate(Placement& placement, double degrees, Point center) {
    if (degrees == 0) return;
    const Transform rotation = Transform::rotation(degrees);
    placement.corner = rotation.about(center).apply(placement.corner);
    placement.warp = placement.warp.value_or(Transform{}).then(rotation);
}

/// Art stretched to `size`, with its bottom left at `foot`. A diagonal flip keeps that corner.
Placement stand(const Piece& piece, MapCell cell, const MapTileset* tileset, const MapGrid& grid, Point foot,
                Point size) {
    Placement placement{piece, Facing::of(cell, grid)};
    const Point art = sizeOf(piece);
    Point scale{size.x / art.x, size.y / art.y};
    if (tileset != nullptr && tileset->keepsAspect) scale.x = scale.y = std::min(scale.x, scale.y);
    if (tileset != nullptr) foot += Point{tileset->offset.x * scale.x, tileset->offset.y * scale.y};

    const Point room = faced(size, placement.facing);
    const Point center = foot + Point{room.x, -room.y} / 2;
    placement.corner = center - faced({art.x * scale.x, art.y * scale.y}, placement.facing) / 2;
    scale = faced(scale, placement.facing);
    if (scale != Point{1, 1}) placement.warp = Transform::scale(scale.x, scale.y);
    if (grid.orientation == MapOrientation::Hexagonal) {
        rotate(placement, (cell.diagonal() ? 60 : 0) + (cell.turn120() ? 120 : 0), center);
    }
    return placement;
}

/// Sixteen corners round a box whose own corners are quarter ellipses of `radius`.
std::vector<Point> roundedOutline(Point size, Point radius) {
    std::vector<Point> corners;
    const Point straight = size / 2 - radius;
    for (int i = 0; i < 16; ++i) {
        const Point way = Transform::rotation((i + 0.5) * 22.5).apply({1, 0});
        corners.push_back(size / 2 + Point{way.x * radius.x + std::copysign(straight.x, way.x),
                                           way.y * radius.y + std::copysign(straight.y, way.y)});
    }
    return corners;
}

}  // namespace

Facing Facing::of(MapCell cell, const MapGrid& grid) {
    if (!cell.diagonal() || grid.orientation == MapOrientation::Hexagonal) return {cell.flipX(), cell.flipY()};
    return {cell.flipY(), !cell.flipX(), QuarterTurn::Right};
}

Rect Placement::box() const {
    const Point size = faced(sizeOf(piece), facing);
    const Rect art{0, 0, size.x, size.y};
    return (warp ? boxRound(*warp, art) : art).moved(corner);
}

Transform Placement::toWorld() const {
    const Point size = sizeOf(piece);
    Transform shown = Transform::scale(facing.flipX ? -1 : 1, facing.flipY ? -1 : 1).about(size / 2);
    if (facing.turn != QuarterTurn::None)
        shown = shown.then(Transform::rotation(90)).then(Transform::translation(size.y, 0));
    return shown.then(warp.value_or(Transform{})).then(Transform::translation(corner));
}

void Placement::dress(Sprite& sprite, Point offset) const {
    sprite.atlas = piece.atlas;
    sprite.source = piece.source;
    sprite.flipX = facing.flipX;
    sprite.flipY = facing.flipY;
    sprite.turn = facing.turn;
    sprite.position = corner + offset;
    if (!warp) return;
    // A position is snapped and a transform is not, so the fraction of a pixel goes there.
    const Point exact = sprite.position;
    sprite.position = {std::floor(exact.x), std::floor(exact.y)};
    sprite.transform = warp->then(Transform::translation(exact - sprite.position));
}

Placement placeTile(const Piece& piece, MapCell cell, const MapTileset& tileset, const MapGrid& grid,
                    const Rect& cellBox) {
    const Point size = tileset.fitsGrid ? Point{grid.tileSize.width, grid.tileSize.height} : sizeOf(piece);
    return stand(piece, cell, &tileset, grid, {cellBox.x, cellBox.bottom()}, size);
}

Placement placeObject(const Piece& piece, const MapObject& object, const MapTileset* tileset, const MapGrid& grid) {
    const Point position = grid.objectToWorld(object.position);
    const Point size = object.size == Point{} ? sizeOf(piece) : object.size;
    const Point foot = position + Point{-object.anchor.x * size.x, (1 - object.anchor.y) * size.y};
    Placement placement = stand(piece, object.tile, tileset, grid, foot, size);
    rotate(placement, object.rotation, position);
    return placement;
}

MapObject outlineOf(const MapObject& shape, const Transform& tileToWorld) {
    MapObject outline = shape;
    const Point size = shape.size;
    if (shape.shape == MapShape::Marker) {
        outline.points = {Point{}};
    } else if (shape.shape == MapShape::Ellipse || shape.shape == MapShape::Capsule) {
        const double shorter = std::min(size.x, size.y);
        outline.points = roundedOutline(size, (shape.shape == MapShape::Ellipse ? size : Point{shorter, shorter}) / 2);
    } else if (shape.shape != MapShape::Polygon && shape.shape != MapShape::Polyline) {
        const auto corners = cornersOf({0, 0, size.x, size.y});
        outline.points.assign(corners.begin(), corners.end());
    }
    if (shape.shape != MapShape::Marker && shape.shape != MapShape::Polyline) outline.shape = MapShape::Polygon;

    const Transform toWorld =
        Transform::rotation(shape.rotation).then(Transform::translation(shape.position)).then(tileToWorld);
    for (Point& corner : outline.points) corner = toWorld.apply(corner);
    // A flip must not turn a polygon inside out.
    const bool mirrors = toWorld.m[0] * toWorld.m[4] < toWorld.m[1] * toWorld.m[3];
    if (mirrors && outline.shape == MapShape::Polygon) std::ranges::reverse(outline.points);
    outline.position = outline.size = {};
    outline.rotation = 0;
    return outline;
}

}  // namespace weft::detail
