// Where a tile or an object is drawn, by the rules of its editor. Lengths leave out the layer's offset.
#pragma once

#include "world/map_art.h"

namespace weft::detail {

/// A cell's flags as a sprite or a tile cell has them: flips first, then the turn.
struct CellOrientation {
    bool flipX = false;
    bool flipY = false;
    QuarterTurn turn = QuarterTurn::None;

    static CellOrientation of(MapCell cell, const MapGrid& grid);
};

struct Placement {
    ArtRect rect{};
    CellOrientation orientation{};
    /// Where the top left of the flipped and turned art lands.
    Point corner{};
    /// Its scale and rotation about that corner; almost always none.
    std::optional<Transform> transform{};

    /// Clockwise, about a point of the world.
    void rotate(double degrees, Point center);
    /// Leaves only what shows in `area` of the world, which is whole pixels of it. It must have no transform.
    void crop(const Rect& area);
    /// The rectangle round it.
    Rect box() const;
    /// From the pixels of its art, before flips and turn, to the world.
    Transform toWorld() const;
    /// Sets the art, orientation and position of `sprite`, and any transform.
    void applyTo(Sprite& sprite, Point offset) const;
};

/// A tile that stands on the bottom left of `cellBox`.
Placement placeTile(const ArtRect& rect, MapCell cell, const MapTileset& tileset, const MapGrid& grid,
                    const Rect& cellBox);
/// A loose tile has its own size whatever the grid's.
inline Placement placeLoose(const ArtRect& rect, const LooseTile& tile, const MapGrid& grid) {
    return {rect, CellOrientation::of(tile.cell, grid), tile.position};
}
/// A tile object or, with no tileset, an entity's icon.
Placement placeObject(const ArtRect& rect, const MapObject& object, const MapTileset* tileset, const MapGrid& grid);

/// Tile and image layers stand on whole pixels; a half goes up.
inline Point wholeOffset(const MapLayer& layer) {
    return {std::floor(layer.offset.x + 0.5), std::floor(layer.offset.y + 0.5)};
}

/// The row in which a cell is drawn, as y, and its place in that row, as x.
inline IntPoint drawingPlace(const MapGrid& grid, IntPoint cell) {
    if (grid.orientation == MapOrientation::Isometric) return {cell.x, cell.x + cell.y};
    if (grid.orientation == MapOrientation::Orthogonal || grid.orientation == MapOrientation::Oblique) {
        return {grid.drawsLeftward ? -cell.x : cell.x, grid.drawsUpward ? -cell.y : cell.y};
    }
    const bool lower = grid.staggersColumns && ((cell.x & 1) != 0) != grid.staggersEven;
    return {cell.x, 2 * cell.y + (lower ? 1 : 0)};
}

inline int localId(const MapTileset& tileset, MapCell cell) { return static_cast<int>(cell.id() - tileset.firstId); }

}  // namespace weft::detail
