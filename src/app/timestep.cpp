// The simulation runs ahead of the display by less than a tick, and not behind it, so a locked 60 Hz display shows the
// newest tick with no added delay.
//
// A lock is always on trial. The time that it gains or loses is written off only after several seconds of frames have
// kept the promised rate; if they do not, it is paid back.
//
// With no lock, frames still count as whole refreshes while they keep a cadence, but no time is written off: the
// remainder is carried, and paid too slowly to see.
#include <weft/timestep.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <utility>

#include "core/text.h"

namespace weft {

using namespace detail;

namespace {

using Seconds = std::chrono::duration<double>;

/// Divisible by every number up to 16, so that locked frames add up to whole ticks exactly.
constexpr double unitsPerTick = 720720;
/// Keeps a clock's rounding from starting a tick one frame early.
constexpr double roundingUnits = unitsPerTick / 10000;
constexpr double longestFrameSeconds = 0.25;
constexpr double lockTolerance = 0.002;
constexpr double trialSeconds = 5;
/// The most frames that a refresh's length is a mean of, and how many a carried remainder is spread over.
constexpr int framesInPeriod = 256, framesToRepay = 128;

double checkedRate(const char* what, double hz, double least) {
    if (!std::isfinite(hz) || hz < least) {
        fail<std::invalid_argument>(what, " is ", hz, "; it must be finite and at least ", least);
    }
    return hz;
}

}  // namespace

void TimestepManager::Steadier::expect(double hz) {
    if (std::exchange(promisedHz, hz) == hz || hz == 0) return;
    period = 1 / hz;
    frames = framesInPeriod;
    scatter = 0;
}

double TimestepManager::Steadier::count(double seconds, double tickSeconds) {
    // The frame after a stall starts anywhere in a refresh.
    if (std::exchange(stalled, seconds > longestFrameSeconds) || stalled || seconds == 0) return seconds;
    if (frames == 0) period = seconds;
    // A late timer is likelier than a missed refresh and an early one.
    const double refreshes = std::max(1.0, std::floor(seconds / period + 0.35));
    const double error = seconds - refreshes * period;
    scatter += (std::abs(error) / period - scatter) / 16;
    // Frames of any length at all, as on a variable-rate display, would be a quarter of a refresh out.
    const bool onCadence = scatter < 0.2 && seconds > period / 4;
    const double snapped = onCadence ? refreshes * period : seconds;

    const double owed = (carried + seconds - snapped) * (1 - 1.0 / framesToRepay);
    const double most = std::max(0.75 * tickSeconds, period / 2);
    const double counted = std::max(0.0, carried + seconds - std::clamp(owed, -most, most));
    carried += seconds - counted;
    // So much to carry means that the rate has changed, and must be learnt again quickly.
    frames = std::min(frames + 1, std::abs(owed) > most ? 8 : framesInPeriod);
    period += error / refreshes / frames;
    return counted;
}

TimestepManager::TimestepManager(double tickRate, Clock& clock)
    : clock_{&clock}, tickRate_{checkedRate("the tick rate", tickRate, 1)} {
    chooseCadence();
}

void TimestepManager::startFrame() {
    const std::chrono::nanoseconds now = clock_->now();
    if (started_) {
        frameSeconds_ = Seconds{now - frameStart_}.count();
        owed_ += unitsFor(frameSeconds_);
        judgeTrial();
        owed_ = std::min(owed_, std::ceil(longestFrameSeconds * tickRate_) * unitsPerTick);
    } else {
        started_ = true;
        deadline_ = now;
        owed_ = unitsPerTick;
    }
    frameStart_ = now;
}

bool TimestepManager::shouldUpdate() {
    if (owed_ <= roundingUnits) return false;
    owed_ -= unitsPerTick;
    return true;
}

void TimestepManager::endFrame() {
    const std::chrono::nanoseconds now = clock_->now();
    if (displayPaced_) {
        // Some drivers accept vsync and then do not wait. No real display is this much faster than it says.
        const Seconds shortest{refreshHz_ > 0 ? 0.25 / refreshHz_ : 0.001};
        deadline_ = std::max(now, frameStart_ + round<std::chrono::nanoseconds>(shortest));
        clock_->sleepUntil(deadline_);
        return;
    }
    // Deadlines follow one another, so that waking late does not add up. One long missed is given up.
    const auto period = round<std::chrono::nanoseconds>(Seconds{1 / limiterHz()});
    deadline_ += period;
    if (now > deadline_ + period) deadline_ += (now - deadline_) / std::max(period, decltype(period){1}) * period;
    clock_->sleepUntil(deadline_);
}

double TimestepManager::getInterpolationAlpha() const { return std::clamp(1 + owed_ / unitsPerTick, 0.0, 1.0); }

void TimestepManager::setDisplayRefreshHz(double hz) {
    refreshHz_ = checkedRate("the refresh rate", hz, hz == 0 ? 0 : 1);
    chooseCadence();
}

void TimestepManager::setDisplayPaced(bool paced) {
    displayPaced_ = paced;
    chooseCadence();
}

void TimestepManager::setFrameLimit(double hz) {
    frameLimit_ = checkedRate("the frame limit", hz, hz == 0 ? 0 : 1);
    chooseCadence();
}

double TimestepManager::limiterHz() const {
    if (frameLimit_ > 0) return frameLimit_;
    return refreshHz_ > 0 ? refreshHz_ : tickRate_;
}

void TimestepManager::chooseCadence() {
    const double hz = displayPaced_ ? refreshHz_ : limiterHz();
    steadier_.expect(hz);
    const double ratio = hz / tickRate_;
    const double whole = std::round(ratio);
    const bool fits = whole <= 16 && std::abs(ratio - whole) <= lockTolerance * whole;
    const int framesPerTick = fits ? static_cast<int>(whole) : 0;
    if (framesPerTick == framesPerTick_) return;
    setLocked(false);
    framesPerTick_ = framesPerTick;
    setLocked(framesPerTick > 0);
}

double TimestepManager::unitsFor(double seconds) {
    const double exact = (locked_ ? seconds : steadier_.count(seconds, 1 / tickRate_)) * tickRate_ * unitsPerTick;
    if (framesPerTick_ == 0 || seconds > longestFrameSeconds)
        return locked_ ? std::ceil(exact / unitsPerTick) * unitsPerTick : exact;
    const double period = 1 / (tickRate_ * framesPerTick_);
    const double refreshes = std::round(seconds / period);
    const double error = seconds - refreshes * period;
    trial_.seconds += seconds;
    trial_.drift += error;
    trial_.frames += 1;
    trial_.offCadence += std::abs(error) > period / 4 ? 1 : 0;
    return locked_ ? refreshes * unitsPerTick / framesPerTick_ : exact;
}

void TimestepManager::judgeTrial() {
    const bool keptRate = std::abs(trial_.drift) <= lockTolerance * trialSeconds;
    if (trial_.seconds >= trialSeconds) {
        // The errors of frames that follow no cadence can cancel by chance.
        setLocked(keptRate && trial_.offCadence * 10 <= trial_.frames);
    } else if (locked_ && !keptRate) {
        setLocked(false);
    }
}

void TimestepManager::setLocked(bool locked) {
    if (locked_ && !locked) owed_ += trial_.drift * tickRate_ * unitsPerTick;
    if (locked && !locked_) {
        const double step = unitsPerTick / framesPerTick_;
        owed_ += std::exchange(steadier_.carried, 0) * tickRate_ * unitsPerTick;
        owed_ = std::round(owed_ / step) * step;
    }
    locked_ = locked;
    trial_ = {};
}

}  // namespace weft
