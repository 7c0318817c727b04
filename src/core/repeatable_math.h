// Functions that give the same bits on every platform, as those of the C library do not. Each uses only the operations
// that IEEE 754 fixes. Its callers need `weft_repeatable_sources` too, if they are to be as exact.
#pragma once

#include <weft/geometry.h>

namespace weft::detail {

/// The cosine and sine of an angle in whole turns. Quarter turns are exact.
Point headingOf(double turns);
/// e to the power of `x`, which is from -700 to 700.
double exponential(double x);

/// SplitMix64.
class SeededRandom {
public:
    explicit SeededRandom(std::uint64_t seed) : state_{seed} {}

    /// At least 0 and less than 1.
    float next() {
        std::uint64_t bits = state_ += 0x9e3779b97f4a7c15;
        bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
        bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
        return static_cast<float>(static_cast<std::int32_t>(bits >> 40)) * 0x1p-24F;
    }

private:
    std::uint64_t state_;
};

}  // namespace weft::detail
