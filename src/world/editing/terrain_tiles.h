#pragma once

#include <weft/map_data.h>

namespace weft::detail {

using Marks = decltype(MapTerrainTile::marks);

/// Where each mark lies, in half cells from the centre of its tile.
inline constexpr std::array<IntPoint, 8> markPlaces{
    {{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}}};

/// A terrain set, as the cells that it can paint. Terrains are numbered as in `Marks`.
class TerrainTiles {
public:
    struct Choice {
        MapCell cell;
        Marks marks;
        double weight;
    };
    static constexpr int unreachable = 256;

    /// Both must stay where they are. Throws std::invalid_argument if a mark names no terrain.
    TerrainTiles(const MapTileset& tileset, const MapTerrainSet& set);

    /// Each tile in each way that it may be turned, and the empty cell.
    const std::vector<Choice>& choices() const { return choices_; }
    bool prefersUnchanged() const { return set_.prefersUnchanged; }
    /// Whether any tile has a mark at this place, or one like it: a side, or a corner.
    bool uses(int place) const { return used_[place % 2]; }
    /// How many transitions lie between two terrains.
    int distance(int from, int to) const { return distances_[from * count_ + to]; }

    /// As it shows, after its flips. Nothing for a tile that has no marks in this set.
    std::optional<Marks> marksOf(MapCell cell) const;
    /// The tile for a terrain that joins nothing; empty if there is none.
    MapCell loneTile(int terrain) const;
    /// The terrain whose lone tile this is, or 0.
    int loneTerrain(MapCell cell) const;

private:
    void measureDistances();

    const MapTerrainSet& set_;
    std::uint32_t firstId_;
    int count_;
    std::map<std::uint32_t, Marks> marksById_;
    std::vector<Choice> choices_;
    std::array<bool, 2> used_{};
    std::vector<int> distances_;
};

}  // namespace weft::detail
