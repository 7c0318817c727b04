#include <gtest/gtest.h>
#include <weft/timestep.h>

#include <cmath>
#include <random>

namespace weft {
namespace {

using Seconds = std::chrono::duration<double>;

/// A 60 Hz game on a display that paces it.
struct Loop {
    explicit Loop(double reportedHz) {
        timestep.setDisplayRefreshHz(reportedHz);
        timestep.setDisplayPaced(true);
        frame(0);
    }

    /// Runs the frame that starts `seconds` after the last, and returns its ticks.
    int frame(double seconds) {
        now += seconds;
        clock.sleepUntil(round<std::chrono::nanoseconds>(Seconds{now}));
        timestep.startFrame();
        int count = 0;
        while (timestep.shouldUpdate()) ++count;
        ticks += count;
        return count;
    }
    /// The simulated time on screen, in ticks since the first frame.
    double shown() const { return ticks - 2 + timestep.getInterpolationAlpha(); }

    ManualClock clock;
    TimestepManager timestep{60, clock};
    double now = 0;
    int ticks = 0;
};

TEST(Timestep, RunsOneTickAFrameOnADisplayNearItsRate) {
    Loop ntsc{59.94}, uneven{60}, jittery{60};
    std::mt19937 random{1};
    std::uniform_real_distribution<double> lateness{0, 0.003};
    for (int i = 1; i <= 10'000; ++i) {
        ASSERT_EQ(ntsc.frame(1 / 59.94), 1) << i;
        ASSERT_EQ(uneven.frame(1.0 / 60 + (i % 25 == 0 ? 1.0 / 3000 : 0)), 1) << i;
        ASSERT_EQ(jittery.frame(i / 60.0 + lateness(random) - jittery.now), 1) << i;
        ASSERT_EQ(ntsc.timestep.getInterpolationAlpha(), 1);
    }
    EXPECT_TRUE(ntsc.timestep.isLockedToDisplay());
}

TEST(Timestep, SplitsATickEvenlyOnAMultipleOfItsRate) {
    for (const double hz : {119.88, 120.0, 180.0, 240.0}) {
        Loop loop{hz};
        for (int i = 1; i <= 5000; ++i) {
            loop.frame(1 / hz);
            ASSERT_NEAR(loop.shown(), i / std::round(hz / 60), 1e-9) << hz << " Hz, frame " << i;
        }
    }
}

TEST(Timestep, KeepsRealTimeAtAnyOtherRate) {
    const std::pair<double, double> reportedAndReal[] = {{143.963, 143.963}, {0, 165},   {0, 125},   {0, 51},
                                                         {120, 125},         {60, 51},   {144, 125}, {60, 60.2},
                                                         {60, 59.8},         {59.8, 60}, {0, 59.94}};
    for (const auto& [reported, real] : reportedAndReal) {
        for (const double spread : {0.0, 0.4}) {
            Loop loop{reported};
            std::mt19937 random{2};
            std::uniform_real_distribution<double> unit{-1, 1};
            while (loop.now < 100 - 1.5 / real) loop.frame((1 + spread * unit(random)) / real);
            loop.frame(100 - loop.now);
            EXPECT_NEAR(loop.ticks - 1, 6000, 1)
                << "reported " << reported << ", real " << real << ", spread " << spread;
        }
    }
}

TEST(Timestep, CarriesEveryRemainderWhenUnlocked) {
    Loop loop{143.963};
    for (int i = 0; i < 20'000; ++i) {
        loop.frame(1 / 143.963);
        ASSERT_NEAR(loop.shown(), loop.now * 60, 2e-4) << i;
    }
}

TEST(Timestep, CountsNoisyFramesAsWholeRefreshesAndKeepsRealTime) {
    std::mt19937 random{3};
    std::uniform_real_distribution<double> noise{-0.001, 0.001};
    for (const double hz : {50.0, 75.0, 90.0, 100.0, 143.963, 144.0, 164.8, 165.0}) {
        for (const double reported : {hz, std::round(hz), 0.0, hz * 1.15}) {
            SCOPED_TRACE(testing::Message{} << hz << " Hz, reported as " << reported);
            Loop loop{reported};
            for (int refresh = 0; refresh < 100 * hz;) {
                const int step = random() % 200 == 0 ? 2 : 1;
                const double before = loop.shown();
                loop.frame((refresh += step) / hz + noise(random) - loop.now);
                ASSERT_NEAR(loop.shown(), loop.now * 60, 0.76);
                // A rate that was not told truly takes a while to learn.
                if (std::abs(reported - hz) > 1 && loop.now < 20) continue;
                ASSERT_NEAR((loop.shown() - before) * hz / 60, step, 0.005 * step) << refresh;
            }
            loop.frame(1 / hz);
            EXPECT_NEAR(loop.ticks - 1, loop.now * 60, 1.25);
        }
    }
}

TEST(Timestep, ALateTimerIsNotAMissedRefresh) {
    Loop loop{144};
    for (int i = 1; i < 1000; ++i) {
        const double before = loop.shown();
        loop.frame(i / 144.0 + (i % 50 == 0 ? 0.004 : 0) - loop.now);
        ASSERT_NEAR((loop.shown() - before) * 144 / 60, 1, 0.01) << i;
    }
}

TEST(Timestep, FramesWithNoCadenceCountAsLongAsTheyAre) {
    std::mt19937 random{4};
    std::uniform_real_distribution<double> lengths{0.007, 0.03};
    Loop loop{144};
    double off = 0;
    for (int i = -100; i < 2000; ++i) {
        const double before = loop.shown(), seconds = lengths(random);
        loop.frame(seconds);
        if (i >= 0) off += std::abs((loop.shown() - before) / 60 - seconds) / 2000;
    }
    EXPECT_LT(off, 0.0003) << "whole refreshes would be 0.0017 s out";
}

TEST(Timestep, UnlocksWhileTheDisplayBreaksItsPromise) {
    Loop loop{60};
    for (int i = 0; i < 600; ++i) loop.frame(1 / 57.0);
    EXPECT_FALSE(loop.timestep.isLockedToDisplay());
    for (int i = 0; i < 700; ++i) loop.frame(1 / 60.0);
    EXPECT_TRUE(loop.timestep.isLockedToDisplay());
    EXPECT_EQ(loop.frame(2 / 60.0), 2);
    EXPECT_TRUE(loop.timestep.isLockedToDisplay()) << "a missed refresh is still on the cadence";
}

TEST(Timestep, ForgetsAStall) {
    for (const double reported : {60.0, 0.0, 59.8}) {
        Loop loop{reported};
        EXPECT_EQ(loop.frame(3600), 15);
        EXPECT_EQ(loop.frame(1.0 / 60), 1);
    }
}

TEST(Timestep, LimitsFramesWithoutDrift) {
    for (const double limit : {0.0, 30.0, 100.0}) {
        ManualClock clock;
        TimestepManager timestep{60, clock};
        timestep.setFrameLimit(limit);
        for (int i = 0; i < 3000; ++i) {
            timestep.startFrame();
            clock.advance(Seconds{0.001 * (i % 7)});
            timestep.endFrame();
            clock.advance(Seconds{0.0005});  // It wakes late.
        }
        EXPECT_NEAR(Seconds{clock.now()}.count(), 3000 / (limit > 0 ? limit : 60), 0.001);
    }
}

TEST(Timestep, SleepsOnlyIfThePacingDisplayDidNot) {
    Loop loop{60};
    loop.clock.advance(Seconds{0.015});
    loop.timestep.endFrame();
    EXPECT_DOUBLE_EQ(Seconds{loop.clock.now()}.count(), 0.015);
    loop.timestep.startFrame();
    loop.timestep.endFrame();
    EXPECT_GT(Seconds{loop.clock.now()}.count(), 0.019);
}

TEST(Timestep, RefusesRatesThatMakeNoSense) {
    ManualClock clock;
    EXPECT_THROW(TimestepManager(0, clock), std::invalid_argument);
    EXPECT_THROW(TimestepManager(NAN, clock), std::invalid_argument);
    TimestepManager timestep{60, clock};
    EXPECT_THROW(timestep.setDisplayRefreshHz(-60), std::invalid_argument);
    EXPECT_THROW(timestep.setFrameLimit(INFINITY), std::invalid_argument);
    EXPECT_EQ(timestep.getDisplayRefreshHz(), 0);
}

}  // namespace
}  // namespace weft
