// A Tiled map or an LDtk level, ready to draw.
// Library: weft::world
#pragma once

#include <weft/camera.h>
#include <weft/map_data.h>

namespace weft {

class HotReload;
class MapFonts;

namespace detail {
struct MapInside;

/// `Renderer::defaultTickRate`, which the next `takeOfferedTickRate` on this thread returns too; otherwise that returns
/// 0. Together they tell a rate that was left out from an equal one that was given.
double offerDefaultTickRate() noexcept;
double takeOfferedTickRate() noexcept;
constexpr double offeredTickRate() noexcept { return std::is_constant_evaluated() ? 0 : takeOfferedTickRate(); }
}  // namespace detail

struct MapDrawOptions {
    /// The map's layers lie just below this z, 16 apart, so a game's own layers at 0 and up are in front. Two maps in
    /// one frame need ranges that do not meet.
    int z = 0;
    /// The time of tile animations. Left out, the renderer's tick, which GameEngine advances.
    std::optional<std::uint64_t> tick{};
    /// Left out, the rate of the map's renderer.
    double ticksPerSecond = detail::offerDefaultTickRate();
    /// Off, every layer moves with the world, as in an exported picture.
    bool parallax = true;
    /// Set the frame's background to the map's colour, if it has one.
    bool background = true;
    /// A game's sprites, in world pixels, to draw among the tiles or objects of the layer `among`. Whatever stands
    /// lower on the screen is in front: a sprite stands at its `position.y` plus its `z`, and a tile at the bottom of
    /// its cell plus its number property "sortOffset".
    std::span<const Sprite> sprites{};
    /// Left out, `sprites` are sorted with each other in front of the whole map.
    std::string_view among{};
    /// For Weft's own use: what `ticksPerSecond` is while it is left out.
    double offeredRate = detail::offeredTickRate();
    /// More tile and object layers, or groups, to sort with `among` and `sprites`. All are drawn as one, with the z and
    /// the parallax of the frontmost.
    std::span<const std::string_view> amongLayers{};
    /// Text objects are drawn only if this is given.
    const MapFonts* fonts = nullptr;
};

struct MapPaintOptions {
    /// The terrain's border lies in the painted cells, which join those beside them that have it: for roads, walls and
    /// blob sets. Otherwise it fills them and its border lies in the cells around, as with Tiled's whole-tile brush.
    bool within = false;
    /// Chooses between tiles that fit equally well.
    std::uint32_t seed = 0;
};

/// A cell that holds a tile.
struct PlacedCell {
    IntPoint at{};
    MapCell cell{};
    /// In the world, with its layer's offset.
    Rect box{};
};

/// Owns its art, and releases it when it goes. Assigning a newly loaded map replaces it in place; add its layers to a
/// frame again after that. The renderer must not move or go while the map is drawn. A call that names a layer throws
/// std::invalid_argument if there is none; see `MapData::findLayer`. One that was moved from throws
/// std::logic_error, or where it cannot, is empty.
class Map {
public:
    /// Loads the images of a map that was read, changed or made by the game. Throws FileError if a visible layer needs
    /// one that cannot be read; any other such image is a warning.
    Map(Renderer& renderer, MapData data, const FileSource& files = {});
    ~Map();
    Map(Map&&) noexcept;
    Map& operator=(Map&&) noexcept;

    /// Adds the visible layers as `camera` sees them. Any number of cameras may share a map. Only what is on screen
    /// costs time. Throws Error if that is past `limits::mapSprites` or `limits::mapOverdraw`.
    void addLayers(FrameDrawState& frame, const Camera& camera, const MapDrawOptions& options = {}) const;
    /// A z between this layer and the next, for a game's own layer; so are the seven above it. Add `MapDrawOptions::z`.
    int zAbove(std::string_view layer) const;
    /// The z of the frame's layer that shows this one, to find it by and give it effects. Add `MapDrawOptions::z`.
    int zOf(std::string_view layer) const;

    /// Its layers, objects, tilesets and properties.
    const MapData& data() const noexcept;
    const MapLayer& layer(std::string_view name) const;
    /// In world pixels; what a camera's bounds usually are. Unlike `MapData::bounds`, backdrops do not grow it.
    Rect bounds() const noexcept;
    /// The cells with a tile whose boxes meet `world`, row by row.
    std::vector<PlacedCell> cellsIn(std::string_view layer, const Rect& world) const;
    /// The collision shapes of those cells' tiles, or of the visible tile objects whose art or shapes meet `world`, as
    /// outlines in the world, flipped, scaled and placed as the tiles are drawn. A round shape has 16 corners. Each has
    /// `position` (0, 0), and `box()` is the rectangle round it.
    std::vector<MapObject> collisionIn(std::string_view layer, const Rect& world) const;
    /// A tile object's art or an entity's icon, placed in the world but for its layer's offset: the start of a sprite
    /// that the game moves. An icon that repeats, or is cut within a texel, is uploaded once for each size. Throws
    /// std::invalid_argument if it has none.
    Sprite sprite(const MapObject& object) const;

    /// Changes one cell of a tile layer. A tile outside a finite map is drawn, and warned of. Throws FileError if its
    /// tile's image could not be read.
    void setCell(std::string_view layer, IntPoint at, MapCell cell);
    /// Shows or hides a layer, or a group and all that it holds. Throws FileError if an image of theirs could not be
    /// read.
    void setVisible(std::string_view layer, bool visible);

    /// Changes an IntGrid, and the tiles that LDtk's rules lay by it. Cells outside it are left out. Throws as
    /// `runAutoLayerRules` does.
    void setValue(std::string_view layer, IntPoint at, int value) { setValues(layer, {at.x, at.y, 1, 1}, value); }
    void setValues(std::string_view layer, IntRect cells, int value);
    /// Paints a terrain of Tiled's, named as "Grass" or "Set/Grass", and changes the tiles around to meet it. No name
    /// erases. Throws std::invalid_argument for an unknown terrain, and NotSupported on a staggered or hexagonal map.
    void paintTerrain(std::string_view layer, IntRect cells, std::string_view terrain,
                      const MapPaintOptions& options = {});

    // An object is known by its IDs, so a copy serves to name it. Adding or removing one moves the others of its layer
    // in memory. A tile is checked as in `setCell`.

    /// Returns it with an ID of its own.
    MapObject addObject(std::string_view layer, MapObject object);
    /// Makes the map's object the same as this changed copy: to move it, hide it or give it another tile. Returns false
    /// if the map no longer has it.
    bool setObject(const MapObject& object);
    bool removeObject(const MapObject& object);

private:
    friend class HotReload;
    friend struct detail::MapInside;
    struct State;

    explicit Map(std::unique_ptr<State> state);
    State& state() const;

    std::unique_ptr<State> state_;
};

/// Reads a Tiled map or an LDtk level and uploads its art. Throws FileError.
Map loadMap(Renderer& renderer, const std::filesystem::path& path, const MapOptions& options = {});
/// The same from memory. `path` names it in messages; the files that it refers to are relative to it and come from
/// `options.files`.
Map loadMapFromMemory(Renderer& renderer, std::span<const std::uint8_t> bytes, const std::filesystem::path& path,
                      const MapOptions& options = {});

}  // namespace weft
