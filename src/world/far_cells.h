// From far off, a layer whose tiles do not simply fill their cells has too many in view to be a sprite each. It is then
// laid out on square grids, which cost only their pixels.
//
// Tiles are cut into pieces. Those at one height above their cell never overlap, and lie over all that are lower, so
// each height is one grid. A tile that is wider than its cell, cannot be cut, or is too rare to be worth another grid
// stays a sprite. So do the pieces that are drawn over it.
#pragma once

#include <weft/map.h>

#include <unordered_map>

#include "formats/map/map_geometry.h"
#include "world/layer_index.h"

namespace weft::detail {

/// A tile, or a part of one, that is left out of the grids.
struct LiftedTile {
    PlacedCell placed;
    /// From the top left of its cell's box.
    IntRect part;
    /// The tile has more than that part.
    bool cut = false;

    Rect box() const { return realRect(part).moved(placed.box.position()); }
};

/// Lengths leave out the layer's offset.
struct FarWindow {
    static constexpr int mostPlanes = 6;

    /// It has all that shows in this.
    Rect serves{};
    /// What the grids cover, and the size of their cells.
    Rect area{};
    PixelSize piece{};
    int columns = 0;
    /// From back to front, and shared with frames. There are none if the tiles cannot be laid out so.
    std::vector<std::shared_ptr<std::vector<TileCell>>> planes{};
    /// To be drawn over them, in this order.
    std::vector<LiftedTile> sprites{};
    /// The rectangle round every tile in the grids, from the top left of its cell's box.
    IntRect extent{};
    /// For `TileContent::version`.
    std::uint64_t version = 0;
    std::uint64_t lastCall = 0;
};

class FarCells {
public:
    /// All four must stay where they are.
    FarCells(const MapData& data, const MapLayer& layer, const MapArt& art, const LayerIndex& index);

    /// A window with all that shows in `area`, until the next call. Null if sprites are better, or it would take more
    /// than `mostCells`.
    const FarWindow* windowOver(const Rect& area, std::int64_t mostCells);
    /// Hears that a cell of the layer was set.
    void cellChanged(IntPoint at);

private:
    struct Tile {
        /// With no atlas if only a sprite can show it.
        TileCell cell{};
        /// From the top left of its cell's box; empty if it shows nothing.
        IntRect box{};
    };

    struct TileShape {
        IntRect box;
        std::int64_t count;
    };

    const Tile& tileOf(MapCell cell);
    /// Whether the window's grids can show it.
    static bool suits(const FarWindow& window, const Tile& tile);
    void fill(FarWindow& window, std::int64_t mostCells);
    /// Lists in `shapes_` those of the tiles that can be cut, the commonest first. Returns the count of all tiles.
    std::int64_t countShapes(IntRect cells);
    /// Chooses the window's piece and extent, and returns how many planes they take; 0 if there is no way.
    int chooseLayout(FarWindow& window, std::int64_t tiles) const;
    /// Calls `visit(piece, its place in a grid)` for those pieces of `box` that are in the window.
    void forEachPiece(const FarWindow& window, IntPoint at, IntRect box, const auto& visit) const;
    /// Puts `cell` in the pieces of `box`.
    void write(const FarWindow& window, IntPoint at, IntRect box, TileCell cell) const;
    /// Moves a tile's pieces that meet `area` from the grids to the sprites.
    void lift(FarWindow& window, const PlacedCell& placed, IntRect box, const Rect& area) const;
    /// Lifts what is drawn over the window's sprites, and sorts them all. False if that is not worth finishing.
    bool liftCovering(FarWindow& window, std::int64_t tiles);

    const MapData& data_;
    const MapLayer& layer_;
    const MapArt& art_;
    const LayerIndex& index_;
    /// Every cell's box is a whole number of these from every other's. It is empty if that is not so.
    PixelSize step_{};
    std::unordered_map<std::uint32_t, Tile> tiles_;
    std::vector<TileShape> shapes_;
    std::vector<FarWindow> windows_;
    ListStore lists_;
    std::uint64_t calls_ = 0;
};

}  // namespace weft::detail
