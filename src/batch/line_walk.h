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
        length_ = end - first;
        if (runs_ == 1) return;
        length_ = static_cast<int>((whole - sum % whole + slope_ - 1) / slope_);
        within_ = static_cast<std::uint32_t>(sum + length_ * slope_);
        least_ = static_cast<int>(whole / slope_);
        spare_ = static_cast<std::uint32_t>(whole % slope_);
    }

    const UnitLine& line() const { return line_; }
    bool rises() const { return line_.delta.y < 0; }
    int runsLeft() const { return runs_; }
    /// Every run but the first and the last has this many steps, or one more.
    int leastSteps() const { return least_; }

    /// From along and across the line to x and y.
    IntRect shown(IntRect area) const { return line_.steep ? IntRect{area.y, area.x, area.height, area.width} : area; }
    /// A rectangle round the next `runs` runs, which is tight if they are all that are left.
    IntRect boundsOf(int runs) const {
        const int steps = runs == runs_ ? end_ - step_ : std::min(length_ + (runs - 1) * (least_ + 1), end_ - step_);
        return shown({line_.start.x + step_, rises() ? y_ - runs + 1 : y_, steps, runs - 1 + line_.height});
    }
    /// The next run, cut to no steps.
    IntRect startOfNext() const { return shown({line_.start.x + step_, y_, 0, line_.height}); }

    /// Each moves on by a run, and gives its length or its units.
    [[gnu::always_inline]] int nextSteps() {
        const int steps = std::min(length_, end_ - step_);
        step_ += length_;
        y_ += rises() ? -1 : 1;
        --runs_;
        const std::uint32_t isLong = within_ < spare_ ? 1 : 0;
        length_ = least_ + static_cast<int>(isLong);
        within_ += (static_cast<std::uint32_t>(slope_) & (0 - isLong)) - spare_;
        return steps;
    }
    [[gnu::always_inline]] IntRect next() {
        const IntPoint at{line_.start.x + step_, y_};
        return shown({at.x, at.y, nextSteps(), line_.height});
    }

private:
    static constexpr std::uint64_t whole = std::uint64_t{1} << 32;

    UnitLine line_;
    std::uint64_t slope_ = 0;
    int step_, end_, y_ = 0, runs_ = 0, length_ = 0, least_ = 0;
    /// How far into its row the run after the next starts. It has one more step if that is less than `spare_`.
    std::uint32_t within_ = 0, spare_ = 0;
};

}  // namespace weft::detail
