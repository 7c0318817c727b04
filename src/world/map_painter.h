// Turns a map's layers into a frame's. A regular tile layer becomes TileContent; any other becomes the sprites that are
// on screen.
#pragma once

#include <weft/map.h>

#include "core/stable_order.h"
#include "world/map_survey.h"

namespace weft::detail {

/// Lists to lend to frames. One is filled again only once no frame holds it, so a warm frame allocates nothing.
template <class T>
class ListPool {
public:
    using List = std::shared_ptr<std::vector<T>>;

    /// It still holds what it held.
    List take() {
        const auto idle = std::ranges::find_if(lists_, [](const List& list) { return list.use_count() == 1; });
        return idle != lists_.end() ? *idle : lists_.emplace_back(std::make_shared<std::vector<T>>());
    }

private:
    std::vector<List> lists_;
};

/// Values that own memory, kept to be assigned over.
template <class T>
class Spares {
public:
    void keep(T& used) { kept_.push_back(std::move(used)); }
    /// Moves the last one kept, if there is one, into `empty`.
    void lend(T& empty) {
        if (kept_.empty()) return;
        empty = std::move(kept_.back());
        kept_.pop_back();
    }

private:
    std::vector<T> kept_;
};

class MapPainter {
public:
    /// The z that each layer of a map has to itself.
    static constexpr int zStep = 16;

    /// All three must stay where they are.
    MapPainter(const Renderer& renderer, const MapData& data, const MapArt& art);

    const LayerSurvey& survey(int layer) const { return layers_[layer].survey; }
    int zOf(int layer) const { return zStep * (layer - static_cast<int>(layers_.size())); }
    /// Hears that a cell of the map's data was set.
    void cellChanged(int layer, IntPoint at);
    /// `among` is the index of `options.among`, or -1.
    void paint(std::vector<DrawLayer>& into, const Camera& camera, const MapDrawOptions& options, int among);

private:
    class Sprites;
    struct Scene;

    /// A rectangle of a layer's cells as tile cells: all of them, or a ring that follows the camera over a large layer.
    /// A ring has the cell (x, y) at x and y modulo its size, so its scroll does not jump as it moves.
    struct CellWindow {
        ListPool<TileCell> pool{};
        ListPool<TileCell>::List cells{};
        IntRect area{};
        bool ring = false;

        TileCell& at(IntPoint cell) const;
    };

    struct Layer {
        const MapLayer& data;
        LayerSurvey survey;
        CellWindow window{};
        ListPool<Sprite> sprites{};
        /// What was in view on the last frame, and on the last tick before that one's.
        Rect view{};
        Rect earlierView{};
    };

    DrawLayer begin(int index, const Scene& scene) const;
    Rect sweep(Layer& layer, const DrawLayer& drawn, const Scene& scene) const;
    void paintLayer(int index, Scene& scene, std::vector<DrawLayer>& into);
    void showImage(const MapLayer& layer, DrawLayer& drawn) const;
    bool showCells(Layer& layer, const Rect& seen, Scene& scene, DrawLayer& drawn);
    TileCell tileCell(MapCell cell, const MapGrid& grid) const;
    void sortCells(const auto& keyOf);
    void addCells(const Layer& layer, Sprites& sprites);
    static void addItems(const Layer& layer, Sprites& sprites);

    const Renderer& renderer_;
    const MapData& data_;
    const MapArt& art_;
    std::vector<Layer> layers_;
    std::uint64_t tick_ = 0;
    ListPool<TileSubstitution> substitutions_;
    ListPool<Sprite> gameSprites_;
    Spares<Rare<Transform>> transforms_;
    Spares<RareList<Effect>> effects_;
    Spares<RareList<Region>> regions_;
    std::vector<PlacedCell> cellsInView_;
    std::vector<PlacedCell> sortedCells_;
    std::vector<Ranked> ranks_;
};

}  // namespace weft::detail
