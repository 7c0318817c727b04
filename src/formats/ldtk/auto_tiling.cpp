#include "formats/ldtk/auto_tiling.h"

#include <weft/error.h>
#include <weft/limits.h>

#include "core/text.h"
#include "formats/map/map_geometry.h"

namespace weft {
namespace detail {
namespace {

/// The number below `count` that LDtk draws for a cell. It runs as JavaScript, where the product is rounded to a
/// double.
int drawFor(std::int64_t seed, IntPoint cell, std::int64_t count) {
    const auto mixed =
        static_cast<std::int32_t>(seed + cell.x * std::int64_t{374761393} + cell.y * std::int64_t{668265263});
    const double product = (mixed ^ mixed >> 13) * 1274126177.0;
    const auto wrapped = static_cast<std::int32_t>(static_cast<std::int64_t>(product));
    return static_cast<int>((wrapped ^ wrapped >> 16) % count);
}

/// Gradient noise about 0, with one wave or so in each unit.
double noiseAt(std::int64_t seed, Point place) {
    static constexpr std::array<Point, 8> gradients{
        {{2, 1}, {1, 2}, {-1, 2}, {-2, 1}, {-2, -1}, {-1, -2}, {1, -2}, {2, -1}}};
    const Point corner{std::floor(place.x), std::floor(place.y)}, inside = place - corner;
    const auto ease = [](double t) { return t * t * t * (t * (t * 6 - 15) + 10); };
    double sum = 0;
    for (const Point to : cornersOf({0, 0, 1, 1})) {
        const IntPoint lattice{std::fmod(corner.x + to.x, 1 << 20), std::fmod(corner.y + to.y, 1 << 20)};
        const Point from = inside - to;
        sum += dotProduct(gradients[drawFor(seed, lattice, 8)], from) * ease(1 - std::abs(from.x)) *
               ease(1 - std::abs(from.y));
    }
    return sum;
}

bool drawnBefore(const RuleTile& a, const RuleTile& b) {
    return std::tuple{b.rule, a.origin.y, a.origin.x} < std::tuple{a.rule, b.origin.y, b.origin.x};
}

class RuleRunner {
public:
    RuleRunner(const AutoTiling& tiling, const MapLayer& source) : tiling_{tiling}, source_{source} {}

    void runAt(IntPoint cell, std::vector<RuleTile>& tiles) const {
        for (int index = 0; index < std::ssize(tiling_.rules); ++index) {
            const AutoRule& rule = tiling_.rules[index];
            if (rule.stamps.empty() || !isOnBeat(rule, cell)) continue;
            bool covered = false;
            for (int flips = 0; flips < 4; ++flips) {
                if ((flips & ~rule.flips) != 0 || !matches(rule, cell, flips)) continue;
                if (!isChosen(rule, cell)) break;
                covered |= lay(index, cell, flips, tiles);
                if (rule.stops) return;
                if (!tiling_.laysEachFlip) break;
            }
            if (covered && rule.covers) return;
        }
    }

private:
    static bool isOnBeat(const AutoRule& rule, IntPoint cell) {
        // In a checker, every second row or column that is hit starts one cell sooner.
        const int firstX =
            rule.checker == AutoRule::Checker::Horizontal ? -(cell.y / rule.rows.step % 2) : rule.columns.first;
        const int firstY =
            rule.checker == AutoRule::Checker::Vertical ? -(cell.x / rule.columns.step % 2) : rule.rows.first;
        return (rule.columns.step == 1 || (cell.x - firstX) % rule.columns.step == 0) &&
               (rule.rows.step == 1 || (cell.y - firstY) % rule.rows.step == 0);
    }

    bool matches(const AutoRule& rule, IntPoint cell, int flips) const {
        return std::ranges::all_of(rule.tests, [&](const AutoRule::Test& test) {
            const IntPoint at = cell + IntPoint{(flips & 1) != 0 ? -test.offset.x : test.offset.x,
                                                (flips & 2) != 0 ? -test.offset.y : test.offset.y};
            const std::optional<int> value =
                IntRect::of(source_.grid.size).contains(at) ? source_.valueAt(at) : rule.outside;
            return value && is(*value, test) == test.wanted;
        });
    }

    bool is(int value, const AutoRule::Test& test) const {
        if (test.kind == AutoRule::Test::Kind::Anything) return value != 0;
        if (test.kind == AutoRule::Test::Kind::Value) return value == test.which;
        const auto group = tiling_.groups.find(value);
        return group != tiling_.groups.end() && group->second == test.which;
    }

    bool isChosen(const AutoRule& rule, IntPoint cell) const {
        if (rule.chance < 1 && drawFor(tiling_.seed + rule.uid, cell, 100) >= rule.chance * 100) return false;
        if (!rule.noise) return true;
        double sum = 0;
        for (int octave = 0; octave < rule.noise->octaves; ++octave) {
            const double fineness = 1 << octave;
            sum += noiseAt(tiling_.seed + rule.noise->seed + octave, Point{cell} * rule.noise->scale * fineness) /
                   fineness;
        }
        return sum >= 0;
    }

    /// Returns whether any of the tiles is opaque.
    bool lay(int index, IntPoint cell, int flips, std::vector<RuleTile>& tiles) const {
        const AutoRule& rule = tiling_.rules[index];
        const int seed = tiling_.seed + rule.uid, flipSeed = seed + (tiling_.flipsVaryDraws ? flips : 0);
        const Point shift{rule.shiftX.least + drawFor(flipSeed, cell, rule.shiftX.spread + 1),
                          rule.shiftY.least + drawFor(seed + 1, cell, rule.shiftY.spread + 1)};
        bool opaque = false;
        for (const AutoRule::Piece& piece : rule.stamps[drawFor(flipSeed, cell, std::ssize(rule.stamps))]) {
            const Point offset = piece.offset + shift;
            const Point corner =
                Point{cell} * tiling_.fitting.cellSide +
                Point{(flips & 1) != 0 ? -offset.x : offset.x, (flips & 2) != 0 ? -offset.y : offset.y};
            opaque |= piece.opaque;
            if (!Rect{}.grown(limits::mapCoordinate / 2.0).contains(corner)) continue;
            if (std::ssize(tiles) >= limits::mapItems) {
                fail<FileError>("the rules of \"", printable(source_.name), "\" lay more than the limit of ",
                                limits::mapItems, " tiles");
            }
            tiles.push_back({tiling_.fitting.place(piece.id, flips, corner, rule.opacity), index, cell});
        }
        return opaque;
    }

    const AutoTiling& tiling_;
    const MapLayer& source_;
};

/// A layer's cells that are being laid afresh. Each takes the first tile that lies on it, if that fills it.
class FreshCells {
public:
    FreshCells(const TileFitting& fitting, const MapGrid& grid) : fitting_{fitting}, grid_{grid} {}

    void open(const RuleTile& under) {
        if (fitting_.tileSide != fitting_.cellSide) return;
        bounds_ = bounds_.united(boxOf(under));
        forEachCell(under, [&](IntPoint at) { cells_.try_emplace({at.y, at.x}); });
    }

    /// Tiles must come back to front.
    void offer(RuleTile& tile) {
        if (!bounds_.overlaps(boxOf(tile))) return;
        forEachCell(tile, [&](IntPoint at) {
            const auto cell = cells_.find({at.y, at.x});
            if (cell == cells_.end()) return;
            tile.loose = cell->second || !fitting_.fillsCell(tile.tile);
            if (!cell->second) cell->second = tile.loose ? MapCell{} : tile.tile.cell;
        });
    }

    /// Returns those that changed.
    std::vector<IntPoint> writeTo(CellGrid& cells) const {
        std::vector<IntPoint> changed;
        for (const auto& [key, first] : cells_) {
            const IntPoint at{key.second, key.first};
            if (cells.at(at) == first.value_or(MapCell{})) continue;
            cells.set(at, first.value_or(MapCell{}));
            changed.push_back(at);
        }
        return changed;
    }

private:
    Rect boxOf(const RuleTile& tile) const { return Rect::of(grid_.tileSize).moved(tile.tile.position); }
    void forEachCell(const RuleTile& tile, const auto& visit) const {
        const IntRect cells = grid_.cellsIn(boxOf(tile));
        for (int y = cells.y; y < cells.bottom(); ++y) {
            for (int x = cells.x; x < cells.right(); ++x) visit({x, y});
        }
    }

    const TileFitting& fitting_;
    const MapGrid& grid_;
    Rect bounds_;
    /// By row, then column. Nothing, until a tile has lain on it.
    std::map<std::pair<int, int>, std::optional<MapCell>> cells_;
};

/// Copies of a map share their rules until one of them changes.
AutoTiling& ownTiling(MapLayer& layer) {
    if (layer.autoTiling.use_count() > 1) layer.autoTiling = std::make_shared<AutoTiling>(*layer.autoTiling);
    return *layer.autoTiling;
}

}  // namespace

std::vector<Retiling> planRetiling(const MapData& map, int source, IntRect changed) {
    std::vector<Retiling> plan;
    const MapLayer& values = map.layers[source];
    for (int index = 0; index < std::ssize(map.layers); ++index) {
        const AutoTiling* tiling = map.layers[index].autoTiling.get();
        if (tiling == nullptr || tiling->source != values.name) continue;
        if (!tiling->error.empty()) fail<FileError>(tiling->error);
        const MapLayer* mask = tiling->mask.empty() ? nullptr : map.findLayer(tiling->mask);
        const IntRect origins = changed.grown(tiling->reach).intersected(IntRect::of(map.layers[index].grid.size));
        const RuleRunner runner{*tiling, values};
        std::vector<RuleTile> tiles;
        for (IntPoint at = origins.position(); at.y < origins.bottom(); ++at.y) {
            for (at.x = origins.x; at.x < origins.right(); ++at.x) {
                if (mask == nullptr || !mask->cells.at(at)) runner.runAt(at, tiles);
            }
        }
        std::ranges::stable_sort(tiles, drawnBefore);
        plan.push_back({index, origins, std::move(tiles)});
    }
    return plan;
}

std::vector<IntPoint> retile(MapLayer& layer, const Retiling& retiling) {
    AutoTiling& tiling = ownTiling(layer);
    std::vector<RuleTile>& tiles = tiling.tiles;
    FreshCells fresh{tiling.fitting, layer.grid};
    std::erase_if(tiles, [&](const RuleTile& old) {
        const bool goes = retiling.origins.contains(old.origin);
        if (goes) fresh.open(old);
        return goes;
    });
    for (const RuleTile& tile : retiling.tiles) fresh.open(tile);
    if (!std::ranges::is_sorted(tiles, drawnBefore)) std::ranges::stable_sort(tiles, drawnBefore);
    const auto added = tiles.insert(tiles.end(), retiling.tiles.begin(), retiling.tiles.end());
    std::inplace_merge(tiles.begin(), added, tiles.end(), drawnBefore);

    layer.looseTiles.clear();
    for (RuleTile& tile : tiles) {
        fresh.offer(tile);
        if (tile.loose) layer.looseTiles.push_back(tile.tile);
    }
    return fresh.writeTo(layer.cells);
}

}  // namespace detail

void runAutoLayerRules(MapData& map) {
    std::vector<detail::Retiling> plan;
    for (int source = 0; source < std::ssize(map.layers); ++source) {
        std::ranges::move(detail::planRetiling(map, source, IntRect{}.grown(limits::mapCoordinate)),
                          std::back_inserter(plan));
    }
    for (const detail::Retiling& retiling : plan) {
        MapLayer& layer = map.layers[retiling.layer];
        detail::ownTiling(layer).tiles.clear();
        layer.cells = {};
        detail::retile(layer, retiling);
    }
}

}  // namespace weft
