// A line's units, a run at a time.
#pragma once

#include <weft/geometry.h>

#include <algorithm>
#include <cstdint>

namespace weft::detail {

/// The units from `start` to `start + delta`, whose x is the longer axis. `delta.x` is from 0 to `longest`.
struct UnitLine {
    static constexpr int longest = 1 << 15;

    IntPoint start, delta;
    /// Its thickness along y.
    int height;
    /// The two axes are swapped.
    bool steep;
};

/// How far a line has gone along y at a step is the upper half of a fixed-point sum. Both terms are rounded up, by too
/// little to carry a step over to the next row. A half goes to the greater y.
class LineWalk {
public:
    /// Over the steps from `first` up to `end`, which are at least one.
    LineWalk(const UnitLine& line, int first, int end) : line_{line}, step_{first}, end_{end} {
        const auto length = static_cast<std::uint64_t>(std::max(line.delta.x, 1));
        const auto share = [&](std::uint64_t halves) { return ((halves << 31) + length - 1) / length; };
        slope_ = share(2 * static_cast<std::uint64_t>(std::abs(line.delta.y)));
        const std::uint64_t start = share(length - (rises() ? 1 : 0)), sum = start + first * slope_;
        const auto row = static_cast<int>(sum >> 32);
        runs_ = static_cast<int>((start + (end - 1) * slope_) >> 32) - row + 1;
        y_ = line.start.y + (rises() ? -row : row) - line.height / 2;
        within_ = static_cast<std::uint32_t>(sum);
        length_ = end - first;
        if (runs_ == 1) return;
        length_ = static_cast<int>((whole - within_ + slope_ - 1) / slope_);
        least_ = static_cast<int>(whole / slope_);
        spare_ = static_cast<std::uint32_t>(whole % slope_);
    }

    const UnitLine& line() const { return line_; }
    bool rises() const { return line_.delta.y < 0; }
    int runsLeft() const { return runs_; }
    /// Every run but the first and the last has this many steps, or one more.
    int leastSteps() const { return least_; }

    /// The next run, with its axes as they show.
    [[gnu::always_inline]] IntRect next() {
        const int x = line_.start.x + step_, y = y_, steps = std::min(length_, end_ - step_);
        step_ += length_;
        y_ += rises() ? -1 : 1;
        --runs_;
        within_ += static_cast<std::uint32_t>(length_) * static_cast<std::uint32_t>(slope_);
        length_ = least_ + (within_ < spare_ ? 1 : 0);
        return line_.steep ? IntRect{y, x, line_.height, steps} : IntRect{x, y, steps, line_.height};
    }

private:
    static constexpr std::uint64_t whole = std::uint64_t{1} << 32;

    UnitLine line_;
    std::uint64_t slope_ = 0;
    int step_, end_, y_ = 0, runs_ = 0, length_ = 0, least_ = 0;
    /// How far into its row the next run starts. It has one more step if that is less than `spare_`.
    std::uint32_t within_ = 0, spare_ = 0;
};

}  // namespace weft::detail
