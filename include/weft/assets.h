// Library: weft::app
#pragma once

#include <filesystem>

namespace weft {

/// Where a game's file or folder is, whatever the working folder: under the folder that the variable WEFT_ASSETS names,
/// else in `assets` beside the program, else beside the program. Throws FileError, which lists those places, if it is
/// in none. An absolute path is only checked.
std::filesystem::path assetPath(const std::filesystem::path& name);

/// The folder that holds the running program. Throws Error if the system cannot tell.
std::filesystem::path programFolder();

}  // namespace weft
