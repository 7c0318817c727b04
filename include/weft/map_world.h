// A Tiled world or an LDtk world, whose levels are loaded while a camera is near them.
// Library: weft::world
#pragma once

#include <weft/map.h>
#include <weft/map_world_data.h>

namespace weft {

namespace detail {
struct MapWorldState;
}

/// Each loaded level is a Map in the world's pixels, which lasts until the level is dropped. One that the game has
/// changed comes back with its changes. A call that names a level, by name or IID, throws std::invalid_argument if
/// there is none. The renderer must not move or go while this is used. One that was moved from throws std::logic_error.
class MapWorld {
public:
    /// `fresh` is false if the level has come back with the game's changes.
    using LoadHandler = std::function<void(const MapLevel& level, Map& map, bool fresh)>;
    using DropHandler = std::function<void(const MapLevel& level, Map& map)>;

    /// The z of the layer that holds `MapDrawOptions::sprites`; the seven on each side are free for a game's own
    /// layers. A world takes twice this range in all. Add `MapDrawOptions::z`.
    static constexpr int zOfSprites = -(1 << 19);

    /// Loads no level yet. Throws std::invalid_argument if two levels have one IID, or one is out of range.
    MapWorld(Renderer& renderer, MapWorldData data);
    ~MapWorld();
    MapWorld(MapWorld&&) noexcept;
    MapWorld& operator=(MapWorld&&) noexcept;

    /// Does `loadNear` for what `camera` sees, and adds those levels as `Map::addLayers` adds one. The sorted layers of
    /// all levels are drawn as one. Any number of cameras may share a world.
    void addLayers(FrameDrawState& frame, const Camera& camera, const MapDrawOptions& options = {});
    /// The layer of a level that the last `addLayers` showed at this z, to find a frame's layers by. Null for any
    /// other.
    const MapLayer* layerAt(int z) const;

    /// Loads the levels within `margin` of `area`, and drops those that nothing has been near for 16 ticks. Throws
    /// FileError if one cannot be loaded, unless the world is watched, and Error past the limits on loaded levels.
    void loadNear(const Rect& area);
    /// Loads a level at any depth, and counts as being near it. Throws as `loadNear` does. If the world is watched, a
    /// level that an edit has broken or removed is given as it was, unseen; one that could never be read still throws.
    Map& load(std::string_view level);
    /// Null if it is not loaded now.
    Map* loaded(std::string_view level);
    const Map* loaded(std::string_view level) const;
    /// Drops a level now, and forgets the game's changes to it.
    void reset(std::string_view level);

    // A handler may call `load`, but nothing that drops levels or sets handlers: that throws std::logic_error.

    /// Runs once a level is loaded, before it is drawn. What it changes does not by itself make the level a changed
    /// one.
    void onLoad(LoadHandler handler);
    /// Runs before a level goes, but not when the whole world does.
    void onDrop(DropHandler handler);

    /// Its levels and properties. A level's area is corrected when it is loaded.
    const MapWorldData& data() const;
    /// The rectangle round the levels at `depth`, in world pixels.
    Rect bounds() const;
    /// The frontmost level at `depth` whose area holds `place`, loaded or not. Null if there is none.
    const MapLevel* levelAt(Point place) const;

    /// The LDtk depth whose levels are drawn, loaded by nearness and collided with.
    int depth() const;
    void depth(int depth);
    /// How near a level must be to be loaded, in world pixels: 256 at first. It stays while it is within twice that.
    double margin() const;
    void margin(double pixels);

private:
    friend struct detail::MapWorldState;

    std::unique_ptr<detail::MapWorldState> state_;
};

/// Reads a Tiled `.world` file or an LDtk project, and loads no level yet. Throws FileError.
MapWorld loadMapWorld(Renderer& renderer, const std::filesystem::path& path, const MapWorldOptions& options = {});

}  // namespace weft
