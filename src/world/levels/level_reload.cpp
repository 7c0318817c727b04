// Reloading a world under a running game. Only what has changed is read, so other levels keep the game's changes.
#include <weft/hot_reload.h>

#include "formats/document/document.h"
#include "world/levels/map_world_state.h"

namespace weft {

using namespace detail;

std::shared_ptr<const void> LevelStore::watch() {
    if (data_.files.empty()) fail<std::invalid_argument>("cannot watch a world that came from no file");
    if (std::shared_ptr<const void> known = watch_.lock()) return known;
    indexFiles_.follow(data_.files);
    for (int level = 0; level < std::ssize(slots_); ++level) {
        const Slot& slot = slots_[level];
        if (slot.map || slot.saved) followFiles(level, (slot.map ? slot.map->data() : slot.saved->data).files);
    }
    auto token = std::make_shared<const int>();
    watch_ = token;
    return token;
}

void LevelStore::followFiles(int level, WatchedFiles::Files files) {
    // An LDtk level waits for its project to be parsed again.
    std::erase(files, data_.files.front());
    slots_[level].files.follow(std::move(files));
    shelfFiles_.follow(shelf_.files());
}

void LevelStore::reloadChanged() {
    if (handlersRunning_ > 0) return;
    bool changed = false;
    const auto attempt = [&](bool& warned, const auto& reload) {
        try {
            changed |= reload();
        } catch (...) {
            if (!std::exchange(warned, true)) warnOfFailedReload();
        }
    };
    if (shelfFiles_.changed()) shelf_ = {};
    indexStale_ |= indexFiles_.changed();
    if (indexStale_) attempt(warnedOfIndex_, [&] { return reloadIndex(); });
    for (int level = 0; level < std::ssize(slots_); ++level) {
        Slot& slot = slots_[level];
        slot.stale |= slot.files.changed();
        if (slot.stale) attempt(slot.warned, [&] { return reloadLevel(level); });
    }
    if (changed) ++reloads_;
}

bool LevelStore::remember(int level) try {
    const MapLevel& listed = data_.levels[level];
    if (formers_.contains(listed.iid)) return true;
    const std::unique_ptr<Saved>& saved = slots_[level].saved;
    formers_.emplace(listed.iid, Former{saved ? saved->data : data_.readLevel(listed)});
    return true;
} catch (const FileError&) {
    return false;
}

Map& LevelStore::standIn(Former& former, std::string_view cause) {
    if (former.standIn != nullptr) return *former.standIn;
    warn(text(cause, "; using the level as it was, unseen"));
    MapData data = former.data;
    // A hidden layer can do without its image.
    for (MapLayer& layer : data.layers) layer.visible = layer.ownVisible = false;
    former.standIn =
        &standIns_.emplace_back(MapInside::levelOf(renderer_, std::move(data), data_.options.files, shelf_));
    return *former.standIn;
}

Map& LevelStore::loadNamed(std::string_view name) {
    if (const std::optional<int> level = find(name)) {
        try {
            return load(*level);
        } catch (const FileError& error) {
            // If it has a map, the game's handler threw.
            if (!watched() || slots_[*level].map || !remember(*level)) throw;
            return standIn(formers_.at(data_.levels[*level].iid), error.what());
        }
    }
    std::string iid;
    for (const MapLevel& old : earlier_ | std::views::join) {
        if (old.iid == name || old.name == name) iid = old.iid;
    }
    // An LDtk level keeps its IID when it is renamed.
    if (data_.findLevel(iid) != nullptr) return loadNamed(iid);
    const std::string cause = text(worldName(data_), ": it no longer has the level ", inQuotes(name));
    const auto former = formers_.find(iid);
    if (former == formers_.end()) fail<FileError>(cause);
    return standIn(former->second, cause);
}

bool LevelStore::reloadIndex() {
    MapWorldData next = readMapWorld(data_.files.front(), data_.options);
    std::map<std::string_view, int> nextIndex;
    for (int level = 0; level < std::ssize(next.levels); ++level) nextIndex.emplace(next.levels[level].iid, level);
    const auto isGone = [&](int level) { return !nextIndex.contains(data_.levels[level].iid); };
    for (const int level : std::vector<int>{loaded_}) {
        if (isGone(level)) drop(level);
    }
    // A handler may have loaded another that is gone.
    ++drops_;

    std::vector<Slot> slots(next.levels.size());
    for (int level = 0; level < std::ssize(slots_); ++level) {
        if (isGone(level)) {
            remember(level);
            continue;
        }
        const MapLevel& old = data_.levels[level];
        const int index = nextIndex.at(old.iid);
        MapLevel& now = next.levels[index];
        Slot& slot = slots[index] = std::move(slots_[level]);
        if (!slot.map && !slot.saved) continue;
        slot.stale |= next.project || old.area.position() + old.origin != now.area.position() + now.origin;
        if (slot.stale) continue;
        // It has been measured.
        now.area = old.area;
        now.origin = old.origin;
    }
    if (data_.levels.size() == next.levels.size() && takesNothingAway(data_.levels, next.levels)) {
        updateInPlace(data_.levels, next.levels, outgrown_);
        next.levels = std::move(data_.levels);
    } else {
        earlier_.push_back(std::move(data_.levels));
    }
    data_ = std::move(next);
    slots_ = std::move(slots);
    indexLevels();
    indexFiles_.follow(data_.files);
    indexStale_ = warnedOfIndex_ = false;
    return true;
}

bool LevelStore::reloadLevel(int level) {
    Slot& slot = slots_[level];
    if (!slot.map) {
        // It was changed by the game and dropped, or could not be loaded.
        const bool wanted = !slot.saved && !isForgotten(level);
        if (wanted) {
            load(level);
        } else {
            slot = {};
        }
        return wanted;
    }
    try {
        MapInside::of(*slot.map).reload(data_.readLevel(data_.levels[level]), [&] { leave(level, *slot.map); });
    } catch (const ReloadPutOff& putOff) {
        // Every file was read, so nothing can change until one of them does.
        followFiles(level, *putOff.files);
        slot.stale = false;
        throw;
    }
    arrive(level, true);
    return true;
}

Watch HotReload::watch(MapWorld& world, Then then) {
    LevelStore& levels = MapWorldState::of(world).levels;
    // Another world may be assigned to it, which is then watched in its place.
    auto reload = [&world, token = levels.watch(), seen = levels.reloads()]() mutable {
        LevelStore& now = MapWorldState::of(world).levels;
        if (std::shared_ptr<const void> its = now.watch(); its != token) {
            token = std::move(its);
            seen = now.reloads();
        }
        now.reloadChanged();
        return std::exchange(seen, now.reloads()) != now.reloads();
    };
    return watchBy(std::move(reload), std::move(then));
}

}  // namespace weft
