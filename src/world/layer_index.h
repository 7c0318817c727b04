// What is worked out once about a layer, so that a frame has only to look at what is on screen.
#pragma once

#include <set>
#include <unordered_set>

#include "world/map_placing.h"

namespace weft::detail {

class LayerIndex {
public:
    /// A tile object or a loose tile, and the rectangle round every frame of it.
    struct Item {
        Rect box;
        int index;
    };

    /// All three must stay where they are.
    LayerIndex(const MapData& data, const MapLayer& layer, const MapArt& art);

    /// Takes account of a tile that a cell of the layer now holds.
    void addCell(MapCell cell);

    /// Every tile fills its cell, moved by the corner of `tileExtent`, so the cells can be TileContent.
    bool fillsCells() const { return fillsCells_; }
    /// The rectangle round every tile, from the top left of its cell's box.
    const Rect& tileExtent() const { return tileExtent_; }
    /// The cells whose tiles may show in `area`.
    IntRect cellsShowingIn(const Rect& area) const;
    /// Why the first image that the layer needs and lacks was not read, or nothing.
    std::string_view imageError() const { return imageError_; }
    /// A tile that the layer names and its tileset does not have, or 0.
    std::uint32_t missingTile() const { return missingTile_; }
    /// The tiles that it shows which are not `MapArt::isComplete`.
    const std::set<std::pair<const MapTileset*, int>>& incompleteTiles() const { return incompleteTiles_; }

    /// Calls `visit(index)` for each tile object or loose tile that may show in `area`, back to front.
    void forEachItem(const Rect& area, auto&& visit) const {
        for (std::size_t run = 0; run < runBoxes_.size(); ++run) {
            if (!runBoxes_[run].overlaps(area)) continue;
            for (std::size_t i = run * runLength; i < std::min(items_.size(), (run + 1) * runLength); ++i) {
                if (items_[i].box.overlaps(area)) visit(items_[i].index);
            }
        }
    }

private:
    /// Items that are drawn one after another mostly lie together, so a box round each run culls well and keeps order.
    static constexpr std::size_t runLength = 64;

    void forEachFrame(MapCell cell, auto&& visit);
    void addItems();

    const MapData& data_;
    const MapLayer& layer_;
    const MapArt& art_;
    std::unordered_set<std::uint32_t> known_;
    Rect tileExtent_;
    bool fillsCells_;
    std::string_view imageError_;
    std::uint32_t missingTile_ = 0;
    std::set<std::pair<const MapTileset*, int>> incompleteTiles_;
    std::vector<Item> items_;
    std::vector<Rect> runBoxes_;
};

}  // namespace weft::detail
