#include "core/numbers.h"

#include <fast_float/fast_float.h>

#include <cmath>

namespace weft::detail {

std::optional<double> parseFinite(std::string_view digits) {
    double value = 0;
    const auto [end, error] = fast_float::from_chars(digits.data(), digits.data() + digits.size(), value);
    if (error != std::errc{} || end != digits.data() + digits.size() || !std::isfinite(value)) return std::nullopt;
    return value;
}

}  // namespace weft::detail
