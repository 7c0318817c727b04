// Checks of arguments that several public classes share.
#pragma once

#include <weft/error.h>

#include "core/text.h"

namespace weft::detail {

/// Throws std::invalid_argument unless `value` is one of the enumerators up to `last`.
template <class Enum>
void checkKnown(Enum value, Enum last, const char* name) {
    if (value > last) fail<std::invalid_argument>("unknown ", name, " value ", static_cast<int>(value));
}

inline void checkSingleSampled(int multiSampleCount) {
    if (multiSampleCount < 0) fail<std::invalid_argument>("a sample count cannot be ", multiSampleCount);
    if (multiSampleCount > 1) fail<NotSupported>("multisampling (", multiSampleCount, " samples) is not supported");
}

inline void checkPixelAspect(double aspect) {
    if (!(aspect >= 1.0 / 16 && aspect <= 16))
        fail<std::invalid_argument>("a pixel aspect is from 1/16 to 16, not ", aspect);
}

}  // namespace weft::detail
