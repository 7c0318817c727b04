// Maps of blocks, slopes and planks, and a model of them that shares no geometry with MapCollider.
#pragma once

#include <weft/map_collider.h>

#include "map_kit.h"

namespace weft::test {

using Corners = std::vector<Point>;

/// The tiles, from ID 1: a block with no shapes, a slope up to the right, the two halves of a gentle one, a block's
/// lower half, a plank, and thorns.
enum Piece : std::uint32_t { Block = 1, Slope, LowSlope, HighSlope, Slab, Plank, Thorns };

inline Corners cornersOfPiece(std::uint32_t piece) {
    if (piece == Slope) return {{0, 16}, {16, 0}, {16, 16}};
    if (piece == LowSlope) return {{0, 16}, {16, 16}, {16, 8}};
    if (piece == HighSlope) return {{0, 8}, {16, 0}, {16, 16}, {0, 16}};
    if (piece == Slab) return {{0, 8}, {16, 8}, {16, 16}, {0, 16}};
    return {{0, 0}, {16, 0}, {16, 16}, {0, 16}};
}

/// As Tiled documents it: the diagonal flip, then the other two.
inline Corners cornersOfCell(MapCell cell, Point topLeft) {
    Corners corners = cornersOfPiece(cell.id());
    for (Point& p : corners) {
        if (cell.diagonal()) p = {p.y, p.x};
        p = topLeft + Point{cell.flipX() ? 16 - p.x : p.x, cell.flipY() ? 16 - p.y : p.y};
    }
    return corners;
}

/// Whether anything is left of a convex polygon once it is clipped to `box`.
inline bool reachesInto(Corners corners, const Rect& box) {
    const std::array<std::array<double, 3>, 4> sides{
        {{1, 0, -box.x}, {-1, 0, box.right()}, {0, 1, -box.y}, {0, -1, box.bottom()}}};
    for (const auto& side : sides) {
        const auto depth = [&](Point p) { return side[0] * p.x + side[1] * p.y + side[2]; };
        Corners kept;
        for (std::size_t i = 0; i < corners.size(); ++i) {
            const Point a = corners[i], b = corners[(i + 1) % corners.size()];
            if (depth(a) > 0) kept.push_back(a);
            if ((depth(a) > 0) != (depth(b) > 0)) kept.push_back(a + (b - a) * (depth(a) / (depth(a) - depth(b))));
        }
        corners = std::move(kept);
    }
    return !corners.empty();
}

class Colliding : public testing::Test, public MapFiles {
protected:
    /// An empty tile layer "ground" and an empty object layer "things".
    static MapData blank(PixelSize size = {}) {
        MapData data{.grid = {.size = size},
                     .bounds = IntRect::of({size.width * 16, size.height * 16}),
                     .tilesets = {{.image = 0, .tileSize = {16, 16}}},
                     .images = {{.pixels = Image{{16 * Thorns, 16}, colors::white}}}};
        for (const Piece piece : {Slope, LowSlope, HighSlope, Slab}) {
            const MapObject shape{.shape = MapShape::Polygon, .points = cornersOfPiece(piece)};
            data.tilesets[0].tiles.push_back({.id = static_cast<int>(piece) - 1, .collision = {shape}});
        }
        data.tilesets[0].tiles.push_back({.id = Plank - 1, .type = "plank"});
        data.tilesets[0].tiles.push_back({.id = Thorns - 1, .tags = {"thorns"}});
        data.layers = {{.name = "ground", .grid = data.grid},
                       {.name = "things", .kind = MapLayerKind::Objects, .grid = data.grid}};
        return data;
    }

    /// `#` is a block, `/` and `\` slopes, `ab` a gentle one and `BA` its mirror, `_` a slab, `=` a plank, `^` thorns.
    static MapData drawn(const std::vector<std::string>& rows) {
        MapData data = blank({static_cast<int>(rows[0].size()), static_cast<int>(rows.size())});
        constexpr std::uint32_t flip = MapCell::flipXBit;
        const std::map<char, std::uint32_t> cells{
            {' ', 0},        {'#', Block},     {'/', Slope},           {'\\', Slope | flip},
            {'a', LowSlope}, {'b', HighSlope}, {'A', LowSlope | flip}, {'B', HighSlope | flip},
            {'_', Slab},     {'=', Plank},     {'^', Thorns}};
        for (int y = 0; y < std::ssize(rows); ++y) {
            for (int x = 0; x < std::ssize(rows[y]); ++x) data.layers[0].cells.set({x, y}, {cells.at(rows[y][x])});
        }
        return data;
    }

    MapCollider start(MapData data,
                      MapColliderOptions options = {.layers = {"ground", "things"}, .oneWay = {"plank"}}) {
        return {map.emplace(renderer, std::move(data)), std::move(options)};
    }

    double uniform(double low, double high) { return low + (high - low) * (random() / 0x1p32); }
    int below(int count) { return static_cast<int>(random() % count); }

    GraphicsDevice device{builtBackends().front(), DeviceOptions{.backend = backendOptions()}};
    Renderer renderer{device};
    std::optional<Map> map;
    std::mt19937 random{1};
};

}  // namespace weft::test
