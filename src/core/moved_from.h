// A public class keeps its state behind a pointer, which a move leaves null.
#pragma once

#include <stdexcept>

#include "core/text.h"

namespace weft::detail {

/// `*state`. Throws std::logic_error, naming the class `owner`, if it is null.
auto& stateOf(const auto& state, const char* owner) {
    if (!state) [[unlikely]] {
        fail<std::logic_error>("this ", owner, " was moved from");
    }
    return *state;
}

}  // namespace weft::detail
