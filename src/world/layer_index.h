// What is worked out once about a layer, so that a frame or a sweep has only to look at what is near.
#pragma once

#include <set>
#include <unordered_set>

#include "world/box_runs.h"
#include "world/map_outline.h"

namespace weft::detail {

class LayerIndex {
public:
    /// All three must stay where they are.
    LayerIndex(const MapData& data, const MapLayer& layer, const MapArt& art);

    /// Takes account of a tile that a cell of the layer now holds.
    void addCell(MapCell cell);
    /// Of an object that was changed or appended, or one that was erased.
    void objectChanged(int index);
    void objectRemoved(int index);
    /// Of all its objects or loose tiles, afresh.
    void listItems();

    /// Every tile fills its cell, moved by the corner of `tileExtent`, so the cells can be TileContent.
    bool fillsCells() const { return fillsCells_; }
    /// The rectangle round every tile, from the top left of its cell's box.
    const Rect& tileExtent() const { return tileExtent_; }
    /// The cells for which `extent`, from the top left of their box, may meet `area`.
    IntRect cellsReaching(const Rect& area, const Rect& extent) const;
    /// The cells whose tiles may show in `area`.
    IntRect cellsShowingIn(const Rect& area) const { return cellsReaching(area, tileExtent_); }
    /// The rectangle round the outlines of every cell, from the top left of its box.
    const Rect& outlineExtent() const { return outlineExtent_; }
    /// The cells whose outlines may meet `area`.
    IntRect cellsBlockingIn(const Rect& area) const { return cellsReaching(area, outlineExtent_); }
    /// Why the first image that the layer needs and lacks was not read, or nothing.
    std::string_view imageError() const { return imageError_; }
    /// A tile that the layer names and its tileset does not have, or 0.
    std::uint32_t missingTile() const { return missingTile_; }
    /// The tiles that it shows which are not `MapArt::isComplete`.
    const std::set<std::pair<const MapTileset*, int>>& incompleteTiles() const { return incompleteTiles_; }

    /// Calls `visit(index)` for each tile object, text or loose tile that may show in `area`, back to front.
    void forEachItem(const Rect& area, auto&& visit) const { drawn_.forEach(area, visit); }
    /// The same for each object or loose tile whose outlines may meet `area`, which is with the layer's offset.
    void forEachBlocking(const Rect& area, auto&& visit) const { blocking_.forEach(area, visit); }

private:
    void forEachFrame(MapCell cell, auto&& visit);
    /// The rectangle round every frame of an object or a loose tile; empty if it is not drawn.
    Rect drawnBox(int item);
    Rect blockingBox(int item) const;
    /// What orders the items that are drawn.
    std::pair<double, int> drawingPlace(int item) const;

    const MapData& data_;
    const MapLayer& layer_;
    const MapArt& art_;
    std::unordered_set<std::uint32_t> known_;
    Rect tileExtent_;
    Rect outlineExtent_;
    bool fillsCells_;
    std::string_view imageError_;
    std::uint32_t missingTile_ = 0;
    std::set<std::pair<const MapTileset*, int>> incompleteTiles_;
    BoxRuns drawn_;
    BoxRuns blocking_;
};

}  // namespace weft::detail
