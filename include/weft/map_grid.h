// A map's cells, and where they lie in the world.
// Library: weft::formats
#pragma once

#include <weft/geometry.h>

#include <array>
#include <map>
#include <span>
#include <utility>

namespace weft {

/// A tile and how it is turned, as Tiled stores them. The diagonal flip applies first.
struct MapCell {
    static constexpr std::uint32_t flipXBit = 1U << 31;
    static constexpr std::uint32_t flipYBit = 1U << 30;
    /// Swaps x and y; on a hexagonal map it turns by 60 degrees.
    static constexpr std::uint32_t diagonalBit = 1U << 29;
    /// Turns by 120 degrees, on a hexagonal map only.
    static constexpr std::uint32_t turn120Bit = 1U << 28;

    std::uint32_t bits = 0;

    /// Counts through all the map's tilesets; 0 is empty.
    constexpr std::uint32_t id() const { return bits & (turn120Bit - 1); }
    constexpr bool flipX() const { return (bits & flipXBit) != 0; }
    constexpr bool flipY() const { return (bits & flipYBit) != 0; }
    constexpr bool diagonal() const { return (bits & diagonalBit) != 0; }
    constexpr bool turn120() const { return (bits & turn120Bit) != 0; }
    constexpr explicit operator bool() const { return id() != 0; }
    friend constexpr bool operator==(MapCell, MapCell) = default;
};

/// Cells with no edge, kept in square chunks so that empty space costs nothing.
class CellGrid {
public:
    static constexpr int chunkSide = 16;

    /// Empty wherever nothing was set.
    MapCell at(IntPoint cell) const;
    /// Throws std::invalid_argument for a cell past `limits::mapCoordinate`.
    void set(IntPoint cell, MapCell value) { setRow(cell, {&value, 1}); }
    /// Sets the cells from `first` to the right.
    void setRow(IntPoint first, std::span<const MapCell> values);
    /// The rectangle round every chunk that has held a tile.
    IntRect bounds() const { return bounds_; }
    std::size_t chunkCount() const { return chunks_.size(); }

    /// Calls `visit(IntPoint, MapCell)` for each cell of `area` that holds a tile, chunk by chunk.
    template <class Visit>
    void forEach(IntRect area, Visit&& visit) const {
        area = area.intersected(bounds_);
        for (auto chunk = seek(area, chunks_.lower_bound(keyOf(area.position()))); chunk != chunks_.end();
             chunk = seek(area, std::next(chunk))) {
            const IntRect whole{chunk->first.second, chunk->first.first, chunkSide, chunkSide};
            const IntRect part = whole.intersected(area);
            for (int y = part.y; y < part.bottom(); ++y) {
                for (int x = part.x; x < part.right(); ++x) {
                    if (const MapCell cell = chunk->second[slotOf({x, y})]) visit(IntPoint{x, y}, cell);
                }
            }
        }
    }

private:
    /// By the row, then the column, of a chunk's first cell.
    using Chunks = std::map<std::pair<int, int>, std::array<MapCell, std::size_t{chunkSide} * chunkSide>>;

    static std::pair<int, int> keyOf(IntPoint cell) { return {cell.y & -chunkSide, cell.x & -chunkSide}; }
    static int slotOf(IntPoint cell) { return (cell.y & (chunkSide - 1)) * chunkSide + (cell.x & (chunkSide - 1)); }
    /// The first chunk from `chunk` on that meets `area`.
    Chunks::const_iterator seek(IntRect area, Chunks::const_iterator chunk) const;

    Chunks chunks_;
    IntRect bounds_;
};

enum class MapOrientation : std::uint8_t { Orthogonal, Isometric, Staggered, Hexagonal, Oblique };

/// The shape of a map's cells.
struct MapGrid {
    MapOrientation orientation = MapOrientation::Orthogonal;
    /// In cells. An infinite map has cells outside it.
    PixelSize size{};
    PixelSize tileSize{16, 16};
    /// The order in which an orthogonal map's tiles are drawn. Other maps are drawn down the screen.
    bool drawsLeftward = false;
    bool drawsUpward = false;
    /// On a staggered or hexagonal map, columns are shifted and not rows.
    bool staggersColumns = false;
    /// The even ones are shifted and not the odd.
    bool staggersEven = false;
    /// The length of a hexagon's straight side.
    int hexSide = 0;
    /// On an oblique map, pixels that each row moves right and each column moves down.
    IntPoint skew{};
    /// An isometric cell's box is rounded down to whole pixels and then moved by this, for an even and an odd x + y. It
    /// places a layer whose cells have an odd side as Tiled exports it.
    std::array<IntPoint, 2> rounding{};

    /// The box round a cell. Its tile is drawn from the box's bottom left.
    Rect cellBox(IntPoint cell) const;
    /// The rectangle round `cells`.
    Rect worldBox(IntRect cells) const;
    /// The cell whose square, diamond or hexagon holds `world`.
    IntPoint cellAt(Point world) const;
    /// Every cell whose box meets `world`: exactly those on an orthogonal map, and some more on others.
    IntRect cellsIn(const Rect& world) const;
    /// Where a `MapObject::position` is in the world.
    Point objectToWorld(Point position) const;
};

}  // namespace weft
