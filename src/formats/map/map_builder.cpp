#include "formats/map/map_builder.h"

#include <charconv>
#include <utility>

#include "core/files.h"

namespace weft::detail {
namespace fs = std::filesystem;
namespace {

/// Looking for a file on the disk costs about as much as reading this many objects.
constexpr int itemsForFile = 32;

void requireCells(Node where, std::int64_t total) {
    if (total > limits::mapTotalCells) {
        where.fail("the layers together pass the limit of ", limits::mapTotalCells, " cells in a map");
    }
}

}  // namespace

MapBuilder::MapBuilder(const fs::path& path, const FileSource& files) : files_{files} { noteFile(path); }

fs::path MapBuilder::resolve(Node reference, const fs::path& holder) {
    const auto [entry, isNew] = resolved_.try_emplace({holder, reference.string()});
    if (isNew) {
        countItems(reference, itemsForFile);
        entry->second = files_.resolve(holder, reference.text());
    }
    return entry->second;
}

Document MapBuilder::open(const fs::path& path, Node reference) {
    // One that is missing is watched too, in case it comes.
    noteFile(path);
    std::vector<std::uint8_t> bytes;
    try {
        bytes = files_.read(path);
    } catch (const FileError& error) {
        fail<UnreadFile>(error.what(), " (named at ", reference.place(), ')');
    }
    bytesRead_ += std::ssize(bytes);
    if (bytesRead_ > limits::fileBytes) {
        reference.fail("the map's files together pass the file size limit of ", limits::fileBytes, " bytes");
    }
    return {bytes, path};
}

int MapBuilder::addImage(Node where, const fs::path& path, std::optional<Rgba8> colorKey) {
    const int key = colorKey ? colorKey->r << 16 | colorKey->g << 8 | colorKey->b : -1;
    const auto [entry, isNew] = imageIndex_.try_emplace({path, key});
    if (isNew) entry->second = appendImage(where, {.path = path, .colorKey = colorKey});
    return entry->second;
}

int MapBuilder::appendImage(Node where, MapImage image) {
    countItems(where, itemsForFile);
    noteFile(image.path);
    map.images.push_back(std::move(image));
    return static_cast<int>(map.images.size()) - 1;
}

int MapBuilder::addLayer(Node where, MapLayer layer) {
    if (map.layers.size() >= limits::mapLayers) where.fail("more than the limit of ", limits::mapLayers, " layers");
    map.layers.push_back(std::move(layer));
    return static_cast<int>(map.layers.size()) - 1;
}

void MapBuilder::addTileset(Node where, MapTileset tileset) {
    if (map.tilesets.size() >= limits::mapLayers) where.fail("more than the limit of ", limits::mapLayers, " tilesets");
    if (tileset.firstId >= MapCell::turn120Bit) where.fail("tile IDs pass the limit of ", MapCell::turn120Bit - 1);
    const auto after = std::ranges::upper_bound(map.tilesets, tileset.firstId, {}, &MapTileset::firstId);
    map.tilesets.insert(after, std::move(tileset));
}

void MapBuilder::requireTileset(Node where, MapCell cell) const {
    if (!cell) return;
    if (map.tilesets.empty() || cell.id() < map.tilesets.front().firstId) {
        where.fail("the tile ", cell.id(), " is in no tileset");
    }
    if (unreadTilesets.empty()) return;
    const auto unread = unreadTilesets.find(map.tilesetOf(cell)->firstId);
    if (unread != unreadTilesets.end()) fail<FileError>(unread->second);
}

bool MapBuilder::forgivesNonFinite(Node where, std::string_view digits) {
    if (digits.starts_with('-') || digits.starts_with('+')) digits.remove_prefix(1);
    // Microsoft's C library writes nan(ind).
    digits = digits.substr(0, digits.find('('));
    const auto spells = [&](std::string_view word) { return sameIgnoringCase(digits, word); };
    if (!spells("nan") && !spells("inf") && !spells("infinity")) return false;
    if (!std::exchange(warnedOfNonFinite_, true)) {
        warn(text(where.place(),
                  ": a number is not finite; each such is left out, and an object with no place is hidden"));
    }
    return true;
}

void MapBuilder::setBounds(Node where, const Rect& bounds) {
    if (!Rect{}.grown(limits::mapCoordinate).contains(bounds)) {
        where.fail("the map reaches past the map coordinate limit of ", limits::mapCoordinate, " pixels");
    }
    map.bounds = {static_cast<int>(std::floor(bounds.x)), static_cast<int>(std::floor(bounds.y)),
                  static_cast<int>(bounds.width), static_cast<int>(bounds.height)};
}

PixelSize MapBuilder::gridSize(Node width, Node height) {
    const auto side = [](Node node) { return std::max(1.0, parseDecimal(node.text()).value_or(0)); };
    if (side(width) * side(height) > limits::mapCells) {
        width.orElse(height).fail(width.text("0").substr(0, 24), " by ", height.text("0").substr(0, 24),
                                  " cells is past the limit of ", limits::mapCells, " cells in a layer");
    }
    return {width.integer(0, 0), height.integer(0, 0)};
}

void MapBuilder::setCells(Node where, CellGrid& cells, IntPoint first, std::span<const MapCell> row) {
    const IntRect reach = IntRect{}.grown(limits::mapCoordinate);
    if (!reach.contains(IntRect{first.x, first.y, static_cast<int>(row.size()), 1})) {
        where.fail("cells lie past the map coordinate limit of ", limits::mapCoordinate);
    }
    // In pieces, since one long row opens a whole chunk for every few cells.
    constexpr std::size_t piece = 4096;
    for (std::size_t done = 0; done < row.size(); done += piece) {
        const std::size_t before = cells.chunkCount();
        cells.setRow(first + IntPoint{done, 0}, row.subspan(done, std::min(piece, row.size() - done)));
        cellsStored_ +=
            static_cast<std::int64_t>(cells.chunkCount() - before) * CellGrid::chunkSide * CellGrid::chunkSide;
        requireCells(where, cellsStored_);
    }
}

void MapBuilder::outlineCells(Node where, CellGrid& cells, IntPoint first, std::span<const MapCell> row) {
    std::size_t& omitted = omittedTiles[map.layers.size()];
    for (std::size_t i = 0; i < row.size(); ++i) {
        const IntPoint at = first + IntPoint{i, 0};
        if (!row[i]) continue;
        if (cells.bounds().contains(at)) {
            ++omitted;
        } else {
            setCells(where, cells, at, row.subspan(i, 1));
        }
    }
}

void MapBuilder::countCells(Node where, std::int64_t cells) { requireCells(where, cellsDecoded_ += cells); }

void MapBuilder::countItems(Node where, std::int64_t items) {
    items_ += items;
    if (items_ > limits::mapItems) {
        where.fail("more than the limit of ", limits::mapItems, " objects, properties and other items in a map");
    }
}

void MapBuilder::noteFile(const fs::path& path) {
    if (noted_.insert(path).second) map.files.push_back(path);
}

std::vector<MapTile> inOrderOfId(std::map<int, MapTile> byId) {
    std::vector<MapTile> tiles;
    tiles.reserve(byId.size());
    for (auto& [id, tile] : byId) tiles.emplace_back(std::move(tile)).id = id;
    return tiles;
}

Property::Value numberValue(std::string_view text, bool real) {
    if (text.empty()) return {};
    std::int64_t whole = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), whole);
    if (!real && error == std::errc{} && end == text.data() + text.size()) return whole;
    if (const std::optional<double> number = parseDecimal(text)) return *number;
    return std::string{text};
}

Property::Value plainValue(Node node, MapBuilder& builder) {
    Properties members;
    switch (node.kind()) {
    case NodeKind::Null: return {};
    case NodeKind::Bool: return node.flag(false);
    case NodeKind::Number: return numberValue(node.text());
    case NodeKind::String: return node.string();
    case NodeKind::Numbers:
        node.forEachWord([&](std::string_view word) {
            builder.countItems(node);
            members.items.push_back({.value = numberValue(word)});
        });
        break;
    case NodeKind::List:
    case NodeKind::Object:
        for (const Node member : node) {
            builder.countItems(member);
            members.items.push_back({.name = std::string{member.name()}, .value = plainValue(member, builder)});
        }
    }
    return members;
}

}  // namespace weft::detail
