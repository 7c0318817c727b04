#include "world/levels/level_store.h"

#include <weft/limits.h>

#include "formats/map/map_geometry.h"
#include "formats/world/tiled_world.h"

namespace weft::detail {
namespace {

/// Ticks that a level stays after the last camera has left. Cameras that take turns then do not drop each other's.
constexpr std::uint64_t levelPatience = 16;

class HandlerScope {
public:
    explicit HandlerScope(int& running) : running_{++running} {}
    ~HandlerScope() { --running_; }
    HandlerScope(const HandlerScope&) = delete;
    HandlerScope& operator=(const HandlerScope&) = delete;

private:
    int& running_;
};

LevelStore::Weight weightOf(const MapData& data) {
    LevelStore::Weight weight{.cells = static_cast<std::int64_t>(cellCount(data)), .layers = std::ssize(data.layers)};
    for (const MapLayer& layer : data.layers) weight.items += std::ssize(layer.objects) + std::ssize(layer.looseTiles);
    for (const MapTileset& tileset : data.tilesets) weight.items += std::ssize(tileset.tiles);
    return weight;
}

}  // namespace

LevelStore::LevelStore(Renderer& renderer, MapWorldData data)
    : depth{data.depth},
      renderer_{renderer},
      data_{std::move(data)},
      slots_(data_.levels.size()),
      lastTick_{renderer.tick()} {
    std::set<std::string_view> iids;
    for (MapLevel& level : data_.levels) {
        if (level.iid.empty()) level.iid = level.name;
        if (!iids.insert(level.iid).second)
            fail<std::invalid_argument>("two levels have the IID ", inQuotes(level.iid));
        if (!isInRange(level)) fail<std::invalid_argument>("the level ", inQuotes(level.name), " is out of range");
    }
    indexLevels();
}

void LevelStore::indexLevels() {
    std::vector<BoxRuns::Item> areas;
    loaded_.clear();
    for (int level = 0; level < std::ssize(slots_); ++level) {
        areas.push_back({realRect(data_.levels[level].area), level});
        if (slots_[level].map) loaded_.push_back(level);
    }
    areas_.assign(std::move(areas));
}

std::optional<int> LevelStore::find(std::string_view name) const {
    if (const MapLevel* level = data_.findLevel(name)) return static_cast<int>(level - data_.levels.data());
    const auto answers = [&](const MapLevel& level) { return level.iid == name || level.name == name; };
    if (std::ranges::any_of(earlier_ | std::views::join, answers)) return std::nullopt;
    fail<std::invalid_argument>(worldName(data_), " has no level ", inQuotes(name));
}

bool LevelStore::hasLayer(int level, std::string_view name) const {
    if (slots_[level].map->data().findLayer(name) == nullptr) return false;
    layersSeen_.add(name);
    return true;
}

void LevelStore::warnIfNoLevelHas(std::string_view layer) const {
    if (loaded_.empty() || layersSeen_.contains(layer)) return;
    if (std::ranges::any_of(loaded_, [&](int level) { return hasLayer(level, layer); })) return;
    layersSeen_.add(layer);
    warn(text(worldName(data_), ": no level that is loaded has the layer ", inQuotes(layer)));
}

void LevelStore::advanceClock() {
    const bool moved = std::exchange(lastTick_, renderer_.tick()) != renderer_.tick();
    ticks_ = ticks_ || moved;
    if (moved || !ticks_) ++clock_;
}

bool LevelStore::isForgotten(int level) const { return clock_ - slots_[level].wantedAt > levelPatience; }

void LevelStore::loadNear(const Rect& area) {
    requireNoHandler("loadNear or addLayers");
    advanceClock();
    // A point is near what it lies in, whatever the margin.
    const auto within = [&](double distance) { return area.grown(std::max(distance, 0x1p-10)); };
    forEachIn(within(2 * margin), [&](int level) { slots_[level].wantedAt = clock_; });
    near_ = loaded_;
    for (const int level : near_) {
        if (isForgotten(level)) drop(level);
    }

    near_.clear();
    forEachIn(within(margin), [&](int level) { near_.push_back(level); });
    for (const int level : near_) {
        Slot& slot = slots_[level];
        if (slot.map || (slot.stale && watched())) continue;
        try {
            load(level);
        } catch (const Error& error) {
            // If it has a map, the game's handler threw.
            if (!watched() || slot.map) throw;
            slot.stale = true;
            if (!std::exchange(slot.warned, true)) warn(text(error.what(), "; the level is left out until it loads"));
        }
    }
}

void LevelStore::requireRoom() {
    Weight all;
    for (const int level : loaded_) {
        const Weight& each = slots_[level].weight;
        all = {all.cells + each.cells, all.items + each.items, all.layers + each.layers};
    }
    const auto require = [&](std::int64_t count, std::int64_t limit, std::string_view things) {
        if (count < limit) return;
        fail<Error>(worldName(data_), ": its loaded levels together reach the limit of ", limit, ' ', things);
    };
    require(all.cells, limits::mapTotalCells, "cells");
    require(all.items, limits::worldItems, "objects and other items");
    require(all.layers, limits::worldLayers, "layers");
    require(shelf_.tidy(), limits::mapPixels, "pixels");
}

Map& LevelStore::load(int level) {
    Slot& slot = slots_[level];
    slot.wantedAt = clock_;
    if (slot.map) return *slot.map;
    requireRoom();
    MapData data = slot.saved ? slot.saved->data : data_.readLevel(data_.levels[level]);
    slot.map = std::make_unique<Map>(MapInside::levelOf(renderer_, std::move(data), data_.options.files, shelf_));
    MapInside::of(*slot.map).icons = icons_;
    const std::unique_ptr<Saved> saved = std::move(slot.saved);
    if (saved) MapInside::of(*slot.map).lowestObjectId = saved->lowestObjectId;
    loaded_.insert(std::ranges::upper_bound(loaded_, level), level);
    arrive(level, !saved);
    return *slot.map;
}

void LevelStore::arrive(int level, bool fresh) {
    Slot& slot = slots_[level];
    MapLevel& listed = data_.levels[level];
    const MapData& data = slot.map->data();
    if (const MapLevel& found = data.levels.front(); found.area != listed.area) {
        listed.area = found.area;
        listed.origin = found.origin;
        areas_.set({realRect(listed.area), level}, std::identity{});
    }
    slot.weight = weightOf(data);
    slot.key = listed.iid;
    slot.stale = slot.warned = false;
    if (watched()) followFiles(level, data.files);

    const HandlerScope scope{handlersRunning_};
    if (onLoad) onLoad(listed, *slot.map, fresh);
    MapInside::of(*slot.map).edited = !fresh;
}

void LevelStore::leave(int level, Map& map) {
    const HandlerScope scope{handlersRunning_};
    if (onDrop) onDrop(data_.levels[level], map);
}

void LevelStore::drop(int level) {
    Slot& slot = slots_[level];
    leave(level, *slot.map);
    const std::unique_ptr<Map> map = std::move(slot.map);
    std::erase(loaded_, level);
    ++drops_;

    auto& state = MapInside::of(*map);
    for (const std::uint32_t atlas : state.lentAtlases.all()) {
        ArtOwner& kept = lent_[atlas];
        if (!kept) kept = state.current->art.ownerOf({atlas});
        for (const auto& old : state.earlier) kept = kept ? kept : old->art.ownerOf({atlas});
    }
    if (watched()) formers_[data_.levels[level].iid] = Former{state.current->data};
    if (state.edited) {
        slot.saved = std::make_unique<Saved>(Saved{std::move(state.current->data), state.lowestObjectId});
    } else {
        slot.files = {};
        slot.stale = false;
    }
}

void LevelStore::reset(int level) {
    requireNoHandler("reset");
    if (slots_[level].map) drop(level);
    slots_[level] = {};
}

void LevelStore::requireNoHandler(std::string_view call) const {
    if (handlersRunning_ > 0) fail<std::logic_error>("a MapWorld's handler cannot call ", call);
}

}  // namespace weft::detail
