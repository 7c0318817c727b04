// Turns rectangles of whole units into the boxes of pixels that they cover, under any affine camera. A line or a circle
// is a hundred such rectangles, and a box costs a back end that fills them a few cycles where a quad costs a hundred.
#pragma once

#include "batch/sprite_queue.h"

namespace weft::detail {

/// Each way of scanning writes at `out` the boxes that a quad would cover, and returns where they end. It may write one
/// more. Units are within `UnitPen::reach`.
class BoxScanner {
public:
    /// Whole is for a camera that only moves things and enlarges them by a whole number.
    enum class Way : std::uint8_t { None, Whole, Upright, Turned };

    explicit BoxScanner(const SpriteQueue& queue);

    Way way() const { return way_; }

    [[gnu::always_inline]] seam::Box* whole(IntRect units, seam::Box* out) const {
        const int left = origin_.x + units.x * scale_, top = origin_.y + units.y * scale_;
        return clipped(left, top, left + units.width * scale_, top + units.height * scale_, out);
    }

    [[gnu::always_inline]] seam::Box* upright(IntRect units, seam::Box* out) const {
        const auto edge = [](double at) { return firstPixelFrom(std::min(std::max(at, -1.0), pixelReach)); };
        const int x0 = edge(m_[0] * units.x + m_[2]), x1 = edge(m_[0] * units.right() + m_[2]);
        const int y0 = edge(m_[4] * units.y + m_[5]), y1 = edge(m_[4] * units.bottom() + m_[5]);
        return clipped(std::min(x0, x1), std::min(y0, y1), std::max(x0, x1), std::max(y0, y1), out);
    }

    /// A box for each row. `size` is of the quad that would draw these units, and perhaps others. A back end projects a
    /// quad in single precision, so this gives null if a pixel's centre is too near an edge to say how that would go.
    seam::Box* turned(IntRect units, PixelSize size, seam::Box* out) const;
    /// The most boxes that `turned` writes for a rectangle of up to this size.
    int mostRows(PixelSize size) const;

private:
    /// Where a row of pixels crosses a line between units: at `start + unit * perUnit + row * perRow`.
    struct Crossing {
        double start = 0, perUnit = 0, perRow = 0;
    };

    [[gnu::always_inline]] seam::Box* clipped(int left, int top, int right, int bottom, seam::Box* out) const {
        left = std::max(left, least_.x);
        top = std::max(top, least_.y);
        right = std::min(right, end_.x);
        bottom = std::min(bottom, end_.y);
        const auto narrow = [](int v) { return static_cast<std::uint16_t>(v); };
        *out = {narrow(left), narrow(top), narrow(right), narrow(bottom)};
        return out + static_cast<int>(std::min(right - left, bottom - top) > 0);
    }

    Way way_ = Way::None;
    std::array<double, 9> m_;
    /// The clip.
    IntPoint least_, end_;
    int scale_;
    IntPoint origin_{};
    Crossing across_{}, down_{};
    /// The most pixels that a unit's side spans along an axis, and how far a quad's crossing may be out for each pixel
    /// of its size.
    double stretch_ = 0, doubt_ = 0;
};

}  // namespace weft::detail
