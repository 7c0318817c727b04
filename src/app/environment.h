#pragma once

#include <SDL3/SDL_stdinc.h>

#include <string_view>

namespace weft {

/// A variable's value now, as UTF-8; empty if it is not set.
inline std::string_view environment(const char* name) {
    const char* value = SDL_getenv_unsafe(name);
    return value != nullptr ? value : "";
}

}  // namespace weft
