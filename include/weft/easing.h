// Curves that turn steady time into motion that speeds up, slows down, overshoots or bounces.
// Library: weft::formats
#pragma once

#include <cstdint>

namespace weft {

/// `In` starts gently. `Out` is that curve turned half round, so it ends gently, and `InOut` is one after the other.
/// Back and Elastic pass 0 or 1 on the way.
enum class EasingCurve : std::uint8_t {
    // clang-format off
    Linear,
    InQuad, OutQuad, InOutQuad,
    InCubic, OutCubic, InOutCubic,
    InQuart, OutQuart, InOutQuart,
    InSine, OutSine, InOutSine,
    InExpo, OutExpo, InOutExpo,
    InCirc, OutCirc, InOutCirc,
    InBack, OutBack, InOutBack,
    InElastic, OutElastic, InOutElastic,
    InBounce, OutBounce, InOutBounce,
    // clang-format on
};

/// How far along `curve` is at `time`: exactly 0 up to a time of 0, and exactly 1 from 1 on. Every platform gives the
/// same bits. Throws std::invalid_argument for an unknown curve or a time that is not finite.
double eased(EasingCurve curve, double time);

}  // namespace weft
