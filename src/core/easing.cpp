#include <weft/easing.h>

#include <numbers>
#include <stdexcept>

#include "core/repeatable_math.h"
#include "core/text.h"

namespace weft {

using namespace detail;

namespace {

/// 2^(10 t), moved and scaled to run from 0 to 1.
double tenDoublings(double t) { return (exponential(10 * std::numbers::ln2 * t) - 1) / 1023; }

/// The height of a ball, backwards in time. It is dropped from 1, and keeps half its speed at each of three bounces.
double bouncingBall(double t) {
    // In units of the time that the drop takes.
    double sinceTop = 2.75 * (1 - t), speed = 1;
    while (sinceTop > speed && speed > 0.125) {
        sinceTop -= 1.5 * speed;
        speed /= 2;
    }
    return speed * speed - sinceTop * sinceTop;
}

double easeIn(EasingCurve curve, double t) {
    // The root of 4 s^3 = 2.7 (s + 1)^2, which pulls back by a tenth.
    constexpr double pull = 1.70154;
    switch (curve) {
    case EasingCurve::InQuad: return t * t;
    case EasingCurve::InCubic: return t * t * t;
    case EasingCurve::InQuart: return t * t * t * t;
    case EasingCurve::InSine: return 1 - headingOf(t / 4).x;
    case EasingCurve::InExpo: return tenDoublings(t);
    case EasingCurve::InCirc: return 1 - std::sqrt(1 - t * t);
    case EasingCurve::InBack: return t * t * (t + pull * (t - 1));
    case EasingCurve::InElastic: return tenDoublings(t) * headingOf((1 - t) / 0.3).x;
    default: return bouncingBall(t);
    }
}

}  // namespace

double eased(EasingCurve curve, double time) {
    const auto number = static_cast<int>(curve);
    if (curve > EasingCurve::InOutBounce) fail<std::invalid_argument>("unknown EasingCurve value ", number);
    if (!std::isfinite(time)) fail<std::invalid_argument>("the time to ease is not finite");
    const double t = std::clamp(time, 0.0, 1.0);
    if (curve == EasingCurve::Linear || t == 0 || t == 1) return t;

    enum Form : std::uint8_t { In, Out, InOut };
    const int form = (number - 1) % 3;
    const auto in = static_cast<EasingCurve>(number - form);
    if (form == In) return easeIn(in, t);
    if (form == Out) return 1 - easeIn(in, 1 - t);
    return t < 0.5 ? easeIn(in, 2 * t) / 2 : 1 - easeIn(in, 2 - 2 * t) / 2;
}

}  // namespace weft
