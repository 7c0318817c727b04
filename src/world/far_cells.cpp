#include "world/far_cells.h"

#include <numeric>

#include "compose/held_cells.h"
#include "compose/tile_pieces.h"
#include "world/cell_cache.h"

namespace weft::detail {
namespace {

/// With fewer cells in view, a layer stays one list of sprites.
constexpr std::int64_t fewestFarCells = 1 << 10;
/// Grids with more cells than this for each tile are mostly empty, and sprites take less memory.
constexpr std::int64_t mostPiecesForTile = 64;
/// While no more than one tile in this many is a sprite, the grids do not grow to take it in.
constexpr std::int64_t tilesForSprite = 64;
constexpr std::size_t mostFarWindows = 4;

IntRect wholeRect(const Rect& box) {
    const auto down = [](double v) { return static_cast<int>(std::clamp(std::floor(v), -0x1p28, 0x1p28)); };
    return IntRect::fromEdges(down(box.x), down(box.y), -down(-box.right()), -down(-box.bottom()));
}

PixelSize commonStep(PixelSize step, IntRect box) {
    return {std::gcd(step.width, std::gcd(box.x, box.width)), std::gcd(step.height, std::gcd(box.y, box.height))};
}

}  // namespace

FarCells::FarCells(const MapData& data, const MapLayer& layer, const MapArt& art, const LayerIndex& index)
    : data_{data}, layer_{layer}, art_{art}, index_{index} {
    const MapGrid& grid = layer.grid;
    const bool uneven =
        grid.orientation == MapOrientation::Isometric &&
        (((grid.tileSize.width | grid.tileSize.height) & 1) != 0 || grid.rounding[0] != grid.rounding[1]);
    if (uneven || grid.orientation == MapOrientation::Oblique) return;
    for (const IntPoint at : {IntPoint{1, 0}, {0, 1}, {1, 1}}) {
        const Point apart = grid.cellBox(at).position() - grid.cellBox({}).position();
        step_ = commonStep(step_, wholeRect({apart.x, apart.y}));
    }
}

const FarCells::Tile& FarCells::tileOf(MapCell cell) {
    const auto [found, isNew] = tiles_.try_emplace(cell.bits);
    Tile& tile = found->second;
    const MapTileset* tileset = isNew ? data_.tilesetOf(cell) : nullptr;
    if (tileset == nullptr) return tile;
    const ArtRect rect = art_.tile(*tileset, localId(*tileset, cell));
    const MapTile* described = data_.tileOf(cell);
    const auto isSlot = [&](const MapTileFrame& frame) { return art_.tile(*tileset, frame.tile).slot >= 0; };
    // A substitution can only put one slot in place of another.
    if (described != nullptr && !described->animation.empty() &&
        !(rect.slot >= 0 && std::ranges::all_of(described->animation, isSlot))) {
        tile.box = wholeRect(index_.tileExtent());
    } else if (rect) {
        const Rect cellBox = layer_.grid.cellBox({});
        const Placement placement = placeTile(rect, cell, *tileset, layer_.grid, cellBox);
        const Rect box = placement.box().moved(-cellBox.position());
        const auto [flipX, flipY, turn] = placement.orientation;
        tile.box = wholeRect(box);
        if (rect.slot >= 0 && rect.slot < mostPieceSlots && !placement.transform && realRect(tile.box) == box)
            tile.cell = {.atlas = rect.atlas, .tile = rect.slot, .flipX = flipX, .flipY = flipY, .turn = turn};
    }
    return tile;
}

bool FarCells::suits(const FarWindow& window, const Tile& tile) {
    return tile.box.empty() ||
           (tile.cell.atlas && window.extent.contains(tile.box) && commonStep(window.piece, tile.box) == window.piece);
}

const FarWindow* FarCells::windowOver(const Rect& area, std::int64_t mostCells) {
    const IntRect all = layer_.cells.bounds();
    if (step_.empty() || index_.cellsShowingIn(area).intersected(all).size().area() < fewestFarCells) return nullptr;
    auto window = std::ranges::find_if(windows_, [&](const FarWindow& each) { return each.serves.contains(area); });
    if (window == windows_.end()) {
        // A camera that has left its window takes it along.
        window = std::ranges::find_if(windows_, [&](const FarWindow& each) {
            return each.serves.empty() || (each.serves.overlaps(area) && each.lastCall == calls_);
        });
        if (window == windows_.end()) {
            window = windows_.size() < mostFarWindows ? windows_.emplace(window)
                                                      : std::ranges::min_element(windows_, {}, &FarWindow::lastCall);
        }
        window->serves = area.grown(std::max(area.width, area.height) / 4);
        const IntRect wanted = index_.cellsShowingIn(window->serves).intersected(all);
        if (2 * wanted.size().area() >= all.size().area()) window->serves = Rect{}.grown(0x1p50);
        fill(*window, mostCells);
    }
    window->lastCall = ++calls_;
    const bool fits =
        !window->planes.empty() && std::ssize(window->planes) * std::ssize(*window->planes[0]) <= mostCells;
    return fits ? &*window : nullptr;
}

std::int64_t FarCells::countShapes(IntRect cells) {
    shapes_.clear();
    std::int64_t tiles = 0;
    layer_.cells.forEach(cells, [&](IntPoint, MapCell cell) {
        const Tile& tile = tileOf(cell);
        tiles += tile.box.empty() ? 0 : 1;
        if (!tile.cell.atlas) return;
        const auto known = std::ranges::find(shapes_, tile.box, &TileShape::box);
        ++(known != shapes_.end() ? *known : shapes_.emplace_back(TileShape{tile.box, 0})).count;
    });
    std::ranges::sort(shapes_, std::greater{}, &TileShape::count);
    return tiles;
}

int FarCells::chooseLayout(FarWindow& window, std::int64_t tiles) const {
    const MapGrid& grid = layer_.grid;
    window.piece = step_;
    window.extent = {};
    if (grid.drawsUpward) {
        window.extent = IntRect::of(grid.tileSize);
        return grid.orientation == MapOrientation::Orthogonal ? 1 : 0;
    }
    int planes = 0;
    std::int64_t leftOut = tiles;
    for (const auto& [box, count] : shapes_) {
        const PixelSize piece = commonStep(window.piece, box);
        const IntRect extent = window.extent.united(box);
        const int needed = (extent.height + step_.height - 1) / step_.height;
        const bool fits = extent.width <= grid.cellBox({}).width && needed <= FarWindow::mostPlanes &&
                          extent.width <= mostPiecesAcross * piece.width &&
                          extent.height <= mostPiecesAcross * piece.height &&
                          needed * step_.area() <= mostPiecesForTile * piece.area();
        const bool costs = piece != window.piece || needed != planes;
        if (!fits || (costs && tilesForSprite * leftOut <= tiles)) continue;
        window.piece = piece;
        window.extent = extent;
        planes = needed;
        leftOut -= count;
    }
    return planes;
}

void FarCells::fill(FarWindow& window, std::int64_t mostCells) {
    // A frame that holds the old cells keeps them. The window serves nothing meanwhile, in case memory runs out.
    const Rect serves = std::exchange(window.serves, {});
    window.planes.clear();
    window.sprites.clear();
    const IntRect cells = index_.cellsShowingIn(serves).intersected(layer_.cells.bounds());
    const std::int64_t tiles = countShapes(cells);
    const int planes = chooseLayout(window, tiles);

    // The grids are in step with the cells, and hold what the window serves of them.
    const Point origin = layer_.grid.cellBox({}).position(), piece{window.piece.width, window.piece.height};
    const int spare = std::max({-window.extent.x, -window.extent.y, window.extent.right(), window.extent.bottom()});
    const Rect held = layer_.grid.worldBox(cells).grown(spare).intersected(serves).moved(-origin);
    const Point first{std::floor(held.x / piece.x), std::floor(held.y / piece.y)};
    const Point count = Point{std::ceil(held.right() / piece.x), std::ceil(held.bottom() / piece.y)} - first;
    window.area = {origin.x + first.x * piece.x, origin.y + first.y * piece.y, count.x * piece.x, count.y * piece.y};
    if (planes > 0 && !held.empty() && std::max(window.area.width, window.area.height) <= 1 << 24 &&
        count.x * count.y * planes <= static_cast<double>(std::min(mostCells, mostPiecesForTile * tiles))) {
        window.columns = static_cast<int>(count.x);
        window.version = newCellVersion();
        for (int plane = 0; plane < planes; ++plane)
            window.planes.emplace_back(lists_.take<TileCell>())
                ->assign(static_cast<std::size_t>(count.x * count.y), {});
        layer_.cells.forEach(cells, [&](IntPoint at, MapCell cell) {
            const Tile& tile = tileOf(cell);
            if (tile.box != window.extent ? suits(window, tile) : bool{tile.cell.atlas}) {
                write(window, at, tile.box, tile.cell);
            } else {
                window.sprites.push_back({{at, cell, layer_.grid.cellBox(at)}, tile.box});
            }
        });
        if (!liftCovering(window, tiles)) window.planes.clear();
    }
    window.serves = serves;
}

void FarCells::forEachPiece(const FarWindow& window, IntPoint at, IntRect box, const auto& visit) const {
    const auto [width, height] = window.piece;
    const Point corner = layer_.grid.cellBox(at).position() + box.position() - window.area.position();
    if (!Rect::of(box.size()).moved(corner).overlaps({0, 0, window.area.width, window.area.height})) return;
    const IntPoint first{static_cast<int>(corner.x) / width, static_cast<int>(corner.y) / height};
    for (int y = 0; y * height < box.height; ++y) {
        std::vector<TileCell>& plane = *window.planes[(window.extent.bottom() - 1 - box.y - y * height) / step_.height];
        for (int x = 0; x * width < box.width; ++x) {
            const std::int64_t place = std::int64_t{first.y + y} * window.columns + first.x + x;
            if (first.x + x < 0 || first.x + x >= window.columns || place < 0 || place >= std::ssize(plane)) continue;
            visit(IntPoint{x, y}, plane[static_cast<std::size_t>(place)]);
        }
    }
}

void FarCells::write(const FarWindow& window, IntPoint at, IntRect box, TileCell cell) const {
    const bool cut = cell.atlas && box.size() != window.piece;
    forEachPiece(window, at, box,
                 [&](IntPoint piece, TileCell& place) { place = cut ? withPiece(cell, piece) : cell; });
}

void FarCells::lift(FarWindow& window, const PlacedCell& placed, IntRect box, const Rect& area) const {
    const IntRect met = wholeRect(area.moved(-placed.box.position())).intersected(box).moved(-box.position());
    if (met.empty()) return;
    const int width = window.piece.width, height = window.piece.height;
    const IntRect part =
        IntRect::fromEdges(met.x / width * width, met.y / height * height, (met.right() + width - 1) / width * width,
                           (met.bottom() + height - 1) / height * height)
            .moved(box.position());
    // It is one sprite, unless some of its pieces lie over another oversize tile too, and have gone already.
    int held = 0;
    forEachPiece(window, placed.at, part, [&](IntPoint, const TileCell& place) { held += place.atlas ? 1 : 0; });
    const bool intact = held * window.piece.area() == part.size().area();
    if (intact) window.sprites.push_back({placed, part, part != box});
    forEachPiece(window, placed.at, part, [&](IntPoint piece, TileCell& place) {
        if (std::exchange(place, {}).atlas && !intact)
            window.sprites.push_back(
                {placed, {part.x + piece.x * width, part.y + piece.y * height, width, height}, true});
    });
}

bool FarCells::liftCovering(FarWindow& window, std::int64_t tiles) {
    const MapGrid& grid = layer_.grid;
    const auto order = [&](IntPoint at) {
        const IntPoint place = drawingPlace(grid, at);
        return std::pair{place.y, place.x};
    };
    std::vector<LiftedTile>& sprites = window.sprites;
    std::int64_t visits = 0;
    for (std::size_t i = 0, count = sprites.size(); i < count; ++i) {
        const LiftedTile under = sprites[i];
        layer_.cells.forEach(index_.cellsReaching(under.box(), realRect(window.extent)),
                             [&](IntPoint at, MapCell cell) {
                                 ++visits;
                                 if (order(at) <= order(under.placed.at)) return;
                                 if (const Tile& tile = tileOf(cell); suits(window, tile))
                                     lift(window, {at, cell, grid.cellBox(at)}, tile.box, under.box());
                             });
        // Under many huge tiles, each cell would be visited for every one of them.
        if (std::ssize(sprites) > tiles || visits > mostPiecesForTile * tiles) return false;
    }
    std::ranges::sort(sprites, {}, [&](const LiftedTile& tile) { return order(tile.placed.at); });
    return true;
}

void FarCells::cellChanged(IntPoint at) {
    for (FarWindow& window : windows_) {
        const Rect box = layer_.grid.cellBox(at), reach = index_.tileExtent().moved(box.position());
        if (window.planes.empty() || !reach.overlaps(window.serves)) continue;
        const Tile& tile = tileOf(layer_.cells.at(at));
        const Rect extent = realRect(window.extent).moved(box.position()), shown = extent.intersected(window.serves);
        const auto meets = [&](const LiftedTile& sprite) {
            return sprite.box().overlaps(extent) || sprite.placed.at == at;
        };
        if (!suits(window, tile) || !window.area.contains(shown) || std::ranges::any_of(window.sprites, meets)) {
            window.serves = {};
            continue;
        }
        write(window, at, window.extent, {});
        write(window, at, tile.box, tile.cell);
        window.version = newCellVersion();
        // The window and `lists_` are two of its holders.
        if (window.planes[0].use_count() > 2) noteHeldCellEdit();
    }
}

}  // namespace weft::detail
