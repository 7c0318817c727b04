// Finds the solid outlines near a path, in the map as it is now.
#pragma once

#include <weft/map_collider.h>

#include "world/map_outline.h"

namespace weft::detail {

struct LoadedMap;

/// A box, or a point, on a straight way. Distances along it are in pixels, so their precision is the same at any speed.
struct Path {
    Path(const Rect& start, Point step);

    /// The rectangle round the box between two distances, with a pixel to spare.
    Rect between(double from, double to) const;

    Rect box;
    /// Of length 1, even if the step has none.
    Point way{1, 0};
    double length;
};

/// One question, put to each outline near its path.
class Probe {
public:
    explicit Probe(const Path& along) : path{along}, horizon{along.length} {}
    virtual ~Probe() = default;

    /// `source` says whose outline it is. One may come more than once.
    virtual void meet(const Outline& outline, bool oneWay, const MapHit& source) = 0;

    const Path path;
    /// Nothing past this distance can change its answer.
    double horizon;
};

class Solids {
public:
    /// It must stay where it is.
    explicit Solids(const MapCollider& collider) : collider_{collider}, options_{collider.options_} {}

    const MapColliderOptions& options() const { return options_; }
    void showTo(Probe& probe) const;
    /// One layer or group of a map, which is `level` of a world or else null.
    void showLayer(const Map& map, std::string_view name, const MapLevel* level, Probe& probe) const;

private:
    void showCells(const LoadedMap& map, int index, const MapLevel* level, Probe& probe) const;
    void showItems(const LoadedMap& map, int index, const MapLevel* level, Probe& probe) const;
    /// `shape` is as `LayerOutlines` gives it.
    void show(const LoadedMap& map, const Outline& outline, const MapObject* shape, const MapHit& source,
              Probe& probe) const;

    const MapCollider& collider_;
    const MapColliderOptions& options_;
};

}  // namespace weft::detail
