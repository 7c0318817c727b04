// Where a tile or an object is drawn, by the rules of its editor. Lengths leave out the layer's offset.
#pragma once

#include "world/map_art.h"

namespace weft::detail {

/// A cell's flags as a sprite or a tile cell has them: flips first, then the turn.
struct Facing {
    bool flipX = false;
    bool flipY = false;
    QuarterTurn turn = QuarterTurn::None;

    static Facing of(MapCell cell, const MapGrid& grid);
};

struct Placement {
    Piece piece{};
    Facing facing{};
    /// Where the top left of the faced art lands.
    Point corner{};
    /// Its scale and rotation about that corner; almost always none.
    std::optional<Transform> warp{};

    /// The rectangle round it.
    Rect box() const;
    /// From the pixels of its art, before facing, to the world.
    Transform toWorld() const;
    /// Sets the art, facing and position of `sprite`, and its transform if there is a warp.
    void dress(Sprite& sprite, Point offset) const;
};

/// A tile that stands on the bottom left of `cellBox`.
Placement placeTile(const Piece& piece, MapCell cell, const MapTileset& tileset, const MapGrid& grid,
                    const Rect& cellBox);
/// A tile object or, with no tileset, an entity's icon.
Placement placeObject(const Piece& piece, const MapObject& object, const MapTileset* tileset, const MapGrid& grid);

/// A tile's collision shape as a polygon, a polyline or a marker in the world.
MapObject outlineOf(const MapObject& shape, const Transform& tileToWorld);

/// Tile and image layers stand on whole pixels; a half goes up.
inline Point wholeOffset(const MapLayer& layer) {
    return {std::floor(layer.offset.x + 0.5), std::floor(layer.offset.y + 0.5)};
}

inline int localId(const MapTileset& tileset, MapCell cell) { return static_cast<int>(cell.id() - tileset.firstId); }

}  // namespace weft::detail
