// The outlines that a map's cells, tiles and objects collide by, placed in the world as they are drawn.
#pragma once

#include "world/map_placing.h"

namespace weft::detail {

/// A polygon of either winding, or an open line. It borrows a shape's corners, so making one allocates nothing.
class Outline {
public:
    /// `toWorld` starts from the shape's own space, in which its `position` is (0, 0) and it is not rotated.
    Outline(const MapObject& shape, const Transform& toWorld);
    explicit Outline(const Rect& area, const Transform& toWorld = {});
    Outline(const MapGrid& grid, IntPoint cell, Point offset);

    std::size_t size() const { return borrowed_.empty() ? ownSize_ : borrowed_.size(); }
    Point operator[](std::size_t i) const {
        const Point p = borrowed_.empty() ? own_[i] : borrowed_[i];
        const std::array<double, 9>& m = toWorld_.m;
        return {m[0] * p.x + m[1] * p.y + m[2], m[3] * p.x + m[4] * p.y + m[5]};
    }

    /// Calls `visit(from, to)` for each edge that has a length.
    void forEachEdge(auto&& visit) const {
        if (size() == 0) return;
        Point from = (*this)[closed_ ? size() - 1 : 0];
        for (std::size_t i = 0; i < size(); ++i) {
            const Point to = (*this)[i];
            if (to != from) visit(from, to);
            from = to;
        }
    }
    /// 1 if it runs clockwise on the screen, -1 if not, and 0 if it has no inside.
    int winding() const;
    bool contains(Point place) const;
    /// With a pixel to spare, so that a straight line's is not empty.
    Rect reach() const;

private:
    void setCorners(const Rect& area);

    std::span<const Point> borrowed_;
    std::array<Point, 16> own_;
    std::size_t ownSize_ = 0;
    Transform toWorld_;
    bool closed_ = true;
};

/// From a collision shape's own space, through its tile's.
Transform shapeToWorld(const MapObject& shape, const Transform& tileToWorld);
/// A tile's collision shape as a polygon, a polyline or a marker in the world.
MapObject outlineOf(const MapObject& shape, const Transform& tileToWorld);

/// The outlines of what one layer holds. Each `forEach` calls `visit(outline, shape)`, where `shape` is null if the
/// outline stands for the whole of a tile that has no collision shapes.
class LayerOutlines {
public:
    LayerOutlines(const MapData& data, const MapLayer& layer, const MapArt& art)
        : data_{data}, layer_{layer}, art_{art} {}

    /// From the pixels of a cell's tile, which must have a tileset.
    Transform tileToWorld(IntPoint at, MapCell cell) const;
    Transform tileToWorld(const MapObject& tileObject) const;

    void forEach(IntPoint at, MapCell cell, auto&& visit) const {
        if (const auto shapes = shapesOf(cell); !shapes.empty()) return forEach(shapes, tileToWorld(at, cell), visit);
        visit(Outline{layer_.grid, at, wholeOffset(layer_)}, nullptr);
    }
    void forEach(const LooseTile& tile, auto&& visit) const {
        const ArtRect rect = artOrSize(tile.cell);
        forEach(tile.cell, placeLoose(rect, tile, layer_.grid), wholeOffset(layer_), visit);
    }
    void forEach(const MapObject& object, auto&& visit) const {
        if (object.tile) {
            const ArtRect rect = artOrSize(object.tile);
            forEach(object.tile, placeObject(rect, object, data_.tilesetOf(object.tile), layer_.grid), layer_.offset,
                    visit);
        } else if (blocks(object)) {
            visit(Outline{object, objectToWorld(object)}, &object);
        }
    }

private:
    /// Markers and text do not.
    static bool blocks(const MapObject& shape);
    /// None if none of them blocks.
    std::span<const MapObject> shapesOf(MapCell cell) const;
    /// A hidden collision layer works without its image.
    ArtRect artOrSize(MapCell cell) const;
    Transform objectToWorld(const MapObject& object) const;

    static void forEach(std::span<const MapObject> shapes, const Transform& toWorld, auto&& visit) {
        for (const MapObject& shape : shapes) {
            if (blocks(shape)) visit(Outline{shape, shapeToWorld(shape, toWorld)}, &shape);
        }
    }
    void forEach(MapCell cell, const Placement& placement, Point offset, auto&& visit) const {
        const Transform toWorld = placement.toWorld().then(Transform::translation(offset));
        if (const auto shapes = shapesOf(cell); !shapes.empty()) return forEach(shapes, toWorld, visit);
        visit(Outline{Rect::of(placement.rect.source.size()), toWorld}, nullptr);
    }

    const MapData& data_;
    const MapLayer& layer_;
    const MapArt& art_;
};

}  // namespace weft::detail
