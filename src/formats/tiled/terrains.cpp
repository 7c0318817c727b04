#include <weft/error.h>

#include <charconv>

#include "formats/tiled/tiled.h"

namespace weft::detail::tiled {
namespace {

double probabilityOf(Node owner) { return std::max(owner["probability"].number(1), 0.0); }

/// Returns how many it added.
int addTerrains(std::span<const Node> nodes, MapTerrainSet& set, MapBuilder& builder) {
    for (const Node node : nodes) {
        builder.countItems(node);
        if (set.terrains.size() == UINT8_MAX) node.fail("a set has more than ", UINT8_MAX, " terrains");
        set.terrains.push_back({node["name"].string(), node["tile"].integer(-1), probabilityOf(node)});
    }
    return static_cast<int>(nodes.size());
}

/// Exactly `count` numbers with commas between them; one that is left out is -1.
template <std::size_t count>
std::array<double, count> numbersIn(Node node) {
    std::string_view rest = node.text();
    if (std::ranges::count(rest, ',') != count - 1) node.fail(inQuotes(rest), " is not ", count, " terrains");
    std::array<double, count> numbers{};
    for (double& number : numbers) {
        const std::string_view word = rest.substr(0, rest.find(','));
        number = parseDecimal(word).value_or(-1);
        rest.remove_prefix(std::min(word.size() + 1, rest.size()));
    }
    return numbers;
}

std::array<double, 8> wangIdOf(Node node) {
    const std::string_view written = node.text();
    if (!written.starts_with("0x")) return numbersIn<8>(node);
    // Before version 1.5, each was one hexadecimal digit, from the lowest.
    std::uint32_t digits = 0;
    const auto [end, error] = std::from_chars(written.data() + 2, written.data() + written.size(), digits, 16);
    if (error != std::errc{} || end != written.data() + written.size())
        node.fail(inQuotes(written), " is not a Wang ID");
    std::array<double, 8> numbers{};
    for (int i = 0; i < 8; ++i) numbers[i] = digits >> 4 * i & 15;
    return numbers;
}

std::uint8_t checkedMark(Node where, double mark, const MapTerrainSet& set) {
    if (mark < 0 || mark > static_cast<double>(set.terrains.size())) where.fail("its set has no terrain ", mark);
    return static_cast<std::uint8_t>(mark);
}

MapTerrainSet readWangSet(Node node, MapBuilder& builder) {
    builder.countItems(node);
    MapTerrainSet set{.name = node["name"].string()};
    addTerrains(node.items("wangcolor", "colors"), set, builder);
    // Before version 1.5, sides and corners each had colours of their own.
    const int sideColors = addTerrains(node.items("wangedgecolor", "edgecolors"), set, builder);
    addTerrains(node.items("wangcornercolor", "cornercolors"), set, builder);
    for (const Node entry : node.items("wangtile", "wangtiles")) {
        builder.countItems(entry);
        if (entry["hflip"].flag(false) || entry["vflip"].flag(false) || entry["dflip"].flag(false)) continue;
        MapTerrainTile& tile = set.tiles.emplace_back(MapTerrainTile{.tile = entry.require("tileid").integer(0, 0)});
        const std::array<double, 8> id = wangIdOf(entry.require("wangid"));
        for (int i = 0; i < 8; ++i) {
            tile.marks[i] = checkedMark(entry, id[i] + (i % 2 == 1 && id[i] > 0 ? sideColors : 0), set);
        }
    }
    return set;
}

MapTerrainSet readOldTerrains(Node tileset, MapBuilder& builder) {
    MapTerrainSet set{.name = tileset["name"].string()};
    const Node owner = tileset.isXml() ? tileset["terraintypes"] : tileset;
    if (addTerrains(owner.items("terrain", "terrains"), set, builder) == 0) return set;
    for (const Node entry : tileset.items("tile", "tiles")) {
        if (entry["terrain"].text().empty()) continue;
        MapTerrainTile& tile = set.tiles.emplace_back(MapTerrainTile{.tile = idOfTile(entry)});
        const std::array<double, 4> corners = numbersIn<4>(entry["terrain"]);
        constexpr std::array inReadingOrder{7, 1, 5, 3};
        for (int i = 0; i < 4; ++i) tile.marks[inReadingOrder[i]] = checkedMark(entry, corners[i] + 1, set);
    }
    return set;
}

}  // namespace

std::vector<MapTerrainSet> readTerrainSets(Node tileset, MapBuilder& builder) try {
    std::vector<MapTerrainSet> sets;
    if (MapTerrainSet old = readOldTerrains(tileset, builder); !old.terrains.empty()) sets.push_back(std::move(old));
    for (const Node node : (tileset.isXml() ? tileset["wangsets"] : tileset).items("wangset", "wangsets")) {
        sets.push_back(readWangSet(node, builder));
    }
    if (sets.empty()) return sets;

    std::map<int, double> probabilities;
    for (const Node tile : tileset.items("tile", "tiles")) probabilities[idOfTile(tile)] = probabilityOf(tile);
    const Node allowed = tileset["transformations"];
    for (MapTerrainSet& set : sets) {
        for (MapTerrainTile& tile : set.tiles) tile.probability = probabilities.try_emplace(tile.tile, 1).first->second;
        set.flipsX = allowed["hflip"].flag(false);
        set.flipsY = allowed["vflip"].flag(false);
        set.rotates = allowed["rotate"].flag(false);
        set.prefersUnchanged = allowed["preferuntransformed"].flag(false);
    }
    return sets;
} catch (const FileError& error) {
    warn(text(error.what(), "; the tileset's terrains cannot be painted"));
    return {};
}

}  // namespace weft::detail::tiled
