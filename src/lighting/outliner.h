// Turns shapes, silhouettes and maps into polygons for an EdgeSet.
#pragma once

#include <weft/shape.h>

#include "lighting/art_pixels.h"
#include "lighting/edge_set.h"

namespace weft::detail {

class Outliner {
public:
    /// What follows is added to `edges`, through an affine transform.
    void aim(EdgeSet& edges, const Transform& toEdges);

    /// An empty list to put corners in, before `addPolygon` or `addLine`.
    std::vector<Point>& begin();
    void addPolygon();
    /// It has no thickness to speak of.
    void addLine();

    /// But for its transform.
    void add(const ShapePoints& shape);
    /// The pixels that are at least half opaque.
    void add(const ArtPixels& art);

private:
    void dropRepeats();
    /// Makes the path a polygon with no inside, by going back along it.
    void doubleBack();
    /// Replaces the polygon by the outline of all that is within `radius` of it.
    void grow(double radius);
    void addRuns(PixelSize size, bool upright);

    EdgeSet* edges_ = nullptr;
    Transform toEdges_;
    std::vector<Point> path_, grown_;
    /// A silhouette, with a clear pixel all round it.
    std::vector<std::uint8_t> alphas_;
};

/// Solids that are found afresh for each frame.
class OutlineSource {
public:
    virtual ~OutlineSource() = default;
    /// Adds at least those that meet `area`.
    virtual void show(const Rect& area, Outliner& outliner) const = 0;
};

}  // namespace weft::detail
