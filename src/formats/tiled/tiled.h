// The Tiled reader's parts. Each is written once over both spellings of the format; where XML and JSON differ in more
// than spelling, the one place that cares asks the node.
#pragma once

#include "formats/tiled/project.h"

namespace weft::detail::tiled {

/// Fills `builder.map`.
void readMap(Node root, MapBuilder& builder);
/// Whether it is a `.world` file, which need not say so.
inline bool isWorld(Node root) {
    const bool listsMaps = (root["maps"] || root["patterns"]) && !root["layers"];
    return !root.isXml() && root["type"].text(listsMaps ? "world" : "") == "world";
}

/// The cells of a tile layer, in any encoding.
void readCells(Node layer, MapLayer& into, MapBuilder& builder);
/// One tile ID with its flags.
MapCell parseCell(Node where, std::string_view digits);
std::vector<std::uint8_t> decodeBase64(Node data);

/// Sets `grid.rounding` of a layer that has its cells.
void roundAsExported(MapLayer& layer, const MapData& map);

/// Sets an object's place, size, rotation, opacity and shape; what the node leaves out stays as the template has it.
/// Returns false if its place is not finite.
bool readShape(Node node, MapObject& object, MapBuilder& builder);
/// Appends those of `from` that `properties` lacks.
void inherit(Node where, Properties& properties, const Properties& from, MapBuilder& builder);
/// The index of the picture of a tileset, a tile or an image layer; -1 if it has none.
int readImage(Node owner, MapBuilder& builder);
/// Wang sets, and the terrains of before version 1.5. A map is drawn without them, so damaged ones are only a warning.
std::vector<MapTerrainSet> readTerrainSets(Node tileset, MapBuilder& builder);
/// Before version 1.2, JSON named each tile by its ID.
int idInName(Node node);
inline int idOfTile(Node tile) { return tile["id"] ? tile["id"].integer(0, 0) : idInName(tile); }
/// Called "type" before version 1.9 and, for objects and tiles, again after it.
inline Node classOf(Node node) { return node["class"].orElse(node["type"]); }

/// The position in `names` of a node's text; 0 if the node is absent.
int choose(Node node, std::initializer_list<std::string_view> names);

/// Tilesets and object templates, which can refer to each other across files. Each file is read once.
class Library {
public:
    Library(MapBuilder& builder, Project& project) : builder_{builder}, project_{project} {}

    /// Adds one of the map's tilesets. All come before any object. One whose file is missing stands empty.
    void addTileset(Node reference);
    /// An object of a layer, with all that it inherits. A tileset that only its template names joins the map.
    MapObject layerObject(Node node);

private:
    /// What it took to read, which each copy takes again.
    template <class T>
    struct Shared {
        T value;
        std::int64_t items = 0;
    };
    struct Template {
        MapObject object;
        /// Where `object.tile` is from, with `firstId` as the ID of its tile 0. Empty for the map's own tilesets.
        std::filesystem::path tileset;
        std::uint32_t firstId = 0;
        /// Its position is finite.
        bool placed = true;
    };
    template <class T>
    using Cache = std::map<std::filesystem::path, Shared<T>>;

    template <class T>
    const Shared<T>& load(Cache<T>& cache, Node reference, T (Library::*read)(Node));
    MapTileset readTileset(Node node);
    MapTileset readTilesetFile(Node root);
    MapTile readTile(Node node);
    Template readObject(Node node);
    Template readTemplateFile(Node root);
    std::uint32_t firstIdInMap(const std::filesystem::path& tileset, Node where);

    MapBuilder& builder_;
    Project& project_;
    Cache<MapTileset> tilesets_;
    Cache<Template> templates_;
    std::map<std::filesystem::path, std::uint32_t> firstIds_;
    std::vector<std::filesystem::path> reading_;
};

}  // namespace weft::detail::tiled
