#pragma once

#include <span>
#include <string_view>

namespace weft::site {

struct Example {
    /// The name of its own CMake target.
    std::string_view name;
    void (*run)();
};

std::span<const Example> examples();

inline void start(int (&program)()) { program(); }

inline void start(int (&program)(int, char**)) {
    char name[] = "example";
    char* arguments[]{name, nullptr};
    program(1, arguments);
}

}  // namespace weft::site
