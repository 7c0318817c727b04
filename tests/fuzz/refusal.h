#pragma once

#include <weft/error.h>

#include <algorithm>
#include <cstdlib>
#include <string_view>

namespace weft::fuzz {

/// Runs `read`. The one way that it may fail is a FileError whose message cannot drive a terminal.
void readOrRefuse(const auto& read) {
    try {
        read();
    } catch (const FileError& error) {
        const auto control = [](unsigned char c) { return c < 0x20 || c == 0x7F; };
        if (std::ranges::any_of(std::string_view{error.what()}, control)) std::abort();
    }
}

}  // namespace weft::fuzz
