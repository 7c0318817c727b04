// Draws shapes that are made of whole units. A back end that fills boxes is given a box for each run. For any other, a
// circle or a stretch of a line that has been drawn before is one quad in place of one for each run.
#pragma once

#include "batch/box_scanner.h"
#include "device/piece_cache.h"

namespace weft::detail {

/// White pictures of shapes.
struct ShapeStamps {
    explicit ShapeStamps(DeviceCore& core) : cache{core, seam::TextureUse::Art} {}

    /// Whether a batch draws the same with them. Their clear pixels must change nothing, nor their texture its order.
    static bool suit(const BatchOptions& options, const DeviceCore& core);

    PieceCache cache;
    /// Hashes of circles that were drawn run by run. One is worth a stamp only if it comes again.
    std::array<std::uint32_t, 4096> seen{};
};

class UnitPen {
public:
    /// Units within this of (0, 0) can be ints.
    static constexpr double reach = 1 << 20;

    /// `stamps` may be null.
    UnitPen(SpriteQueue& queue, const seam::Patch& white, const QuadStyle& style, ShapeStamps* stamps = nullptr);

    /// `area` is of whole units.
    void fill(const Rect& area);
    /// Only its steps from `first` up to `end`, counted from its start.
    void line(const UnitLine& line, int first, int end);
    /// The units whose centres are within `radius` of `center`, and not within `holeRadius`.
    void ring(Point center, double radius, double holeRadius);

private:
    bool scansUpright() const {
        return scanner_.way() == BoxScanner::Way::Whole || scanner_.way() == BoxScanner::Way::Upright;
    }
    /// Each queues as boxes the rectangles, up to `most`, that `walk(add)` gives.
    void scanUpright(int most, IntRect bounds, const auto& walk);
    /// False, with nothing queued, if they must be drawn by a quad of `size`.
    bool scanTurned(int most, PixelSize size, const auto& walk);
    /// Draws `runs` whole runs as one stretch. False if there is no room for its stamp.
    bool stretch(LineWalk& walk, int runs);
    bool stampRing(IntPoint whole, Point part, double radius, double holeRadius);
    /// Each texel is a unit.
    void put(const seam::Patch& patch, IntPoint at);
    void putTurned(seam::Patch patch, IntPoint at);
    /// A new stamp of the rectangles that `draw(fill)` gives. It has no texture if there is no room.
    seam::Patch stampOf(std::uint64_t key, PixelSize size, const auto& draw);

    SpriteQueue& queue_;
    seam::Patch white_;
    QuadStyle style_;
    BoxScanner scanner_;
    /// Pixels to a unit, or 0 if that is no whole number; and the first pixel of unit (0, 0).
    int scale_ = 0;
    IntPoint origin_{};
    ShapeStamps* stamps_ = nullptr;
};

}  // namespace weft::detail
