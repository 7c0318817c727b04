#pragma once

#include <SDL3/SDL_stdinc.h>

#include <algorithm>
#include <filesystem>
#include <string_view>

namespace weft {

/// A variable's value now, as UTF-8; empty if it is not set.
inline std::string_view environment(const char* name) {
    const char* value = SDL_getenv_unsafe(name);
    return value != nullptr ? value : "";
}

inline std::filesystem::path pathFromUtf8(std::string_view utf8) { return std::u8string{utf8.begin(), utf8.end()}; }

inline bool sameIgnoringCase(std::string_view a, std::string_view b) {
    return std::ranges::equal(a, b, [](char x, char y) { return SDL_tolower(x) == SDL_tolower(y); });
}

}  // namespace weft
