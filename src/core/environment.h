#pragma once

#include <string>

namespace weft::detail {

/// A variable's value now, as UTF-8; empty if it is not set.
std::string environment(const char* name);

}  // namespace weft::detail
