#pragma once

#include <list>

#include "world/map_layer_builder.h"

namespace weft {

struct Map::State {
    struct FoundLayer {
        detail::LoadedMap& map;
        int index;
    };

    State(Renderer& on, MapData data, FileSource source, detail::ArtShelf* shelf = nullptr);

    /// The layer that a game names, or else the last of that name that a reload took away. Throws std::invalid_argument
    /// if there never was one.
    FoundLayer find(std::string_view name, std::optional<MapLayerKind> kind = {});
    /// The layers that `options` sorts with the game's sprites, in rising order, until the next call.
    std::span<const int> findSorted(const MapDrawOptions& options);
    /// Whether a cell or an object of `map` can be given this tile. If a reload took it away, that is only a warning.
    bool mayUse(const detail::LoadedMap& map, MapCell cell);
    /// Tells the layer's index, and what is kept for drawing, that a cell was set.
    void cellChanged(detail::LoadedMap& map, int layer, IntPoint at);
    /// Reads the map's files again. Throws FileError, and then changes nothing.
    void reload();
    /// The same with data that was read. `leaving` runs once it is sure to be taken.
    void reload(MapData data, const std::function<void()>& leaving);
    void warnOnce(const auto&... cause) {
        detail::warnOnce(warnings, detail::text(detail::mapName(current->data), ": ", cause...));
    }

    Renderer& renderer;
    FileSource files;
    std::unique_ptr<detail::LoadedMap> current;
    /// What it was before each reload that took something away, newest first. The game may hold sprites made from these
    /// and references to them.
    std::list<std::unique_ptr<detail::LoadedMap>> earlier;
    /// From then on, what is wrong with it may be the fault of an edit, which must not end the game.
    bool reloaded = false;
    /// Of `current`; never empty.
    std::optional<detail::MapLayerBuilder> builder;
    detail::CameraHistory cameras;
    /// The levels of a world have the same.
    std::shared_ptr<detail::MapIcons> icons = std::make_shared<detail::MapIcons>();
    /// Kept so that a warm frame allocates nothing.
    std::vector<int> sortedLayers;

    /// It is a level of a world, which may lack a layer that others have.
    bool isLevel;
    /// The game has changed it, so a world keeps its data when it goes.
    bool edited = false;
    /// Those of the game's sprites, which a world keeps too.
    detail::LockedSet<std::uint32_t> lentAtlases;

    /// As the game named them.
    detail::NameSet usedLayers;
    /// Those whose z the game has asked for.
    detail::NameSet layersFoundByZ;
    detail::NameSet warnings;
    bool warnedOfOutsideCell = false;
    /// Added objects count down, so that no reload can bring another with the same ID.
    int lowestObjectId = 0;
};

/// The way in for the parts that work on a Map.
struct detail::MapInside {
    static Map::State& of(const Map& map) { return map.state(); }
    static Map::State& toEdit(Map& map) {
        map.state().edited = true;
        return map.state();
    }
    static Map levelOf(Renderer& renderer, MapData data, const FileSource& files, ArtShelf& shelf) {
        return Map{std::make_unique<Map::State>(renderer, std::move(data), files, &shelf)};
    }
};

}  // namespace weft
