#include "world/map_outline.h"

#include "formats/map/map_geometry.h"

namespace weft::detail {
namespace {

/// Sixteen corners round a box whose own corners are quarter ellipses of `radius`.
std::array<Point, 16> roundedCorners(const Rect& box, Point radius) {
    static const std::array<Point, 16> ways = [] {
        std::array<Point, 16> all;
        for (int i = 0; i < 16; ++i) all[i] = Transform::rotation((i + 0.5) * 22.5).apply({1, 0});
        return all;
    }();
    const Point half{box.width / 2, box.height / 2}, straight = half - radius;
    std::array<Point, 16> corners;
    std::ranges::transform(ways, corners.begin(), [&](Point way) {
        return box.position() + half +
               Point{way.x * radius.x + std::copysign(straight.x, way.x),
                     way.y * radius.y + std::copysign(straight.y, way.y)};
    });
    return corners;
}

}  // namespace

Outline::Outline(const MapObject& shape, const Transform& toWorld)
    : toWorld_{toWorld}, closed_{shape.shape != MapShape::Polyline} {
    const Point size = shape.size;
    const Rect box{-shape.anchor.x * size.x, -shape.anchor.y * size.y, size.x, size.y};
    if (shape.shape == MapShape::Marker) {
        ownSize_ = 1;
    } else if (shape.shape == MapShape::Ellipse || shape.shape == MapShape::Capsule) {
        const double shorter = std::min(size.x, size.y);
        own_ = roundedCorners(box, (shape.shape == MapShape::Ellipse ? size : Point{shorter, shorter}) / 2);
        ownSize_ = own_.size();
    } else if (shape.shape == MapShape::Polygon || shape.shape == MapShape::Polyline) {
        borrowed_ = shape.points;
    } else {
        setCorners(box);
    }
}

Outline::Outline(const Rect& area, const Transform& toWorld) : toWorld_{toWorld} { setCorners(area); }

Outline::Outline(const MapGrid& grid, IntPoint cell, Point offset)
    : ownSize_{cellCorners(grid, cell, std::span{own_}.first<6>())}, toWorld_{Transform::translation(offset)} {}

void Outline::setCorners(const Rect& area) {
    std::ranges::copy(cornersOf(area), own_.begin());
    ownSize_ = 4;
}

int Outline::winding() const {
    if (!closed_ || size() == 0) return 0;
    const Point first = (*this)[0];
    double area = 0;
    forEachEdge([&](Point from, Point to) { area += crossProduct(from - first, to - first); });
    return (area > 0 ? 1 : 0) - (area < 0 ? 1 : 0);
}

bool Outline::contains(Point place) const {
    if (!closed_) return false;
    bool inside = false;
    forEachEdge([&](Point from, Point to) {
        if ((from.y <= place.y) == (to.y <= place.y)) return;
        inside ^= place.x < from.x + (place.y - from.y) / (to.y - from.y) * (to.x - from.x);
    });
    return inside;
}

Rect Outline::reach() const {
    Rect box;
    for (std::size_t i = 0; i < size(); ++i) box = box.united(Rect{}.moved((*this)[i]).grown(1));
    return box;
}

Transform shapeToWorld(const MapObject& shape, const Transform& tileToWorld) {
    return Transform::rotation(shape.rotation).then(Transform::translation(shape.position)).then(tileToWorld);
}

MapObject outlineOf(const MapObject& shape, const Transform& tileToWorld) {
    const Transform toWorld = shapeToWorld(shape, tileToWorld);
    MapObject placed = shape;
    placed.anchor = {};
    const Outline outline{placed, toWorld};
    std::vector<Point> corners(outline.size());
    for (std::size_t i = 0; i < corners.size(); ++i) corners[i] = outline[i];
    if (shape.shape != MapShape::Marker && shape.shape != MapShape::Polyline) placed.shape = MapShape::Polygon;
    // A flip must not turn a polygon inside out.
    const bool mirrors = toWorld.m[0] * toWorld.m[4] < toWorld.m[1] * toWorld.m[3];
    if (mirrors && placed.shape == MapShape::Polygon) std::ranges::reverse(corners);
    placed.points = std::move(corners);
    placed.anchor = shape.anchor;
    placed.position = placed.size = {};
    placed.rotation = 0;
    return placed;
}

Transform LayerOutlines::tileToWorld(IntPoint at, MapCell cell) const {
    const Rect box = layer_.grid.cellBox(at).moved(wholeOffset(layer_));
    return placeTile(artOrSize(cell), cell, *data_.tilesetOf(cell), layer_.grid, box).toWorld();
}

Transform LayerOutlines::tileToWorld(const MapObject& tileObject) const {
    return placeObject(artOrSize(tileObject.tile), tileObject, data_.tilesetOf(tileObject.tile), layer_.grid)
        .toWorld()
        .then(Transform::translation(layer_.offset));
}

bool LayerOutlines::blocks(const MapObject& shape) {
    if (shape.shape == MapShape::Polygon || shape.shape == MapShape::Polyline) return shape.points.size() > 1;
    return shape.shape != MapShape::Marker && shape.shape != MapShape::Text && shape.size != Point{};
}

std::span<const MapObject> LayerOutlines::shapesOf(MapCell cell) const {
    const MapTile* tile = data_.tileOf(cell);
    if (tile == nullptr || std::ranges::none_of(tile->collision, blocks)) return {};
    return tile->collision;
}

ArtRect LayerOutlines::artOrSize(MapCell cell) const {
    const MapTileset* tileset = data_.tilesetOf(cell);
    if (tileset == nullptr) return {.source = IntRect::of(layer_.grid.tileSize)};
    if (const ArtRect rect = art_.tile(*tileset, localId(*tileset, cell))) return rect;
    return {.source = IntRect::of(tileset->tileSize.empty() ? layer_.grid.tileSize : tileset->tileSize)};
}

/// On an isometric map a shape lies along the grid, and is then turned on the screen.
Transform LayerOutlines::objectToWorld(const MapObject& object) const {
    const MapGrid& grid = layer_.grid;
    const Point origin = grid.objectToWorld({});
    const Point across = grid.objectToWorld({1, 0}) - origin, down = grid.objectToWorld({0, 1}) - origin;
    return Transform{{across.x, down.x, 0, across.y, down.y, 0, 0, 0, 1}}
        .then(Transform::rotation(object.rotation))
        .then(Transform::translation(grid.objectToWorld(object.position) + layer_.offset));
}

}  // namespace weft::detail
