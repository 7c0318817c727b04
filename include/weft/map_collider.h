// Moves boxes and casts rays through a map.
// Library: weft::world
#pragma once

#include <weft/map.h>

namespace weft {

class MapWorld;

namespace detail {
class Probe;
class Solids;
}  // namespace detail

/// Says what is solid. `oneWay`, `ignore` and `only` list names. A thing answers to the class of its collision shape,
/// tile or object, to its LDtk tags, to its IntGrid value's name or number, and to its layer's name.
struct MapColliderOptions {
    /// Tile, IntGrid and object layers, or groups of them. Hidden layers count, and hidden objects do not.
    std::vector<std::string> layers{};
    /// These stop only what comes from above.
    std::vector<std::string> oneWay{};
    std::vector<std::string> ignore{};
    /// If it lists any, all else is ignored.
    std::vector<std::string> only{};
    /// A tile with no collision shapes is open. Otherwise it fills its cell, or a tile object its box.
    bool shapesOnly = false;
    /// All outside `Map::bounds`, or outside a world's levels, is solid.
    bool walledIn = false;
    /// The most pixels by which `slide` and `walk` push a box out of a solid that it starts in.
    double pushOut = 16;
};

/// What a box or a ray met. Its pointers last until the map's objects are next added to or removed from.
struct MapHit {
    /// How much of the way was free, from 0 to 1.
    double fraction = 0;
    /// Where the ray stopped, or the top left of the box.
    Point position{};
    /// Points out of the surface, with length 1. It is (0, 0) for what began inside.
    Point normal{};
    /// Null for the wall of `walledIn`, and for a level that is not loaded.
    const MapLayer* layer = nullptr;
    /// The cell, in a tile or IntGrid layer.
    IntPoint at{};
    MapCell tile{};
    /// The IntGrid's value.
    int value = 0;
    const MapObject* object = nullptr;
    /// In a MapWorld. The other pointers last no longer than it is loaded.
    const MapLevel* level = nullptr;
};

/// Where a box ended, and what stopped it below, at a side and above.
struct MapMove {
    Rect box{};
    /// From where it began.
    Point moved{};
    std::optional<MapHit> floor{};
    std::optional<MapHit> wall{};
    std::optional<MapHit> ceiling{};
    /// It began too deep in a solid to be pushed out, and has not moved.
    bool stuck = false;
};

struct MapWalkOptions {
    /// The steepest floor, in degrees below 90. Anything steeper is a wall.
    double maxSlope = 50;
    /// A box on a floor goes up and down steps of this many pixels.
    double stepHeight = 1;
    /// It falls through what is one-way.
    bool dropThrough = false;
};

/// Keeps nothing of its map, so it sees each edit and reload at once. The map must outlive it and stay where it is.
/// Lengths are in world pixels. Things that overlap by less than 1/1024 only touch. Every call throws
/// std::invalid_argument for a number that is not finite, or a box with a side under 1/64.
class MapCollider {
public:
    /// Throws std::invalid_argument if `options` names no layer, or one that the map lacks.
    MapCollider(const Map& map WEFT_LIFETIME_BOUND, MapColliderOptions options);
    MapCollider(const Map&&, MapColliderOptions) = delete;
    /// Through all the levels at the world's depth, any of which may lack a layer. A level that is not loaded is solid,
    /// unless `only` lists anything.
    MapCollider(const MapWorld& world WEFT_LIFETIME_BOUND, MapColliderOptions options);
    MapCollider(const MapWorld&&, MapColliderOptions) = delete;

    /// For a view from above: goes as far as it can, and spends the rest of the step along what it meets.
    MapMove slide(const Rect& box, Point step) const;
    /// For a view from the side: keeps its speed across up and down slopes, and does not slip on them. `floor` is what
    /// it stands on at the end.
    MapMove walk(const Rect& box, Point step, const MapWalkOptions& options = {}) const;

    /// The first thing in the way of a box.
    std::optional<MapHit> sweep(const Rect& box, Point step) const;
    /// The first thing on a line. One that only grazes a surface passes.
    std::optional<MapHit> castRay(Point from, Point to) const;
    /// Something that the box is in, other than what is one-way.
    std::optional<MapHit> overlap(const Rect& box) const;

private:
    friend class detail::Solids;

    static MapColliderOptions checked(MapColliderOptions options);

    const Map* map_ = nullptr;
    MapColliderOptions options_;
    const MapWorld* world_ = nullptr;
    /// A pointer, so that a game with no world links none of that.
    void (*showWorld_)(const MapWorld&, const detail::Solids&, detail::Probe&) = nullptr;
};

}  // namespace weft
