// How a picture reaches the screen: SamplingMode, FitMode and DisplayFilter.
// Library: weft::render
#pragma once

#include <weft/display_filter.h>
#include <weft/viewport.h>
