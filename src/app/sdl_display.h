#pragma once

#include "app/display.h"

namespace weft::detail {

/// Throws Error if there is no desktop.
std::unique_ptr<Display> openWindow(const EngineConfig& config);
bool windowsAvailable();

}  // namespace weft::detail
