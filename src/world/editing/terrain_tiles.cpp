#include "world/editing/terrain_tiles.h"

#include <stdexcept>

#include "core/text.h"

namespace weft::detail {
namespace {

Marks flippedMarks(const Marks& marks, MapCell cell) {
    Marks shown{};
    for (int i = 0; i < 8; ++i) {
        // Each flip is a mirror, which reverses the order of the places round the tile.
        int place = cell.diagonal() ? 14 - i : i;
        if (cell.flipX()) place = 16 - place;
        if (cell.flipY()) place = 20 - place;
        shown[place % 8] = marks[i];
    }
    return shown;
}

bool allows(const MapTerrainSet& set, MapCell cell) {
    if (!set.rotates) return !cell.diagonal() && (set.flipsX || !cell.flipX()) && (set.flipsY || !cell.flipY());
    // Two flips make a turn.
    return set.flipsX || set.flipsY || (cell.flipX() != cell.flipY()) == cell.diagonal();
}

}  // namespace

TerrainTiles::TerrainTiles(const MapTileset& tileset, const MapTerrainSet& set)
    : set_{set},
      firstId_{tileset.firstId},
      count_{1 + static_cast<int>(std::min<std::size_t>(set.terrains.size(), UINT8_MAX))},
      choices_{{{}, {}, 1}} {
    for (const MapTerrainTile& tile : set.tiles) {
        if (tile.marks == Marks{}) continue;
        double weight = tile.probability;
        for (int i = 0; i < 8; ++i) {
            if (tile.marks[i] == 0) continue;
            if (tile.marks[i] >= count_) {
                fail<std::invalid_argument>("the set \"", printable(set.name), "\" has no terrain ",
                                            int{tile.marks[i]});
            }
            used_[i % 2] = true;
            weight *= set.terrains[tile.marks[i] - 1].probability;
        }
        marksById_[firstId_ + tile.tile] = tile.marks;
        for (std::uint32_t flips = 0; flips < 8 && weight > 0; ++flips) {
            const MapCell cell{(firstId_ + tile.tile) | flips * MapCell::diagonalBit};
            if (allows(set, cell)) choices_.push_back({cell, flippedMarks(tile.marks, cell), weight});
        }
    }
    measureDistances();
}

void TerrainTiles::measureDistances() {
    distances_.assign(count_ * count_, unreachable);
    const auto between = [&](int from, int to) -> int& { return distances_[from * count_ + to]; };
    for (const auto& [id, marks] : marksById_) {
        for (int i = 0; i < 64; ++i) {
            if (uses(i / 8) && uses(i % 8)) between(marks[i / 8], marks[i % 8]) = 1;
        }
    }
    for (int terrain = 0; terrain < count_; ++terrain) between(terrain, terrain) = 0;
    for (int via = 0; via < count_; ++via) {
        for (int from = 0; from < count_; ++from) {
            for (int to = 0; to < count_; ++to) {
                between(from, to) = std::min(between(from, to), between(from, via) + between(via, to));
            }
        }
    }
}

std::optional<Marks> TerrainTiles::marksOf(MapCell cell) const {
    const auto found = marksById_.find(cell.id());
    return found != marksById_.end() ? std::optional{flippedMarks(found->second, cell)} : std::nullopt;
}

MapCell TerrainTiles::loneTile(int terrain) const {
    const int tile = terrain > 0 ? set_.terrains[terrain - 1].tile : -1;
    return tile >= 0 && !marksById_.contains(firstId_ + tile) ? MapCell{firstId_ + tile} : MapCell{};
}

int TerrainTiles::loneTerrain(MapCell cell) const {
    for (int terrain = 1; cell && terrain < count_; ++terrain) {
        if (loneTile(terrain).id() == cell.id()) return terrain;
    }
    return 0;
}

}  // namespace weft::detail
