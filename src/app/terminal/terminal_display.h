#pragma once

#include "app/display.h"

namespace weft::detail {

/// `picture` is what the viewport measures at scale 1. Throws Error if there is no terminal, and NotSupported on
/// Windows.
std::unique_ptr<Display> openTerminal(DisplayKind kind, PixelSize picture);

}  // namespace weft::detail
