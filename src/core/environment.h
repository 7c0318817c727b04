#pragma once

#include <mutex>
#include <string>

namespace weft::detail {

/// Guards what belongs to the whole process: SDL's subsystems and hints, and the variables, which SDL sets as it starts
/// a GPU device.
std::recursive_mutex& processMutex();

/// A variable's value now, as UTF-8; empty if it is not set.
std::string environment(const char* name);

}  // namespace weft::detail
