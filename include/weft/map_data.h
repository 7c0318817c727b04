// A Tiled map or an LDtk level as plain data, which needs no renderer. Lengths are in world pixels: the pixels of the
// map as its editor draws it.
// Library: weft::formats
#pragma once

#include <weft/file_source.h>
#include <weft/image.h>
#include <weft/map_grid.h>
#include <weft/properties.h>

#include <memory>
#include <span>

namespace weft {

namespace detail {
struct AutoTiling;
}

enum class MapFormat : std::uint8_t { Tiled, Ldtk };

/// A picture that tilesets and image layers name by its index in `MapData::images`.
struct MapImage {
    /// Where it is. For one that is embedded, the file that holds it.
    std::filesystem::path path{};
    /// The bytes of an embedded picture file.
    std::vector<std::uint8_t> embedded{};
    /// Pixels that a program made, with straight alpha; they are used in place of a file.
    Image pixels{};
    /// Opaque pixels of this colour are holes.
    std::optional<Rgba8> colorKey{};
};

/// A rectangle of one of the map's images.
struct MapImageArea {
    /// -1 for none.
    int image = -1;
    /// A side of 0 reaches the image's edge.
    IntRect area{};
};

/// A marker is a point.
enum class MapShape : std::uint8_t { Rectangle, Ellipse, Capsule, Marker, Polygon, Polyline, Tile, Text };

/// How a Tiled text object is written.
struct MapTextStyle {
    std::string family = "sans-serif";
    /// The em, in pixels.
    int size = 16;
    /// Straight alpha.
    Rgba8 color = colors::black;
    bool bold = false;
    bool italic = false;
    bool underline = false;
    bool strikeout = false;
    bool kerning = true;
    /// Lines break at the width of its box.
    bool wraps = false;
    /// Where it lies in its box, from (0, 0) at the top left to (1, 1).
    Point align{};
    /// Lines that were wrapped are spread across its box.
    bool justified = false;
};

/// How an entity's icon meets its box: LDtk's tile render modes.
enum class MapIconFit : std::uint8_t {
    Stretch,
    FitInside,
    Cover,
    FullSizeCropped,
    FullSizeUncropped,
    Repeat,
    NineSlice
};

/// A Tiled object, with its template applied; a tile's collision shape; or an LDtk entity. Tiles are drawn, and text if
/// the game asks.
struct MapObject {
    /// Tiled's ID. `Map::addObject` gives negative ones.
    int id = 0;
    /// LDtk's instance ID.
    std::string iid{};
    std::string name{};
    /// Its class, its tile's class, or its LDtk entity type.
    std::string type{};
    MapShape shape = MapShape::Rectangle;
    /// As saved, without its layer's offset: a shape's top left, a tile's alignment point or an entity's pivot. On an
    /// isometric or oblique map it is measured along the grid; `MapGrid::objectToWorld` converts it.
    Point position{};
    /// A tile object that was saved with none is 0 by 0 until a Map gives it its tile's size.
    Point size{};
    /// Where `position` lies in its box, from (0, 0) at the top left to (1, 1).
    Point anchor{};
    /// Degrees clockwise about `position`.
    double rotation = 0;
    float opacity = 1;
    bool visible = true;
    /// The corners of a polygon or a polyline, from `position`.
    std::vector<Point> points{};
    std::string text{};
    MapCell tile{};
    /// The picture that LDtk shows for an entity.
    MapImageArea icon{};
    std::vector<std::string> tags{};
    /// Its own and its template's, then those that it inherits from its tile and from its class.
    Properties properties{};
    /// For Weft's own use: tells apart the objects of a Map whose IDs are the same, or missing.
    int namesake = 0;
    MapTextStyle textStyle{};
    MapIconFit iconFit = MapIconFit::Stretch;
    /// The texels of a nine-slice icon that do not repeat: top, right, bottom and left.
    std::array<int, 4> iconBorders{};

    /// Its box before rotation, in the units of `position`. A polygon's or a polyline's is the one round its `points`.
    Rect box() const;
};

struct MapTileFrame {
    /// A tile of the same tileset.
    int tile = 0;
    int milliseconds = 0;
};

/// What a tileset says about one tile.
struct MapTile {
    int id = 0;
    std::string type{};
    /// Its own picture, in a collection of images.
    MapImageArea picture{};
    std::vector<MapTileFrame> animation{};
    /// In pixels from the tile's top left, before flips.
    std::vector<MapObject> collision{};
    /// LDtk's enum tags.
    std::vector<std::string> tags{};
    /// LDtk's custom data is the text "data".
    Properties properties{};
};

/// One terrain of a set, which Tiled's files call a Wang colour.
struct MapTerrain {
    std::string name{};
    /// The tile that stands for it, or -1. If that has no marks, it is painted where the terrain joins nothing.
    int tile = -1;
    double probability = 1;
};

struct MapTerrainTile {
    int tile = 0;
    /// The terrain at each side and corner, clockwise from the top: its index plus 1, or 0 for none.
    std::array<std::uint8_t, 8> marks{};
    double probability = 1;
};

/// Tiles that join one another, by their corners, their sides or both: a Wang set.
struct MapTerrainSet {
    std::string name{};
    std::vector<MapTerrain> terrains{};
    std::vector<MapTerrainTile> tiles{};
    /// How its tiles may be changed to fit.
    bool flipsX = false;
    bool flipsY = false;
    bool rotates = false;
    /// A tile is changed only where none fits as it is.
    bool prefersUnchanged = false;
};

struct MapTileset {
    std::string name{};
    std::string type{};
    /// The `MapCell::id` of its tile 0.
    std::uint32_t firstId = 1;
    /// The sheet; -1 for a collection of images.
    int image = -1;
    PixelSize tileSize{};
    int margin = 0;
    int spacing = 0;
    /// Tiles in a row of the sheet; 0 is as many as fit.
    int columns = 0;
    /// Moves every tile as it is drawn.
    IntPoint offset{};
    /// Tiles in a tile layer are scaled to the map's grid.
    bool fitsGrid = false;
    /// A scaled tile keeps its shape, centred.
    bool keepsAspect = false;
    /// The `MapObject::anchor` of its tile objects; left out, the bottom left, or the bottom on an isometric map.
    std::optional<Point> objectAnchor{};
    /// Only those with something to say, in order of ID.
    std::vector<MapTile> tiles{};
    Properties properties{};
    std::vector<MapTerrainSet> terrainSets{};

    /// Null if nothing is said about it.
    const MapTile* find(int id) const;
};

/// An LDtk tile that is stacked on another, off the grid, not the grid's size or translucent.
struct LooseTile {
    MapCell cell{};
    /// Its top left, without its layer's offset.
    IntPoint position{};
    float opacity = 1;
};

/// One kind of cell in an LDtk IntGrid layer.
struct IntGridValue {
    int value = 0;
    std::string name{};
    Rgba8 color{};
};

enum class MapLayerKind : std::uint8_t { Tiles, Objects, Image, Group };

/// Offset, parallax, opacity, tint and visibility already include those of the groups round the layer. Its blend does
/// not: as in Tiled, a group's has no effect.
struct MapLayer {
    std::string name{};
    std::string type{};
    MapLayerKind kind = MapLayerKind::Tiles;
    /// The index of the group that holds it, or -1.
    int parent = -1;
    bool visible = true;
    /// Whether it shows when its groups do.
    bool ownVisible = true;
    float opacity = 1;
    /// Straight alpha.
    Rgba8 tint = colors::white;
    BlendMode blend = BlendMode::Normal;
    Point offset{};
    /// How fast it moves with the camera.
    Vec2 parallax{1, 1};
    /// Its scale while parallax is on. It shrinks towards the map's parallax origin.
    double parallaxScale = 1;
    Properties properties{};

    /// The map's grid, or an LDtk layer's own.
    MapGrid grid{};
    CellGrid cells{};
    /// Drawn over `cells`, in order.
    std::vector<LooseTile> looseTiles{};
    /// An IntGrid, row-major, `grid.size.width` wide; 0 is empty.
    std::vector<int> values{};
    std::vector<IntGridValue> valueKinds{};

    std::vector<MapObject> objects{};
    /// Objects are drawn in order of y on the screen; otherwise in file order.
    bool sortsObjects = true;

    /// An image layer's picture, with its top left at `offset`; -1 for none.
    int image = -1;
    Point imageScale{1, 1};
    bool repeatX = false;
    bool repeatY = false;
    /// The picture is cut to this, to the nearest whole texel outside it.
    std::optional<Rect> clip{};

    /// For Weft's own use: LDtk's auto-layer rules; null if it has none.
    std::shared_ptr<detail::AutoTiling> autoTiling{};

    /// The IntGrid's value; 0 outside it.
    int valueAt(IntPoint cell) const;
};

/// One level of an LDtk project, or one map of a Tiled world.
struct MapLevel {
    std::string name{};
    std::string iid{};
    /// Empty in a project of one world.
    std::string world{};
    /// Its place in its world.
    IntRect area{};
    int depth = 0;
    /// The IIDs of the LDtk levels that touch it.
    std::vector<std::string> neighbours{};
    /// A Tiled map's file.
    std::filesystem::path file{};
    /// Where its map's own (0, 0) is, from the top left of `area`. An infinite map may have cells before that.
    IntPoint origin{};
};

struct MapData {
    MapFormat format = MapFormat::Tiled;
    std::string type{};
    MapGrid grid{};
    bool infinite = false;
    /// The rectangle of the grid, or of an infinite map's chunks, grown by the layers' offsets.
    IntRect bounds{};
    std::optional<Rgba8> background{};
    /// All layers line up when the camera is centred here. Tiled saves it with the opposite sign.
    Point parallaxOrigin{};
    /// Back to front, with each group before what it holds.
    std::vector<MapLayer> layers{};
    /// In order of `firstId`.
    std::vector<MapTileset> tilesets{};
    std::vector<MapImage> images{};
    Properties properties{};
    /// Every level of an LDtk project, and the index of this one.
    std::vector<MapLevel> levels{};
    int level = 0;
    /// The map's own file, then every other that it uses.
    std::vector<std::filesystem::path> files{};
    /// `MapOptions::project`, or the one that was found.
    std::optional<std::filesystem::path> project{};

    /// The first layer with this name, or with this path through groups, such as "Town/Roofs". Null if there is none.
    const MapLayer* findLayer(std::string_view name) const;
    /// The first object with this name, IID or, failing those, type. Null if there is none.
    const MapObject* findObject(std::string_view name) const;
    /// The tileset that a cell draws from; its tile there is `cell.id() - firstId`. Null for an empty cell.
    const MapTileset* tilesetOf(MapCell cell) const;
    /// Null if the cell is empty or its tileset says nothing about its tile.
    const MapTile* tileOf(MapCell cell) const;
};

struct MapOptions {
    /// An LDtk level's name, "World/Level" or IID; left out, the first.
    std::string level{};
    FileSource files{};
    /// The `.tiled-project` whose classes give properties their defaults; empty for none. Left out, the nearest at or
    /// above the map, among the folders that `files` can list.
    std::optional<std::filesystem::path> project{};
};

/// Reads a Tiled map (XML or JSON) or an LDtk project, told apart by content, but none of its images. Throws FileError.
MapData readMap(const std::filesystem::path& path, const MapOptions& options = {});
/// The same from memory. `path` names it in messages, and the files that it refers to are relative to it.
MapData readMapFromMemory(std::span<const std::uint8_t> bytes, const std::filesystem::path& path,
                          const MapOptions& options = {});

/// Lays all the tiles of an LDtk level's auto-layers afresh from its IntGrid values, for a level that a game has made
/// or changed as data. Throws FileError if a layer's rules are damaged, or lay more than `limits::mapItems` tiles.
void runAutoLayerRules(MapData& map);

}  // namespace weft
