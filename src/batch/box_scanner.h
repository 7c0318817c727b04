// Turns rectangles of whole units into the boxes of pixels that they cover, under any affine camera. A line or a circle
// is a hundred such rectangles, and a box costs a back end that fills them a few cycles where a quad costs a hundred.
#pragma once

#include <bit>

#include "batch/line_walk.h"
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

    /// Whether the way is Whole, and these units are inside the clip.
    bool holds(IntRect units) const {
        const IntPoint at = origin_ + units.position() * scale_;
        return way_ == Way::Whole && IntRect::fromEdges(least_.x, least_.y, end_.x, end_.y)
                                         .contains(IntRect{at.x, at.y, units.width * scale_, units.height * scale_});
    }
    /// `whole`, for units that it holds.
    [[gnu::always_inline]] seam::Box* held(IntRect units, seam::Box* out) const {
        *out = std::bit_cast<seam::Box>(wordOf(units));
        return out + static_cast<int>(units.width > 0);
    }
    /// A box for each run that is left, if the way is Whole or Upright.
    seam::Box* line(LineWalk walk, seam::Box* out) const;

    [[gnu::always_inline]] seam::Box* upright(IntRect units, seam::Box* out) const {
        const auto edge = [](double at) { return firstPixelFrom(std::min(std::max(at, -1.0), pixelReach)); };
        const int x0 = edge(m_[0] * units.x + m_[2]), x1 = edge(m_[0] * units.right() + m_[2]);
        const int y0 = edge(m_[4] * units.y + m_[5]), y1 = edge(m_[4] * units.bottom() + m_[5]);
        return clipped(std::min(x0, x1), std::min(y0, y1), std::max(x0, x1), std::max(y0, y1), out);
    }

    /// A back end projects a quad in single precision. This is how near an edge of one of `size` units, along a row, a
    /// pixel's centre may be and still fall on either side. It is in 2^32ths of a pixel, and 0 if that is too far.
    std::uint32_t doubtFor(PixelSize size) const;
    /// A box for each row. It gives null if any pixel is in doubt.
    [[gnu::always_inline]] seam::Box* turned(IntRect units, std::uint32_t doubt, seam::Box* out) const {
        const double highest = leastOf(m_[3], units.x, units.width) + leastOf(m_[4], units.y, units.height) + m_[5];
        const double height = std::abs(m_[3]) * units.width + std::abs(m_[4]) * units.height;
        // The rows whose centres are within a fiftieth of a pixel of it.
        const auto row = [&](double y) {
            return static_cast<int>(std::min(std::max(y, 1.0 * least_.y), 1.0 * end_.y));
        };
        const int top = row(highest + 0.48), bottom = row(highest + height + 0.52);
        const double firstAcross =
            across_.start + leastOf(across_.perUnit, units.x, units.width) + top * across_.perRow;
        const double firstDown = down_.start + leastOf(down_.perUnit, units.y, units.height) + top * down_.perRow;
        if (!(std::abs(firstAcross) + std::abs(firstDown) < pixelReach)) return nullptr;
        // With the doubt added, a crossing is in doubt if its fraction is less than twice that.
        std::int64_t across = fixed(firstAcross + 1) + doubt, down = fixed(firstDown + 1) + doubt;
        const std::int64_t wide = fixed(std::abs(across_.perUnit)) * units.width,
                           tall = fixed(std::abs(down_.perUnit)) * units.height;
        std::uint32_t nearest = UINT32_MAX;
        for (int y = top; y < bottom; ++y, across += fixed(across_.perRow), down += fixed(down_.perRow)) {
            const std::int64_t left = std::max(across, down), right = std::min(across + wide, down + tall);
            nearest = std::min({nearest, static_cast<std::uint32_t>(left), static_cast<std::uint32_t>(right)});
            out = clipped(static_cast<int>(left >> 32), y, static_cast<int>(right >> 32), y + 1, out);
        }
        return nearest >= 2 * doubt ? out : nullptr;
    }
    /// The most boxes that `turned` writes for a rectangle of up to this size.
    int mostRows(PixelSize size) const;

private:
    /// Where a row of pixels crosses a line between units: at `start + unit * perUnit + row * perRow`.
    struct Crossing {
        double start = 0, perUnit = 0, perRow = 0;
    };

    /// The edges of a box as the digits of one number, which is linear in the units.
    [[gnu::always_inline]] std::uint64_t wordOf(IntRect units) const {
        const auto digits = [](int x, int y) { return static_cast<std::uint64_t>(x + std::int64_t{y} * 0x10000); };
        const std::uint64_t corner = digits(units.x, units.y), origin = digits(origin_.x, origin_.y);
        const std::uint64_t edges = corner + ((corner + digits(units.width, units.height)) << 32);
        return origin + (origin << 32) + edges * static_cast<std::uint64_t>(scale_);
    }
    static std::int64_t fixed(double v) { return static_cast<std::int64_t>(v * 0x1p32); }
    /// The least of `step * unit`, for units from `from` to `from + length`.
    static double leastOf(double step, int from, int length) { return step * (step < 0 ? from + length : from); }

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
