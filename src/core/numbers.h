#pragma once

#include <optional>
#include <string_view>

namespace weft::detail {

/// The finite number that all of `digits` spells, whatever the locale. Apple's std::from_chars reads only integers.
std::optional<double> parseFinite(std::string_view digits);

}  // namespace weft::detail
