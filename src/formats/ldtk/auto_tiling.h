// LDtk's auto-layers: rules that lay tiles where a pattern of IntGrid values matches.
#pragma once

#include <weft/map_data.h>

namespace weft::detail {

/// How a layer puts the tiles of its sheet on its grid.
struct TileFitting {
    int cellSide = 1;
    int tileSide = 1;
    Point pivot{};

    /// `flips` has 1 for x and 2 for y. A tile of another size than its cell lines up with it at the pivot, and flips
    /// with the cell.
    LooseTile place(std::uint32_t id, int flips, Point corner, float opacity) const {
        const MapCell cell{id | ((flips & 1) != 0 ? MapCell::flipXBit : 0) |
                           ((flips & 2) != 0 ? MapCell::flipYBit : 0)};
        const Point lean{cell.flipX() ? 1 - pivot.x : pivot.x, cell.flipY() ? 1 - pivot.y : pivot.y};
        return {cell, IntPoint{corner + lean * (cellSide - tileSide)}, opacity};
    }
    bool fillsCell(const LooseTile& tile) const {
        return tileSide == cellSide && tile.position.x % cellSide == 0 && tile.position.y % cellSide == 0 &&
               tile.opacity == 1;
    }
};

struct AutoRule {
    /// One cell of the pattern, from its centre.
    struct Test {
        enum class Kind : std::uint8_t { Value, Group, Anything };

        IntPoint offset;
        Kind kind;
        int which;
        /// Otherwise the cell must not be that.
        bool wanted;
    };
    struct Piece {
        std::uint32_t id;
        /// In pixels, before flips.
        Point offset;
        bool opaque;
    };
    /// Every `step` cells from `first`.
    struct Beat {
        int step = 1;
        int first = 0;
    };
    /// `least` pixels and up to `spread` more, at random.
    struct Shift {
        int least = 0;
        int spread = 0;
    };
    struct Noise {
        int seed;
        double scale;
        int octaves;
    };
    enum class Checker : std::uint8_t { None, Horizontal, Vertical };

    int uid = 0;
    std::vector<Test> tests{};
    /// What lies outside the level; with nothing, a pattern that reaches there does not match.
    std::optional<int> outside{};
    /// A bit for each of x and y in which the pattern is also tried mirrored.
    int flips = 0;
    /// It lays one of these, at random.
    std::vector<std::vector<Piece>> stamps{};
    float opacity = 1;
    double chance = 1;
    std::optional<Noise> noise{};
    Beat columns{}, rows{};
    Checker checker = Checker::None;
    Shift shiftX{}, shiftY{};
    /// No later rule applies to a cell that it matched.
    bool stops = false;
    /// Nor does one if it laid an opaque tile there.
    bool covers = false;
};

struct RuleTile {
    LooseTile tile;
    /// The index of the rule that laid it, and the cell that the rule matched.
    int rule;
    IntPoint origin;
    /// It is among the layer's loose tiles, and not its cells.
    bool loose = true;
};

/// The rules of one layer in one level, and what they have laid.
struct AutoTiling {
    /// The IntGrid layer; and a tile layer under whose tiles nothing is laid, or none.
    std::string source{};
    std::string mask{};
    /// The group of each IntGrid value.
    std::map<int, int> groups{};
    int seed = 0;
    /// Since LDtk 1.3.4, a mirrored match draws other random numbers than a plain one.
    bool flipsVaryDraws = true;
    /// Since 1.3, a rule that does not stop lays tiles for each way round that it matches, and not only the first.
    bool laysEachFlip = true;
    TileFitting fitting{};
    /// Those that are on in this level. The first is tried first, and drawn last.
    std::vector<AutoRule> rules{};
    /// In cells, the furthest that any pattern looks.
    int reach = 0;
    /// Why the rules could not be read. The level is drawn without them.
    std::string error{};
    /// Back to front.
    std::vector<RuleTile> tiles{};
};

/// New tiles for the cells of one auto-layer that lie in `origins`.
struct Retiling {
    int layer;
    IntRect origins;
    std::vector<RuleTile> tiles;
};

/// Runs the rules that can see `changed` of an IntGrid layer. Throws as `runAutoLayerRules` does.
std::vector<Retiling> planRetiling(const MapData& map, int source, IntRect changed);
/// Returns the cells of the layer that changed. Its loose tiles may have too.
std::vector<IntPoint> retile(MapLayer& layer, const Retiling& retiling);

}  // namespace weft::detail
