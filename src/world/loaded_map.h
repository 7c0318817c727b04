// One reading of a map's files: its data, its art and an index of each layer. A reload updates it, or replaces it.
#pragma once

#include <weft/map.h>

#include "world/layer_index.h"
#include "world/map_icons.h"
#include "world/map_update.h"
#include "world/reload_guards.h"

namespace weft::detail {

/// Layers are named by their place in `data.layers`. Its parts refer to each other, so it does not move.
struct LoadedMap {
    /// The z that each layer has to itself.
    static constexpr int zStep = 16;

    /// Throws as Map's constructor does. For `before` and `shelf`, see MapArt.
    LoadedMap(Renderer& renderer, MapData given, const FileSource& files, const LoadedMap* before = nullptr,
              ArtShelf* shelf = nullptr);

    /// Becomes the same as `next`, which is used up, and keeps every reference into `data` valid. If `next` lacks
    /// anything that this has, it changes neither and returns false.
    bool follow(LoadedMap& next);
    /// Logs the images and tiles that it lacks and can do without.
    void warnOfGaps() const;

    int zOf(int layer) const { return zStep * (layer - static_cast<int>(data.layers.size())); }
    int zAbove(int layer) const { return zOf(lastIn(layer)) + zStep / 2; }
    /// The last layer that a group holds, or else the layer itself.
    int lastIn(int layer) const;
    /// A tile's own picture, whatever its animation shows.
    ArtRect artOf(MapCell cell) const;
    /// A tile object with no size takes its tile's.
    void giveSize(MapObject& object) const;

    std::vector<PlacedCell> cellsIn(int layer, const Rect& world) const;
    std::vector<MapObject> collisionIn(int layer, const Rect& world) const;
    /// Nothing if it has no picture.
    std::optional<Sprite> spriteOf(const MapObject& object, Renderer& renderer, MapIcons& icons) const;

    MapData data;
    OutgrownLists outgrown;
    MapArt art;
    std::vector<LayerIndex> indices;
    /// The IDs of the tiles that the game has set cells to or made sprites of.
    mutable LockedSet<std::uint32_t> usedTiles;
    /// A weak pointer to this tells it from any other reading, even a later one at the same address.
    std::shared_ptr<const void> identity = std::make_shared<char>();
};

/// Cells in chunks and in IntGrids.
std::size_t cellCount(const MapData& data);

}  // namespace weft::detail
