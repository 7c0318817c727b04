// How the game's thread moves a number on the audio thread. It stores the latest goal, where a queue of commands could
// fill up or have to be waited for.
#pragma once

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstdint>

namespace weft::detail {

/// Reach `value` in `frames`.
struct Goal {
    float value = 0;
    int frames = 0;

    friend bool operator==(Goal, Goal) = default;
};

class SharedGoal {
public:
    void set(Goal goal) { bits_.store(std::bit_cast<std::uint64_t>(goal), std::memory_order_relaxed); }
    Goal get() const { return std::bit_cast<Goal>(bits_.load(std::memory_order_relaxed)); }

private:
    static_assert(std::atomic<std::uint64_t>::is_always_lock_free);
    std::atomic<std::uint64_t> bits_{0};
};

/// A number that goes to its goal in a straight line.
class Ramp {
public:
    explicit Ramp(float value = 0) : goal_{value, 0}, value_{value} {}

    /// The same goal again changes nothing, so a game may set it on every tick.
    void follow(Goal goal) {
        if (goal == goal_) return;
        goal_ = goal;
        left_ = goal.frames;
        if (left_ == 0) value_ = goal.value;
        slope_ = (goal.value - value_) / std::max(left_, 1);
    }

    /// Skips a change that takes only `shortest` frames, the least that avoids a click. Nothing clicks in silence.
    void followInSilence(Goal goal, int shortest) {
        follow(goal);
        if (goal.frames <= shortest) advance(left_);
    }

    void advance(int frames) {
        left_ = std::max(0, left_ - frames);
        value_ = goal_.value - slope_ * left_;
    }

    double value() const { return value_; }
    float target() const { return goal_.value; }
    /// Frames until it arrives.
    int left() const { return left_; }
    bool restsAtZero() const { return value_ == 0 && goal_.value == 0; }

private:
    Goal goal_;
    double value_, slope_ = 0;
    int left_ = 0;
};

/// The frames in 10 ms: long enough for a change of level not to click, and short enough to seem at once.
constexpr int shortestFade(int sampleRate) { return sampleRate / 100; }

}  // namespace weft::detail
