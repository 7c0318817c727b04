// The questions that can be asked of solids. Outlines are met edge by edge, so they need not be convex.
//
// An edge counts only if a box would sink into it by `skin`, and the one that it would sink into first is the one that
// it hits. An edge between two tiles lies behind the surface that they share, so it is never first and nothing catches
// on it. The box is then stopped where it just touches, so it rests on whole pixels and fits a gap of its own size.
#pragma once

#include "world/collision/solids.h"

namespace weft::detail {

inline constexpr double skin = 1.0 / 1024;
/// More than the rounding of any coordinate in a map.
inline constexpr double hair = 1.0 / (1 << 20);

struct Contact {
    MapHit hit;
    /// The y of the upper end of the edge.
    double top = 0;
};

/// For a box that starts in no solid.
std::optional<Contact> firstContact(const Solids& solids, const Rect& box, Point step, bool dropThrough = false);
std::optional<MapHit> firstOnRay(const Solids& solids, Point from, Point to);
std::optional<MapHit> anyOverlap(const Solids& solids, const Rect& box);
/// The shortest step along an axis that takes a box out of all solids, if there is one of at most `most`.
std::optional<Point> wayOut(const Solids& solids, const Rect& box, double most);

}  // namespace weft::detail
