// What weft::app asks of the system, apart from a display. SDL answers on a desktop, and the page in a browser.
#pragma once

#include <filesystem>
#include <string>
#include <weft/chrono.inc>

namespace weft::detail {

/// From an arbitrary start. It stands still while a browser holds the game back.
std::chrono::nanoseconds systemTime();
void sleepFor(std::chrono::nanoseconds time);

/// Throws Error if the system cannot tell.
std::filesystem::path findProgramFolder();
/// The player's own folder for this game, made if need be. The names must suit a file system. Throws Error.
std::filesystem::path makePreferencesFolder(const std::string& organization, const std::string& application);
/// Where the capture keys put their files.
std::filesystem::path captureFolder();

}  // namespace weft::detail
