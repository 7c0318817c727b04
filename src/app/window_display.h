// A desktop's window, from sdl_display.cpp, or a page's canvas, from web/page_display.cpp.
#pragma once

#include "app/display.h"

namespace weft::detail {

/// Throws Error if there is no desktop or page.
std::unique_ptr<Display> openWindow(const EngineConfig& config);
bool windowsAvailable();

}  // namespace weft::detail
