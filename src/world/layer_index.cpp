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
      outlineExtent_{Outline{layer.grid, {}, -layer.grid.cellBox({}).position()}.reach()},
      fillsCells_{layer.grid.orientation == MapOrientation::Orthogonal},
      imageError_{art.error(layer.image)} {
    MapCell last;
    layer.cells.forEach(layer.cells.bounds(), [&](IntPoint, MapCell cell) {
        if (cell != last) addCell(last = cell);
    });
    listItems();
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
    LayerOutlines{data_, layer_, art_}.forEach({}, cell, [&](const Outline& outline, const MapObject*) {
        outlineExtent_ = outlineExtent_.united(outline.reach().moved(-cellBox.position() - wholeOffset(layer_)));
    });
}

Rect LayerIndex::drawnBox(int item) {
    Rect box;
    if (layer_.kind != MapLayerKind::Objects) {
        const LooseTile& tile = layer_.looseTiles[item];
        forEachFrame(tile.cell, [&](const ArtRect& rect, const MapTileset&) {
            box = box.united(placeLoose(rect, tile, layer_.grid).box());
        });
    } else if (const MapObject& object = layer_.objects[item]; object.visible && object.tile) {
        forEachFrame(object.tile, [&](const ArtRect& rect, const MapTileset& tileset) {
            box = box.united(placeObject(rect, object, &tileset, layer_.grid).box());
        });
    } else if (object.visible && object.shape == MapShape::Text) {
        // Text may overflow its box, by how much only its font can tell.
        const double longest = 2.0 * std::max(object.textStyle.size, 16) * std::ssize(object.text);
        box = Rect{}.grown(object.size.length() + longest).moved(layer_.grid.objectToWorld(object.position));
    }
    return box;
}

Rect LayerIndex::blockingBox(int item) const {
    Rect box;
    const auto add = [&](const Outline& outline, const MapObject*) { box = box.united(outline.reach()); };
    const LayerOutlines outlines{data_, layer_, art_};
    if (layer_.kind == MapLayerKind::Objects) {
        if (layer_.objects[item].visible) outlines.forEach(layer_.objects[item], add);
    } else if (layer_.values.empty()) {
        outlines.forEach(layer_.looseTiles[item], add);
    }
    return box;
}

std::pair<double, int> LayerIndex::drawingPlace(int item) const {
    if (layer_.kind != MapLayerKind::Objects || !layer_.sortsObjects) return {0, item};
    // By y on the screen. On an isometric map the sum is in that order, and keeps level objects exactly level.
    const Point place = layer_.objects[item].position;
    const bool isometric = layer_.grid.orientation == MapOrientation::Isometric;
    return {isometric ? place.x + place.y : layer_.grid.objectToWorld(place).y, item};
}

void LayerIndex::listItems() {
    const bool objects = layer_.kind == MapLayerKind::Objects;
    std::vector<BoxRuns::Item> drawn, blocking;
    for (int i = 0; i < (objects ? std::ssize(layer_.objects) : std::ssize(layer_.looseTiles)); ++i) {
        if (const Rect box = drawnBox(i); !box.empty()) drawn.push_back({box, i});
        if (const Rect box = blockingBox(i); !box.empty()) blocking.push_back({box, i});
    }
    if (objects) std::ranges::sort(drawn, {}, [&](const BoxRuns::Item& item) { return drawingPlace(item.index); });
    drawn_.assign(std::move(drawn));
    blocking_.assign(std::move(blocking));
}

void LayerIndex::objectChanged(int index) {
    drawn_.set({drawnBox(index), index}, [&](int item) { return drawingPlace(item); });
    blocking_.set({blockingBox(index), index}, std::identity{});
}

void LayerIndex::objectRemoved(int index) {
    drawn_.remove(index);
    blocking_.remove(index);
}

IntRect LayerIndex::cellsReaching(const Rect& area, const Rect& extent) const {
    if (extent.empty()) return {};
    // A cell reaches it if its box's corner is in this rectangle, and then its box meets the rectangle too.
    const Rect corners = Rect::fromEdges(area.x - extent.right(), area.y - extent.bottom(), area.right() - extent.x,
                                         area.bottom() - extent.y);
    return layer_.grid.cellsIn(corners);
}

}  // namespace weft::detail
