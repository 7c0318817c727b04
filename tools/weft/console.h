// What standard output is connected to.
#pragma once

#include <optional>

namespace weft::cli {

/// The terminal's width, or nothing if standard output is not a terminal that knows it.
std::optional<int> terminalColumns();
/// Whether standard output is a terminal that takes colour codes, and the user has not set NO_COLOR.
bool wantsColor();

}  // namespace weft::cli
