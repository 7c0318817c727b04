// Which of a world's levels are loaded, and what is kept of those that are not.
#pragma once

#include <weft/map_world.h>

#include "world/map_state.h"
#include "world/watched_files.h"

namespace weft::detail {

/// What messages call a world.
inline std::string worldName(const MapWorldData& data) {
    return data.files.empty() ? "the world" : pathText(data.files.front());
}

/// Levels are named by their place in `data().levels`, which only `reloadChanged` changes.
class LevelStore {
public:
    /// What a level takes of the limits on loaded levels.
    struct Weight {
        std::int64_t cells = 0, items = 0, layers = 0;
    };
    /// A level that the game changed, while it is not loaded.
    struct Saved {
        MapData data;
        int lowestObjectId;
    };
    struct Slot {
        std::unique_ptr<Map> map;
        std::unique_ptr<Saved> saved;
        Weight weight;
        Key key;
        /// When something was last near it, by `clock_`.
        std::uint64_t wantedAt = 0;
        /// For LevelLayers: the first and the last of the drawn ticks in a row on which it was in a frame.
        std::uint64_t drawnSince = 0, drawnUntil = 0;

        // While the world is watched:

        WatchedFiles files;
        /// Its files are to be read at the next check: they have changed, or could not be loaded.
        bool stale = false;
        bool warned = false;
    };

    LevelStore(Renderer& renderer, MapWorldData data);

    Renderer& renderer() const { return renderer_; }
    const MapWorldData& data() const { return data_; }
    Slot& slot(int level) { return slots_[level]; }
    const Slot& slot(int level) const { return slots_[level]; }
    /// Throws std::invalid_argument if there never was such a level, and is nothing if a reload took it away.
    std::optional<int> find(std::string_view name) const;
    /// In rising order.
    std::span<const int> loaded() const { return loaded_; }
    /// Changes whenever a Map goes.
    std::uint64_t drops() const { return drops_; }

    /// Calls `visit(level)` for each level at `depth` that meets `area`, back to front.
    void forEachIn(const Rect& area, auto&& visit) const {
        areas_.forEach(area, [&](int level) {
            if (data_.levels[level].depth == depth) visit(level);
        });
    }
    /// Whether a loaded level has this layer.
    bool hasLayer(int level, std::string_view name) const;
    /// Levels may differ, so a layer's name is only suspect while no level has had it.
    void warnIfNoLevelHas(std::string_view layer) const;

    void loadNear(const Rect& area);
    Map& load(int level);
    /// For the game. What an edit has broken or taken away is given as it was, outside the world.
    Map& loadNamed(std::string_view name);
    void reset(int level);
    /// Throws std::logic_error, naming `call`, inside a handler.
    void requireNoHandler(std::string_view call) const;

    /// The world is watched while a copy of the result lasts.
    std::shared_ptr<const void> watch();
    bool watched() const { return !watch_.expired(); }
    /// Reads again what has changed. It only logs failures.
    void reloadChanged();
    /// How many of those calls have changed anything.
    std::uint64_t reloads() const { return reloads_; }

    int depth;
    double margin = 256;
    MapWorld::LoadHandler onLoad;
    MapWorld::DropHandler onDrop;
    mutable NameSet warnings;

private:
    /// A level as it last was, in case an edit breaks it or takes it away.
    struct Former {
        MapData data;
        /// Made of `data`, once the game has asked.
        Map* standIn = nullptr;
    };

    void indexLevels();
    void advanceClock();
    bool isForgotten(int level) const;
    void requireRoom();
    /// Takes account of a map that was just loaded or reloaded, and tells the game.
    void arrive(int level, bool fresh);
    void leave(int level, Map& map);
    void drop(int level);

    void followFiles(int level, WatchedFiles::Files files);
    /// Makes sure that a level has a Former, if it can.
    bool remember(int level);
    Map& standIn(Former& former, std::string_view cause);
    bool reloadIndex();
    bool reloadLevel(int level);

    Renderer& renderer_;
    MapWorldData data_;
    std::vector<Slot> slots_;
    BoxRuns areas_;
    std::vector<int> loaded_;
    /// Kept so that a warm frame allocates nothing.
    std::vector<int> near_;
    ArtShelf shelf_;
    std::shared_ptr<MapIcons> icons_ = std::make_shared<MapIcons>();
    /// By atlas: the art of dropped levels that the game has made sprites of.
    std::map<std::uint32_t, ArtOwner> lent_;
    mutable NameSet layersSeen_;
    std::uint64_t drops_ = 0;
    int handlersRunning_ = 0;

    /// Counts the ticks on which the world was used; until the renderer's tick has moved, the calls.
    std::uint64_t clock_ = 0;
    std::uint64_t lastTick_;
    bool ticks_ = false;

    std::weak_ptr<const void> watch_;
    WatchedFiles indexFiles_;
    WatchedFiles shelfFiles_;
    bool indexStale_ = false;
    bool warnedOfIndex_ = false;
    std::uint64_t reloads_ = 0;
    /// The levels before each reload of the index that added or removed any. The game may hold pointers to them.
    std::vector<std::vector<MapLevel>> earlier_;
    OutgrownLists outgrown_;
    /// By IID.
    std::map<std::string, Former> formers_;
    /// The game may hold references to these, and sprites made from them.
    std::list<Map> standIns_;
};

}  // namespace weft::detail
