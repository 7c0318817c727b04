// Fixed simulation ticks on a display of any rate.
// Library: weft::app
#pragma once

#include <cstdint>
#include <weft/chrono.inc>

namespace weft {

/// Where a loop reads the time, and how it waits.
class Clock {
public:
    virtual ~Clock() = default;
    /// Time since any fixed moment. It never goes back.
    virtual std::chrono::nanoseconds now() = 0;
    virtual void sleepUntil(std::chrono::nanoseconds time) = 0;

    /// The real one. It wakes within microseconds of the time asked for.
    static Clock& system();
};

/// A clock that moves only when told to, and sleeps in no time.
class ManualClock final : public Clock {
public:
    std::chrono::nanoseconds now() override { return now_; }
    void sleepUntil(std::chrono::nanoseconds time) override { now_ = time > now_ ? time : now_; }
    void advance(std::chrono::duration<double> by) { sleepUntil(now_ + round<std::chrono::nanoseconds>(by)); }

private:
    std::chrono::nanoseconds now_{};
};

/// Turns frames of any length into ticks of one length. Each frame is `startFrame`, a tick while `shouldUpdate`, the
/// drawing, then `endFrame`. A rate that is negative or not finite throws std::invalid_argument.
class TimestepManager {
public:
    /// `tickRate` is in ticks a second, and at least 1. `clock` must outlive this.
    explicit TimestepManager(double tickRate = 60, Clock& clock = Clock::system());

    /// Reads the clock. The first frame is worth one tick, and none is worth more than a quarter of a second.
    void startFrame();
    /// True once for each tick that this frame owes.
    bool shouldUpdate();
    /// Sleeps until the next frame is due, unless the display has paced this one.
    void endFrame();

    /// The length of every tick, in seconds.
    double getUpdateDeltaTime() const { return 1 / tickRate_; }
    /// How far the display is from the tick before the last (0) to the last (1).
    double getInterpolationAlpha() const;
    /// Real seconds between the last two calls of `startFrame`.
    double getFrameDeltaTime() const { return frameSeconds_; }
    /// Whether frames count as whole refreshes, which lets the game run up to 0.2% off real time.
    bool isLockedToDisplay() const { return locked_; }

    /// The rate that the display reports; 0 if unknown. The tick rate stays as it is.
    void setDisplayRefreshHz(double hz);
    double getDisplayRefreshHz() const { return refreshHz_; }
    /// Whether presenting waits for the display. It starts false.
    void setDisplayPaced(bool paced);
    /// Frames a second while the display does not pace them. 0, the default, is the display's rate, or the tick rate
    /// if that is unknown.
    void setFrameLimit(double hz);

private:
    /// The frames measured since the lock was last judged.
    struct Trial {
        double seconds = 0;
        /// Real time less the whole refreshes that it was counted as, in seconds.
        double drift = 0;
        int frames = 0;
        int offCadence = 0;
    };

    /// Takes a timer's noise out of frames that come at a steady rate, which need not be a multiple of the tick rate.
    struct Steadier {
        /// The rate that frames were promised to come at; 0 if unknown.
        double promisedHz = 0;
        /// The measured length of a refresh, in seconds, and how many frames that is a mean of.
        double period = 0;
        int frames = 0;
        /// How far frames have lately been from whole refreshes, in refreshes.
        double scatter = 0;
        /// Real seconds that have not been counted yet.
        double carried = 0;
        bool stalled = false;

        void expect(double hz);
        /// What a frame of `seconds` counts as.
        double count(double seconds, double tickSeconds);
    };

    double limiterHz() const;
    void chooseCadence();
    double unitsFor(double seconds);
    void judgeTrial();
    void setLocked(bool locked);

    Clock* clock_;
    double tickRate_;
    double refreshHz_ = 0;
    double frameLimit_ = 0;
    bool displayPaced_ = false;

    /// The whole multiple of the tick rate that frames should come at; 0 if there is none.
    int framesPerTick_ = 0;
    bool locked_ = false;
    Trial trial_;
    Steadier steadier_;

    bool started_ = false;
    std::chrono::nanoseconds frameStart_{};
    std::chrono::nanoseconds deadline_{};
    double frameSeconds_ = 0;
    /// How far the display is ahead of the simulation, in fractions of a tick.
    double owed_ = 0;
};

}  // namespace weft
