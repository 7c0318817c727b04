#include "world/editing/terrain_painter.h"

#include <deque>

#include "core/text.h"

namespace weft::detail {
namespace {

/// A change spreads at most this many cells from the brush, and a cell is chosen at most this many times.
constexpr int farthestSpread = 8, mostVisits = 8;

bool hasMark(const Marks& marks, int terrain) { return std::ranges::find(marks, terrain) != marks.end(); }

/// From 0 to under 1.
double diceFor(IntPoint at, std::uint32_t seed) {
    return static_cast<double>(Key{Key{Key{seed}, at.x}, at.y}.value() >> 11) * 0x1p-53;
}

class Painter {
public:
    Painter(const TerrainBrush& brush, const CellGrid& grid, IntRect room, IntRect painted,
            const MapPaintOptions& options)
        : tiles_{*brush.tileset, *brush.set},
          terrain_{brush.terrain},
          grid_{grid},
          options_{options},
          painted_{painted},
          area_{painted.grown(farthestSpread).intersected(room)},
          cells_(area_.size().area()),
          spots_(PixelSize{2 * area_.width + 1, 2 * area_.height + 1}.area()) {
        grid.forEach(area_, [&](IntPoint at, MapCell cell) { cellAt(at).shown = cell; });
    }

    std::vector<std::pair<IntPoint, MapCell>> paint() {
        forEachIn(painted_, [&](IntPoint at) { enqueue(at); });
        const IntRect spots{2 * painted_.x, 2 * painted_.y, 2 * painted_.width + 1, 2 * painted_.height + 1};
        forEachIn(spots, [&](IntPoint spot) {
            if (!isPainted(spot)) return;
            spotAt(spot) = {static_cast<std::uint8_t>(terrain_), Spot::painted};
            forEachBeside(spot, [&](IntPoint at) { enqueue(at); });
        });
        for (; !queue_.empty(); queue_.pop_front()) {
            choose(queue_.front());
            cellAt(queue_.front()).queued = false;
        }
        std::vector<std::pair<IntPoint, MapCell>> changes;
        forEachIn(area_, [&](IntPoint at) {
            if (const Cell& cell = cellAt(at); cell.visits > 0 && cell.shown != grid_.at(at))
                changes.emplace_back(at, cell.shown);
        });
        return changes;
    }

private:
    struct Cell {
        MapCell shown;
        std::uint8_t visits = 0;
        bool queued = false;
    };
    struct Spot {
        /// Costs more than all that a tile's other spots can.
        static constexpr std::uint16_t painted = UINT16_MAX;

        std::uint8_t terrain = 0;
        /// What it costs to change it, which grows each time so that two cells cannot go on undoing each other. While
        /// it is 0, the tiles say what is there.
        std::uint16_t firmness = 0;
    };

    static void forEachIn(IntRect area, const auto& visit) {
        for (int y = area.y; y < area.bottom(); ++y) {
            for (int x = area.x; x < area.right(); ++x) visit(IntPoint{x, y});
        }
    }
    /// Spots are counted in half cells.
    static IntPoint spotOf(IntPoint cell, int place) { return cell * 2 + IntPoint{1, 1} + markPlaces[place]; }
    void forEachBeside(IntPoint spot, const auto& visit) const {
        forEachIn(IntRect::fromEdges((spot.x - 1) >> 1, (spot.y - 1) >> 1, (spot.x >> 1) + 1, (spot.y >> 1) + 1)
                      .intersected(area_),
                  visit);
    }
    Cell& cellAt(IntPoint at) {
        return cells_[static_cast<std::size_t>(at.y - area_.y) * area_.width + (at.x - area_.x)];
    }
    Spot& spotAt(IntPoint spot) {
        spot -= area_.position() * 2;
        return spots_[static_cast<std::size_t>(spot.y) * (2 * area_.width + 1) + spot.x];
    }

    bool hadTerrain(IntPoint at, int terrain) const {
        const MapCell cell = grid_.at(at);
        return hasMark(tiles_.marksOf(cell).value_or(Marks{}), terrain) || tiles_.loneTerrain(cell) == terrain;
    }

    bool isPainted(IntPoint spot) const {
        const int oddness = (spot.x & 1) + (spot.y & 1);
        if (oddness == 2 || !tiles_.uses(1 - oddness)) return false;
        bool inside = true;
        if (options_.within && terrain_ != 0) {
            forEachBeside(spot,
                          [&](IntPoint at) { inside = inside && (painted_.contains(at) || hadTerrain(at, terrain_)); });
        }
        return inside;
    }

    /// Outside the brush, a tile stays if it is not of the set or no transitions lead to it.
    bool mayChange(IntPoint at) const {
        if (painted_.contains(at)) return true;
        const MapCell cell = grid_.at(at);
        const std::optional<Marks> marks = tiles_.marksOf(cell);
        if (!marks)
            return (!cell || tiles_.loneTerrain(cell) != 0) && tiles_.distance(terrain_, 0) < TerrainTiles::unreachable;
        return tiles_.distance(terrain_, std::ranges::max(*marks)) < TerrainTiles::unreachable;
    }

    void enqueue(IntPoint at) {
        Cell& cell = cellAt(at);
        if (cell.queued || cell.visits == mostVisits || !mayChange(at)) return;
        cell.queued = true;
        ++cell.visits;
        queue_.push_back(at);
    }

    /// What a cell's spots ask for. One with no marks of its own goes by those of its neighbours.
    Marks wantedAt(IntPoint at) {
        const std::optional<Marks> own = tiles_.marksOf(grid_.at(at));
        Marks wanted = own.value_or(Marks{});
        for (int place = 0; place < 8; ++place) {
            const IntPoint spot = spotOf(at, place);
            if (spotAt(spot).firmness > 0) {
                wanted[place] = spotAt(spot).terrain;
            } else if (!own && tiles_.uses(place)) {
                forEachBeside(spot, [&](IntPoint other) {
                    const auto facing = std::ranges::find(markPlaces, spot - other * 2 - IntPoint{1, 1});
                    const Marks theirs = tiles_.marksOf(grid_.at(other)).value_or(Marks{});
                    if (wanted[place] == 0) wanted[place] = theirs[facing - markPlaces.begin()];
                });
            }
        }
        return wanted;
    }

    /// What a cell shows if its terrain lies within it and joins nothing; empty if that is not so.
    MapCell loneTileFor(IntPoint at, const Marks& wanted) const {
        if (!options_.within) return {};
        if (painted_.contains(at)) return hasMark(wanted, terrain_) ? MapCell{} : tiles_.loneTile(terrain_);
        const std::optional<Marks> own = tiles_.marksOf(grid_.at(at));
        const int terrain = own ? std::ranges::max(*own) : tiles_.loneTerrain(grid_.at(at));
        return hasMark(wanted, terrain) ? MapCell{} : tiles_.loneTile(terrain);
    }

    void choose(IntPoint at) {
        MapCell& shown = cellAt(at).shown;
        const Marks wanted = wantedAt(at);
        if (const MapCell lone = loneTileFor(at, wanted)) {
            shown = lone;
            return;
        }
        const int needed = painted_.contains(at) ? terrain_ : 0;
        if (tiles_.marksOf(shown) == wanted && (needed == 0 || hasMark(wanted, needed))) return;
        const TerrainTiles::Choice* choice = nearestTo(at, wanted, needed);
        if (choice == nullptr) return;
        shown = choice->cell;
        for (int place = 0; place < 8; ++place) {
            Spot& spot = spotAt(spotOf(at, place));
            if (choice->marks[place] == wanted[place] || spot.firmness == Spot::painted) continue;
            spot = {choice->marks[place], static_cast<std::uint16_t>(spot.firmness + 4)};
            forEachBeside(spotOf(at, place), [&](IntPoint other) { enqueue(other); });
        }
    }

    /// Only a tile that has the terrain `needed`, unless that is 0.
    const TerrainTiles::Choice* nearestTo(IntPoint at, const Marks& wanted, int needed) {
        std::array<std::int64_t, 8> prices{};
        for (int place = 0; place < 8; ++place) prices[place] = 2 + 2 * spotAt(spotOf(at, place)).firmness;
        std::int64_t least = INT64_MAX;
        double total = 0;
        nearest_.clear();
        for (const TerrainTiles::Choice& choice : tiles_.choices()) {
            std::int64_t cost = tiles_.prefersUnchanged() && choice.cell.bits != choice.cell.id() ? 1 : 0;
            for (int place = 0; place < 8; ++place)
                cost += prices[place] * tiles_.distance(wanted[place], choice.marks[place]);
            if (cost > least || (needed != 0 && !hasMark(choice.marks, needed))) continue;
            if (cost < least) {
                least = cost;
                total = 0;
                nearest_.clear();
            }
            total += choice.weight;
            nearest_.push_back(&choice);
        }
        double left = total * diceFor(at, options_.seed);
        for (const TerrainTiles::Choice* choice : nearest_) {
            left -= choice->weight;
            if (left < 0) return choice;
        }
        return nearest_.empty() ? nullptr : nearest_.back();
    }

    const TerrainTiles tiles_;
    const int terrain_;
    /// As it was before.
    const CellGrid& grid_;
    const MapPaintOptions& options_;
    const IntRect painted_, area_;
    std::vector<Cell> cells_;
    std::vector<Spot> spots_;
    std::deque<IntPoint> queue_;
    std::vector<const TerrainTiles::Choice*> nearest_;
};

}  // namespace

std::optional<TerrainBrush> findBrush(const MapData& map, const CellGrid& grid, IntRect cells, std::string_view name) {
    std::vector<TerrainBrush> brushes;
    for (const MapTileset& tileset : map.tilesets) {
        for (const MapTerrainSet& set : tileset.terrainSets) {
            if (name.empty()) brushes.push_back({&tileset, &set, 0});
            for (int i = 0; i < std::min<std::ptrdiff_t>(std::ssize(set.terrains), UINT8_MAX) && !name.empty(); ++i) {
                const std::string& own = set.terrains[i].name;
                if (name == own || name == text(set.name, '/', own)) brushes.push_back({&tileset, &set, i + 1});
            }
        }
    }
    if (brushes.size() < 2) return brushes.empty() ? std::nullopt : std::optional{brushes[0]};
    for (const IntRect area : {cells, cells.grown(1)}) {
        for (const TerrainBrush& brush : brushes) {
            const TerrainTiles tiles{*brush.tileset, *brush.set};
            bool used = false;
            grid.forEach(area, [&](IntPoint, MapCell cell) { used = used || tiles.marksOf(cell); });
            if (used) return brush;
        }
    }
    return brushes[0];
}

std::vector<std::pair<IntPoint, MapCell>> planPainting(const TerrainBrush& brush, const CellGrid& grid, IntRect room,
                                                       IntRect cells, const MapPaintOptions& options) {
    return Painter{brush, grid, room, cells, options}.paint();
}

}  // namespace weft::detail
