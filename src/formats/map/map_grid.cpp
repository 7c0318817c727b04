#include <weft/limits.h>
#include <weft/map_grid.h>

#include <limits>
#include <stdexcept>

#include "core/text.h"
#include "formats/map/map_geometry.h"

namespace weft {

using namespace detail;

namespace {

constexpr double farthest = limits::mapCoordinate;

int wholeCell(double cell) { return static_cast<int>(std::clamp(std::floor(cell), -farthest, farthest)); }

void requireFinite(Point p) {
    if (!std::isfinite(p.x) || !std::isfinite(p.y)) fail<std::invalid_argument>("a place in a map is not finite");
}

bool isStaggered(const MapGrid& grid) {
    return grid.orientation == MapOrientation::Staggered || grid.orientation == MapOrientation::Hexagonal;
}

/// Staggered diamonds are hexagons with no straight side. All is worked out for shifted rows, and swapped for columns.
struct Honeycomb {
    explicit Honeycomb(const MapGrid& grid) : swaps{grid.staggersColumns}, even{grid.staggersEven} {
        const Point tile = swapped({std::max(2, grid.tileSize.width), std::max(2, grid.tileSize.height)});
        const int side = grid.orientation == MapOrientation::Hexagonal ? grid.hexSide : 0;
        // Tiled drops the fraction of each half, so that every row starts on a whole pixel.
        tip = std::trunc((tile.y - side) / 2);
        size = {2 * std::trunc(tile.x / 2), 2 * tip + side};
        rowStep = std::max(1.0, tip + side);
    }

    Point swapped(Point p) const { return swaps ? Point{p.y, p.x} : p; }
    Point corner(IntPoint cell) const {
        const IntPoint at{swapped(cell)};
        const bool shifted = ((at.y & 1) != 0) != even;
        return swapped({(at.x + (shifted ? 0.5 : 0.0)) * size.x, at.y * rowStep});
    }
    /// In cells, with no shift.
    Point scaled(Point world) const { return swapped({swapped(world).x / size.x, swapped(world).y / rowStep}); }
    /// 0 at a cell's centre and 1 on its outline.
    double distance(IntPoint cell, Point world) const {
        const Point from = swapped(world - corner(cell)) - size / 2;
        const double across = std::abs(from.x) / (size.x / 2);
        return std::max(across, (std::abs(from.y) + tip * across) / (size.y / 2));
    }

    bool swaps;
    bool even;
    Point size;
    /// The height of the slanted part above the straight side.
    double tip = 0;
    double rowStep = 0;
};

/// From cells to the world, where a grid is a lattice of parallelograms.
Transform lattice(const MapGrid& grid) {
    const double width = grid.tileSize.width;
    const double height = grid.tileSize.height;
    if (grid.orientation == MapOrientation::Isometric) {
        return {{width / 2, -width / 2, std::floor(grid.size.height * width / 2), height / 2, height / 2, 0, 0, 0, 1}};
    }
    const Point skew = grid.orientation == MapOrientation::Oblique ? grid.skew : IntPoint{};
    return {{width, skew.x, 0, skew.y, height, 0, 0, 0, 1}};
}

/// The reverse of `lattice`. It divides last, so that a point on a cell's edge comes out whole.
std::optional<Point> toLattice(const MapGrid& grid, Point world) {
    const std::array<double, 9> m = lattice(grid).m;
    const double determinant = m[0] * m[4] - m[1] * m[3];
    if (determinant == 0) return std::nullopt;
    const Point p = world - Point{m[2], m[5]};
    return Point{m[4] * p.x - m[1] * p.y, m[0] * p.y - m[3] * p.x} / determinant;
}

}  // namespace

std::size_t detail::cellCorners(const MapGrid& grid, IntPoint cell, std::span<Point, 6> corners) {
    if (!isStaggered(grid)) {
        const Transform toWorld = lattice(grid);
        std::ranges::transform(cornersOf(Rect{0, 0, 1, 1}.moved(cell)), corners.begin(),
                               [&](Point corner) { return toWorld.apply(corner); });
        return 4;
    }
    const Honeycomb comb{grid};
    const double width = comb.size.x, tip = comb.tip, step = comb.rowStep;
    const std::array<Point, 6> upright{
        {{width / 2, 0}, {width, tip}, {width, step}, {width / 2, step + tip}, {0, step}, {0, tip}}};
    std::ranges::transform(upright, corners.begin(),
                           [&](Point corner) { return comb.corner(cell) + comb.swapped(corner); });
    return 6;
}

MapCell CellGrid::at(IntPoint cell) const {
    const auto chunk = chunks_.find(keyOf(cell));
    return chunk != chunks_.end() ? chunk->second[slotOf(cell)] : MapCell{};
}

void CellGrid::setRow(IntPoint first, std::span<const MapCell> values) {
    const Rect row{1.0 * first.x, 1.0 * first.y, static_cast<double>(values.size()), 1};
    if (!Rect{-farthest, -farthest, 2 * farthest, 2 * farthest}.contains(row)) {
        fail<std::invalid_argument>("the cell (", first.x, ", ", first.y, ") is past the map coordinate limit of ",
                                    limits::mapCoordinate);
    }
    while (!values.empty()) {
        const auto key = keyOf(first);
        const auto run = values.first(std::min<std::size_t>(values.size(), key.second + chunkSide - first.x));
        if (std::ranges::any_of(run, &MapCell::id) || chunks_.contains(key)) {
            std::ranges::copy(run, chunks_[key].begin() + slotOf(first));
            bounds_ = bounds_.united({key.second, key.first, chunkSide, chunkSide});
        }
        first.x += static_cast<int>(run.size());
        values = values.subspan(run.size());
    }
}

CellGrid::Chunks::const_iterator CellGrid::seek(IntRect area, Chunks::const_iterator chunk) const {
    const int left = area.x & -chunkSide;
    while (!area.empty() && chunk != chunks_.end() && chunk->first.first < area.bottom()) {
        const auto [y, x] = chunk->first;
        if (x >= left && x < area.right()) return chunk;
        chunk = chunks_.lower_bound({x < left ? y : y + chunkSide, left});
    }
    return chunks_.end();
}

Rect MapGrid::cellBox(IntPoint cell) const {
    if (isStaggered(*this)) {
        const Honeycomb comb{*this};
        const Point corner = comb.corner(cell);
        return {corner.x, corner.y, comb.swapped(comb.size).x, comb.swapped(comb.size).y};
    }
    const Point corner = lattice(*this).apply(cell);
    if (orientation == MapOrientation::Oblique) {
        // Its tile stands on the parallelogram's bottom left corner.
        return Rect::of(tileSize).moved(corner + Point{skew.x, 0});
    }
    if (orientation != MapOrientation::Isometric) return Rect::of(tileSize).moved(corner);
    const Point whole{std::floor(corner.x) - (tileSize.width >> 1), std::floor(corner.y)};
    return Rect::of(tileSize).moved(whole + Point{rounding[(cell.x ^ cell.y) & 1]});
}

Rect MapGrid::worldBox(IntRect cells) const {
    if (cells.empty()) return {};
    if (!isStaggered(*this)) {
        const Rect exact = boxRound(lattice(*this), realRect(cells));
        if (orientation != MapOrientation::Isometric) return exact;
        // Tiled drops half pixels, measuring from the grid's top corner.
        const double top = lattice(*this).m[2];
        return {top + std::trunc(exact.x - top), std::trunc(exact.y), std::floor(exact.width),
                std::floor(exact.height)};
    }
    // The first two rows and the last, so as to meet a shifted one and an unshifted one; and columns likewise.
    Rect box;
    for (const int y : {0, std::min(1, cells.height - 1), cells.height - 1}) {
        for (const int x : {0, std::min(1, cells.width - 1), cells.width - 1}) {
            box = box.united(cellBox(cells.position() + IntPoint{x, y}));
        }
    }
    return box;
}

IntPoint MapGrid::cellAt(Point world) const {
    requireFinite(world);
    if (!isStaggered(*this)) {
        const Point cell = toLattice(*this, world).value_or(Point{});
        return {wholeCell(cell.x), wholeCell(cell.y)};
    }
    const Honeycomb comb{*this};
    const IntPoint last{wholeCell(comb.scaled(world).x), wholeCell(comb.scaled(world).y)};
    const std::array<IntPoint, 4> candidates{last, last - IntPoint{1, 0}, last - IntPoint{0, 1}, last - IntPoint{1, 1}};
    return std::ranges::min(candidates, {}, [&](IntPoint cell) { return comb.distance(cell, world); });
}

IntRect MapGrid::cellsIn(const Rect& world) const {
    requireFinite({world.right(), world.bottom()});
    if (world.empty()) return {};
    // Off a square grid a cell's box reaches over its neighbours.
    const double reach = std::max({tileSize.width, tileSize.height, 2}) + std::abs(skew.x) + std::abs(skew.y);
    constexpr double infinity = std::numeric_limits<double>::infinity();
    Point least{infinity, infinity};
    Point most = -least;
    for (const Point corner : cornersOf(world.grown(orientation == MapOrientation::Orthogonal ? 0 : reach * 1.5))) {
        const std::optional<Point> cell =
            isStaggered(*this) ? Honeycomb{*this}.scaled(corner) : toLattice(*this, corner);
        const bool known = cell && !std::isnan(cell->x + cell->y);
        if (!known) return IntRect{}.grown(limits::mapCoordinate);
        least = {std::min(least.x, cell->x), std::min(least.y, cell->y)};
        most = {std::max(most.x, cell->x), std::max(most.y, cell->y)};
    }
    return IntRect::fromEdges(wholeCell(least.x), wholeCell(least.y), -wholeCell(-most.x), -wholeCell(-most.y));
}

Point MapGrid::objectToWorld(Point position) const {
    if (orientation == MapOrientation::Isometric) return lattice(*this).apply(position / tileSize.height);
    if (orientation != MapOrientation::Oblique) return position;
    return lattice(*this).apply({position.x / tileSize.width, position.y / tileSize.height});
}

}  // namespace weft
