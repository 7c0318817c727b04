#include "core/repeatable_math.h"

#include <array>
#include <numbers>

namespace weft::detail {
namespace {

constexpr int seriesTerms = 16;
constexpr auto perFactorial = [] {
    std::array<double, seriesTerms> table{1};
    for (int n = 1; n < seriesTerms; ++n) table[n] = table[n - 1] / n;
    return table;
}();

/// 1 / first! + x / (first + stride)! + x^2 / (first + 2 stride)! + ...
double series(double x, int first, int stride) {
    double sum = 0;
    for (int n = seriesTerms - stride + first; n >= 0; n -= stride) sum = sum * x + perFactorial[n];
    return sum;
}

}  // namespace

Point headingOf(double turns) {
    const double part = turns - std::floor(turns);
    const auto quarters = static_cast<int>(8 * part + 1) / 2;
    const double angle = (part - quarters / 4.0) * (2 * std::numbers::pi);
    const double cosine = series(-angle * angle, 0, 2), sine = angle * series(-angle * angle, 1, 2);
    const Point turned[]{{cosine, sine}, {-sine, cosine}, {-cosine, -sine}, {sine, -cosine}};
    return turned[quarters % 4];
}

double exponential(double x) {
    const double doublings = std::floor(x * std::numbers::log2e + 0.5);
    return std::ldexp(series(x - doublings * std::numbers::ln2, 0, 1), static_cast<int>(doublings));
}

}  // namespace weft::detail
