#include <gtest/gtest.h>
#include <weft/easing.h>

#include <functional>
#include <numbers>

#include "core/repeatable_math.h"

namespace weft::test {
namespace {

constexpr double halfTurn = std::numbers::pi;

TEST(RepeatableMath, AgreesWithTheCLibrary) {
    for (int step = -2000; step <= 2000; ++step) {
        const double turns = step * 0.00137, power = step * 0.35;
        EXPECT_NEAR(detail::exponential(power) / std::exp(power), 1, 1e-13);
        EXPECT_NEAR(detail::headingOf(turns).x, std::cos(2 * halfTurn * turns), 1e-14);
        EXPECT_NEAR(detail::headingOf(turns).y, std::sin(2 * halfTurn * turns), 1e-14);
    }
    EXPECT_EQ(detail::headingOf(-0.25), Point(0, -1));
    EXPECT_EQ(detail::headingOf(-1e-30), Point(1, 0));
}

TEST(Easing, FollowsItsFormulas) {
    using enum EasingCurve;
    const auto expo = [](double t) { return (std::pow(2, 10 * t) - 1) / 1023; };
    // Four arcs of one parabola, which meet the floor at 1, 3, 7 and (past the end) 15 elevenths.
    const auto bounce = [](double t) {
        const double at = 11 * t;
        const auto arc = [&](double from, double to) { return (at - from) * (to - at) / 16; };
        return std::max({arc(0, 1), arc(1, 3), arc(3, 7), arc(7, 15)});
    };
    const std::pair<std::array<EasingCurve, 3>, std::function<double(double)>> families[]{
        {{Linear, Linear, Linear}, [](double t) { return t; }},
        {{InQuad, OutQuad, InOutQuad}, [](double t) { return std::pow(t, 2); }},
        {{InCubic, OutCubic, InOutCubic}, [](double t) { return std::pow(t, 3); }},
        {{InQuart, OutQuart, InOutQuart}, [](double t) { return std::pow(t, 4); }},
        {{InSine, OutSine, InOutSine}, [](double t) { return 1 - std::cos(t * halfTurn / 2); }},
        {{InExpo, OutExpo, InOutExpo}, expo},
        {{InCirc, OutCirc, InOutCirc}, [](double t) { return 1 - std::cos(std::asin(t)); }},
        {{InBack, OutBack, InOutBack}, [](double t) { return 2.70154 * std::pow(t, 3) - 1.70154 * std::pow(t, 2); }},
        {{InElastic, OutElastic, InOutElastic},
         [&](double t) { return expo(t) * std::cos(2 * halfTurn * (1 - t) / 0.3); }},
        {{InBounce, OutBounce, InOutBounce}, bounce}};
    for (const auto& [curves, formula] : families) {
        const auto [in, out, inOut] = curves;
        SCOPED_TRACE(static_cast<int>(in));
        for (int step = 0; step <= 256; ++step) {
            const double t = step / 256.0;
            EXPECT_NEAR(eased(in, t), formula(t), 1e-12) << t;
            EXPECT_NEAR(eased(out, 1 - t), 1 - formula(t), 1e-12) << t;
            EXPECT_NEAR(eased(inOut, t / 2), formula(t) / 2, 1e-12) << t;
            EXPECT_NEAR(eased(inOut, 1 - t / 2), 1 - formula(t) / 2, 1e-12) << t;
        }
        for (const EasingCurve curve : curves) {
            for (const double t : {-5, 0}) EXPECT_EQ(eased(curve, t), 0);
            for (const double t : {1, 5}) EXPECT_EQ(eased(curve, t), 1);
        }
    }
    EXPECT_NEAR(eased(InBack, 0.42), -0.1, 1e-5) << "its deepest";
}

TEST(Easing, RefusesWhatIsNotACurveOrATime) {
    EXPECT_THROW(eased(EasingCurve{28}, 0), std::invalid_argument);
    EXPECT_THROW(eased(EasingCurve::Linear, NAN), std::invalid_argument);
    EXPECT_THROW(eased(EasingCurve::Linear, INFINITY), std::invalid_argument);
}

}  // namespace
}  // namespace weft::test
