#include "world/map_survey.h"

namespace weft::detail {

/// Calls `visit(piece, tileset)` for each picture that a tile can show, and notes those that it lacks.
void LayerSurvey::forEachFrame(MapCell cell, auto&& visit) {
    const MapTileset* tileset = data_.tilesetOf(cell);
    if (tileset == nullptr) {
        strayTile_ = cell.id();
        return;
    }
    const auto take = [&](int id) {
        const Piece piece = art_.tile(*tileset, id);
        if (piece) visit(piece, *tileset);
        if (piece) return true;
        if (fault_.empty()) fault_ = art_.fault(*tileset, id);
        if (fault_.empty() && data_.format == MapFormat::Tiled) strayTile_ = cell.id();
        return false;
    };
    const MapTile* described = data_.tileOf(cell);
    if (described == nullptr || described->animation.empty()) {
        take(localId(*tileset, cell));
        return;
    }
    // A substitution can only put one slot in place of another.
    regular_ &= bool{art_.tile(*tileset, described->id)};
    for (const MapTileFrame& frame : described->animation) regular_ &= take(frame.tile);
}

LayerSurvey::LayerSurvey(const MapData& data, const MapLayer& layer, const MapArt& art)
    : data_{data},
      layer_{layer},
      art_{art},
      regular_{layer.grid.orientation == MapOrientation::Orthogonal},
      fault_{art.fault(layer.image)} {
    MapCell last;
    layer.cells.forEach(layer.cells.bounds(), [&](IntPoint, MapCell cell) {
        if (cell != last) addCell(last = cell);
    });
    addItems();
}

void LayerSurvey::addCell(MapCell cell) {
    if (!cell || !known_.insert(cell.bits).second) return;
    const Rect cellBox = layer_.grid.cellBox({});
    forEachFrame(cell, [&](const Piece& piece, const MapTileset& tileset) {
        const Placement placement = placeTile(piece, cell, tileset, layer_.grid, cellBox);
        const Rect box = placement.box().moved(-cellBox.position());
        reach_ = reach_.united(box);
        regular_ &= piece.slot >= 0 && !placement.warp && box == reach_ && box.width == cellBox.width &&
                    box.height == cellBox.height;
    });
}

void LayerSurvey::addItems() {
    const auto add = [&](int index, MapCell cell, const auto& place) {
        Rect box;
        forEachFrame(cell, [&](const Piece& piece, const MapTileset& tileset) {
            box = box.united(place(piece, tileset).box());
        });
        if (!box.empty()) items_.push_back({box, index});
    };
    if (layer_.kind == MapLayerKind::Objects) {
        for (int i = 0; i < std::ssize(layer_.objects); ++i) {
            const MapObject& object = layer_.objects[i];
            if (!object.visible || !object.tile) continue;
            add(i, object.tile, [&](const Piece& piece, const MapTileset& tileset) {
                return placeObject(piece, object, &tileset, layer_.grid);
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
                [&](const Piece& piece, const MapTileset&) { return placeLoose(piece, tile, layer_.grid); });
        }
    }
    runBoxes_.resize((items_.size() + runLength - 1) / runLength);
    for (std::size_t i = 0; i < items_.size(); ++i)
        runBoxes_[i / runLength] = runBoxes_[i / runLength].united(items_[i].box);
}

IntRect LayerSurvey::cellsShowingIn(const Rect& area) const {
    if (reach_.empty()) return {};
    // A cell shows if its box's corner is in this rectangle, and then its box meets the rectangle too.
    const Rect corners = Rect::fromEdges(area.x - reach_.right(), area.y - reach_.bottom(), area.right() - reach_.x,
                                         area.bottom() - reach_.y);
    return layer_.grid.cellsIn(corners);
}

}  // namespace weft::detail
