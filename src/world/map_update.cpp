#include "world/map_update.h"

#include <algorithm>
#include <tuple>

namespace weft::detail {
namespace {

// A new field does not compile until it is named here.
#define WEFT_FIELDS_OF(Type, ...)                         \
    auto fieldsOf(std::add_lvalue_reference_t<Type> it) { \
        auto& [__VA_ARGS__] = it;                         \
        return std::tie(__VA_ARGS__);                     \
    }
WEFT_FIELDS_OF(Properties, items)
WEFT_FIELDS_OF(MapImage, path, embedded, pixels, colorKey)
WEFT_FIELDS_OF(MapTextStyle, family, size, color, bold, italic, underline, strikeout, kerning, wraps, align, justified)
WEFT_FIELDS_OF(MapObject, id, iid, name, type, shape, position, size, anchor, rotation, opacity, visible, points, text,
               tile, icon, tags, properties, namesake, textStyle, iconFit, iconBorders)
WEFT_FIELDS_OF(MapTile, id, type, picture, animation, collision, tags, properties)
WEFT_FIELDS_OF(MapTerrain, name, tile, probability)
WEFT_FIELDS_OF(MapTerrainSet, name, terrains, tiles, flipsX, flipsY, rotates, prefersUnchanged)
WEFT_FIELDS_OF(MapTileset, name, type, firstId, image, tileSize, margin, spacing, columns, offset, fitsGrid,
               keepsAspect, objectAnchor, tiles, properties, terrainSets)
WEFT_FIELDS_OF(IntGridValue, value, name, color)
WEFT_FIELDS_OF(MapLayer, name, type, kind, parent, visible, ownVisible, opacity, tint, blend, offset, parallax,
               parallaxScale, properties, grid, cells, looseTiles, values, valueKinds, objects, sortsObjects, image,
               imageScale, repeatX, repeatY, clip, autoTiling)
WEFT_FIELDS_OF(MapLevel, name, iid, world, area, depth, neighbours, file, origin)
WEFT_FIELDS_OF(MapData, format, type, grid, infinite, bounds, background, parallaxOrigin, layers, tilesets, images,
               properties, levels, level, files, project)
#undef WEFT_FIELDS_OF

template <class T>
concept HasFields = requires(T& it) { fieldsOf(it); };

/// It gives out no pointer to anything that an assignment would free.
template <class T>
concept Overwritable =
    std::is_trivially_copyable_v<T> || std::same_as<T, CellGrid> || std::same_as<T, std::shared_ptr<AutoTiling>>;

/// Whether `visit` holds for each field of `now` with the same field of `next`.
template <HasFields T>
bool allFields(T& now, T& next, const auto& visit) {
    const auto old = fieldsOf(now), fresh = fieldsOf(next);
    return [&]<std::size_t... Field>(std::index_sequence<Field...>) {
        return (visit(std::get<Field>(old), std::get<Field>(fresh)) && ...);
    }(std::make_index_sequence<std::tuple_size_v<decltype(old)>>{});
}

// The numbers that say which thing it is, or how others name it.
bool isSameThing(const auto&, const auto&) { return true; }
bool isSameThing(const MapObject& a, const MapObject& b) { return a.id == b.id; }
bool isSameThing(const MapTile& a, const MapTile& b) { return a.id == b.id; }
bool isSameThing(const MapTileset& a, const MapTileset& b) { return a.firstId == b.firstId; }
bool isSameThing(const MapLayer& a, const MapLayer& b) { return a.kind == b.kind && a.parent == b.parent; }
bool isSameThing(const MapData& a, const MapData& b) {
    return a.grid.orientation == b.grid.orientation && a.layers.size() == b.layers.size() &&
           a.tilesets.size() == b.tilesets.size() && a.images.size() == b.images.size();
}

/// Whether `next` has all that `now` has.
struct Covers {
    template <class T>
    bool operator()(T& now, T& next) const {
        if constexpr (Overwritable<T>) {
            return true;
        } else if constexpr (HasFields<T>) {
            return isSameThing(now, next) && allFields(now, next, *this);
        } else {
            return now == next;
        }
    }
    bool operator()(Image& now, Image& next) const { return now.size() == next.size(); }
    bool operator()(Property& now, Property& next) const {
        if (now.name != next.name || now.type != next.type || now.value.index() != next.value.index()) return false;
        auto* members = std::get_if<Properties>(&now.value);
        return members == nullptr || (*this)(*members, *std::get_if<Properties>(&next.value));
    }
    /// Like cells, these come and go as a level is painted, by the game too.
    bool operator()(std::vector<LooseTile>&, std::vector<LooseTile>&) const { return true; }
    template <class T>
    bool operator()(std::vector<T>& now, std::vector<T>& next) const {
        std::size_t found = 0;
        for (T& item : next) {
            if (found < now.size() && (*this)(now[found], item)) ++found;
        }
        return found == now.size();
    }
};

/// A game may hold a view of a text, and a short one lies inside its Property.
bool changesText(const auto&, const auto&) { return false; }
bool changesText(const Property& now, const Property& next) {
    const auto* old = std::get_if<std::string>(&now.value);
    return old != nullptr && *old != *std::get_if<std::string>(&next.value);
}

/// For pairs of which `Covers` holds.
struct Update {
    template <class T>
    bool operator()(T& now, T& next) const {
        if constexpr (Overwritable<T>) {
            now = std::move(next);
        } else if constexpr (HasFields<T>) {
            allFields(now, next, *this);
        }
        return true;
    }
    bool operator()(Image& now, Image& next) const {
        std::ranges::copy(next.pixels(), now.pixels().begin());
        return true;
    }
    bool operator()(Property& now, Property& next) const {
        if (auto* members = std::get_if<Properties>(&now.value))
            return (*this)(*members, *std::get_if<Properties>(&next.value));
        if (!std::holds_alternative<std::string>(now.value)) now.value = std::move(next.value);
        return true;
    }
    template <class T>
    bool operator()(std::vector<T>& now, std::vector<T>& next) const {
        const std::size_t both = std::min(now.size(), next.size());
        bool stays = next.size() <= now.capacity();
        for (std::size_t i = 0; stays && i < both; ++i)
            stays = Covers{}(now[i], next[i]) && !changesText(now[i], next[i]);
        if (!stays) {
            // With room to double, all that a growing list leaves behind is less than its own size.
            if (next.size() > now.capacity()) next.reserve(2 * next.size());
            if (now.capacity() > 0) outgrown.push_back(std::make_shared<std::vector<T>>(std::move(now)));
            now = std::move(next);
            return true;
        }
        for (std::size_t i = 0; i < both; ++i) (*this)(now[i], next[i]);
        while (now.size() > both) now.pop_back();
        for (std::size_t i = both; i < next.size(); ++i) now.push_back(std::move(next[i]));
        return true;
    }

    OutgrownLists& outgrown;
};

}  // namespace

bool takesNothingAway(MapData& now, MapData& next) { return Covers{}(now, next); }
bool takesNothingAway(std::vector<MapLevel>& now, std::vector<MapLevel>& next) { return Covers{}(now, next); }

void updateInPlace(MapData& now, MapData& next, OutgrownLists& outgrown) { Update{outgrown}(now, next); }
void updateInPlace(std::vector<MapLevel>& now, std::vector<MapLevel>& next, OutgrownLists& outgrown) {
    Update{outgrown}(now, next);
}

}  // namespace weft::detail
