#pragma once

#include "files.h"

namespace weft::shaderc {

/// A file named on the command line.
struct Item {
    fs::path path{};
    /// Of a shader: its variable in weft::shaders, and its name in messages. Both default from the file's name.
    std::string symbol{};
    std::string name{};
};

struct Options {
    /// What is written has this name, with a suffix.
    fs::path out{};
    /// Weft's shaders folder, and its effect_fields.inc.
    fs::path support{};
    fs::path fields{};
    /// Empty where that format is not wanted.
    fs::path spirvCross{};
    fs::path dxc{};
    /// False where Weft has no CPU back end.
    bool kernels = true;
    /// The shaders are Weft's own. They go in weft::detail::shaders, and leave their names free for games.
    bool builtIn = false;
    /// For `scan`: the build target, where shaders' paths start from, and where the game's headers are.
    std::string target{};
    std::vector<fs::path> roots{};
    std::vector<fs::path> includes{};
    std::vector<Item> items{};

    fs::path output(std::string_view suffix) const { return fs::path{out} += suffix; }
};

/// Compiles shaders. Writes OUT.cpp, which defines their ShaderVariants, and OUT_cpu.cpp, which holds their kernels.
void compile(const Options& options, Inputs& inputs);

/// Finds the shaders that C++ sources name. Writes OUT_shaders.h, the target's ScreenSpaceEffect, and OUT.list, the
/// arguments that compile them.
void scan(const Options& options, Inputs& inputs);

inline constexpr std::string_view generatedNotice = "// Written by weft-shaderc. Edits are lost at the next build.\n";

}  // namespace weft::shaderc
