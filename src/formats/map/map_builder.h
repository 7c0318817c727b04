// What the Tiled and LDtk readers share: the map that they fill, the files that it uses, and the running totals that
// stop a small file from asking for a great deal.
#pragma once

#include <weft/error.h>
#include <weft/map_data.h>

#include <set>

#include "formats/document/document.h"

namespace weft::detail {

/// A file that a map names is missing or cannot be read, as against damaged.
struct UnreadFile : FileError {
    using FileError::FileError;
};

class MapBuilder {
public:
    MapBuilder(const std::filesystem::path& path, const FileSource& files);

    MapData map;
    /// Fill it as a `MapOutline`, which these counts complete.
    bool outline = false;
    std::map<std::size_t, std::size_t> omittedTiles;

    const FileSource& files() const { return files_; }
    /// The file that a node's text names.
    std::filesystem::path resolve(Node reference) { return resolve(reference, reference.document().path()); }
    /// The same, relative to another file than the node's own.
    std::filesystem::path resolve(Node reference, const std::filesystem::path& holder);
    /// Reads and parses a file that `reference` names. Throws UnreadFile, or FileError if it is damaged.
    Document open(const std::filesystem::path& path, Node reference);
    /// Returns its index, which is the same for the same file and key.
    int addImage(Node where, const std::filesystem::path& path, std::optional<Rgba8> colorKey = {});
    int appendImage(Node where, MapImage image);
    /// Returns its index.
    int addLayer(Node where, MapLayer layer);
    void addTileset(Node where, MapTileset tileset);
    /// Fails unless a tileset that was read has the cell's tile.
    void requireTileset(Node where, MapCell cell) const;
    /// Why each tileset that stands empty was not read, by its first ID.
    std::map<std::uint32_t, std::string> unreadTilesets;
    /// Whether `digits` spell an infinity or a NaN. The first in a map is a warning.
    bool forgivesNonFinite(Node where, std::string_view digits);
    /// Sets `map.bounds`, dropping any fraction of a pixel from its size.
    void setBounds(Node where, const Rect& bounds);

    /// A node's width and height, which must come to no more than `limits::mapCells`.
    static PixelSize gridSize(Node width, Node height);
    void setCells(Node where, CellGrid& cells, IntPoint first, std::span<const MapCell> row);
    /// Sets only the cells that widen the bounds of the layer that is added next, and counts the rest.
    void outlineCells(Node where, CellGrid& cells, IntPoint first, std::span<const MapCell> row);
    /// Counts cells that are about to be decoded.
    void countCells(Node where, std::int64_t cells);
    void countItems(Node where, std::int64_t items = 1);
    std::int64_t items() const { return items_; }

private:
    void noteFile(const std::filesystem::path& path);

    const FileSource& files_;
    std::set<std::filesystem::path> noted_;
    std::map<std::pair<std::filesystem::path, std::string>, std::filesystem::path> resolved_;
    std::map<std::pair<std::filesystem::path, int>, int> imageIndex_;
    std::int64_t bytesRead_ = 0;
    std::int64_t cellsDecoded_ = 0;
    std::int64_t cellsStored_ = 0;
    std::int64_t items_ = 0;
    bool warnedOfNonFinite_ = false;
};

/// The tiles, each with its key as its ID.
std::vector<MapTile> inOrderOfId(std::map<int, MapTile> byId);
/// The value of a JSON node that comes with no type: a flag, a number, text, or the members or items that it holds.
Property::Value plainValue(Node node, MapBuilder& builder);
/// Text as an integer if it is one, else as a real number, else as it stands. Empty text is null.
Property::Value numberValue(std::string_view text, bool real = false);

}  // namespace weft::detail
