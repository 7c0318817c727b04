// Finds the units that closed outlines wind round, row by row. However the outlines overlap, each unit comes out once,
// which is what keeps the joints of a translucent line from darkening.
#pragma once

#include <weft/geometry.h>

#include <span>
#include <vector>

namespace weft::detail {

class ScanConverter {
public:
    /// Forgets the outlines, and keeps the memory.
    void clear();
    /// Adds its inside to the shape. Outlines of opposite `winding`, 1 or -1, cancel where they overlap.
    void add(std::span<const Point> outline, int winding = 1) { addEdges(outline, winding, 0); }
    /// Cuts the shape to the inside of `outline`.
    void cutTo(std::span<const Point> outline);

    /// Holds every unit of the shape.
    Rect bounds() const;
    /// Rectangles that do not overlap, of the units of `within` whose centres are in the shape, by the top-left rule.
    /// They last until the next call.
    std::span<const Rect> scan(const Rect& within);

    /// Room for a caller to build an outline in.
    std::vector<Point>& scratch() { return scratch_; }

private:
    struct Side {
        Point top, bottom;
        /// What crossing it adds to the winding of the shape, and to that of the cut.
        int shape, cut;
    };
    struct Crossing {
        double unit;
        const Side* side;
    };

    void addEdges(std::span<const Point> outline, int shape, int cut);
    /// Adds the runs of one row, whose sides are in `active_`, to `found_`.
    void scanRow(const Rect& row);

    std::vector<Side> sides_;
    bool isCut_ = false;
    std::vector<Crossing> active_;
    std::vector<Rect> found_;
    std::vector<Point> scratch_;
};

}  // namespace weft::detail
