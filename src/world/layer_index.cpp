#include "world/layer_index.h"

namespace weft::detail {

/// Calls `visit(rect, tileset)` for each picture that a tile can show, and notes those that it lacks.
void LayerIndex::forEachFrame(MapCell cell, auto&& visit) {
    const MapTileset* tileset = data_.tilesetOf(cell);
    if (tileset == nullptr) {
        missingTile_ = cell.id();
        return;
    }
    const auto take = [&](int id) {
        const ArtRect rect = art_.tile(*tileset, id);
        if (!art_.isComplete(*tileset, id)) incompleteTiles_.emplace(tileset, id);
        if (rect) visit(rect, *tileset);
        if (rect) return true;
        if (imageError_.empty()) imageError_ = art_.error(*tileset, id);
        if (imageError_.empty() && data_.format == MapFormat::Tiled) missingTile_ = cell.id();
        return false;
    };
    const MapTile* described = data_.tileOf(cell);
    if (described == nullptr || described->animation.empty()) {
        take(localId(*tileset, cell));
        return;
    }
    // A substitution can only put one slot in place of another.
    fillsCells_ &= bool{art_.tile(*tileset, described->id)};
    for (const MapTileFrame& frame : described->animation) fillsCells_ &= take(frame.tile);
}

LayerIndex::LayerIndex(const MapData& data, const MapLayer& layer, const MapArt& art)
    : data_{data},
      layer_{layer},
      art_{art},
      fillsCells_{layer.grid.orientation == MapOrientation::Orthogonal},
      imageError_{art.error(layer.image)} {
    MapCell last;
    layer.cells.forEach(layer.cells.bounds(), [&](IntPoint, MapCell cell) {
        if (cell != last) addCell(last = cell);
    });
    addItems();
}

void LayerIndex::addCell(MapCell cell) {
    if (!cell || !known_.insert(cell.bits).second) return;
    const Rect cellBox = layer_.grid.cellBox({});
    forEachFrame(cell, [&](const ArtRect& rect, const MapTileset& tileset) {
        const Placement placement = placeTile(rect, cell, tileset, layer_.grid, cellBox);
        const Rect box = placement.box().moved(-cellBox.position());
        tileExtent_ = tileExtent_.united(box);
        fillsCells_ &= rect.slot >= 0 && !placement.transform && box == tileExtent_ && box.width == cellBox.width &&
                       box.height == cellBox.height;
    });
}

void LayerIndex::addItems() {
    const auto add = [&](int index, MapCell cell, const auto& place) {
        Rect box;
        forEachFrame(cell, [&](const ArtRect& rect, const MapTileset& tileset) {
            box = box.united(place(rect, tileset).box());
        });
        if (!box.empty()) items_.push_back({box, index});
    };
    if (layer_.kind == MapLayerKind::Objects) {
        for (int i = 0; i < std::ssize(layer_.objects); ++i) {
            const MapObject& object = layer_.objects[i];
            if (!object.visible || !object.tile) continue;
            add(i, object.tile, [&](const ArtRect& rect, const MapTileset& tileset) {
                return placeObject(rect, object, &tileset, layer_.grid);
            });
        }
        if (layer_.sortsObjects) {
            std::ranges::sort(items_, {}, [&](const Item& item) {
                return std::pair{layer_.objects[item.index].position.y, item.index};
            });
        }
    } else {
        for (int i = 0; i < std::ssize(layer_.looseTiles); ++i) {
            const LooseTile& tile = layer_.looseTiles[i];
            add(i, tile.cell,
                [&](const ArtRect& rect, const MapTileset&) { return placeLoose(rect, tile, layer_.grid); });
        }
    }
    runBoxes_.resize((items_.size() + runLength - 1) / runLength);
    for (std::size_t i = 0; i < items_.size(); ++i)
        runBoxes_[i / runLength] = runBoxes_[i / runLength].united(items_[i].box);
}

IntRect LayerIndex::cellsShowingIn(const Rect& area) const {
    if (tileExtent_.empty()) return {};
    // A cell shows if its box's corner is in this rectangle, and then its box meets the rectangle too.
    const Rect corners = Rect::fromEdges(area.x - tileExtent_.right(), area.y - tileExtent_.bottom(),
                                         area.right() - tileExtent_.x, area.bottom() - tileExtent_.y);
    return layer_.grid.cellsIn(corners);
}

}  // namespace weft::detail
