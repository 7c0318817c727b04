// The folders are those of cmake/web/files.js.
#include "app/system.h"
#include "app/web/page.h"

namespace weft::detail {

using Milliseconds = std::chrono::duration<double, std::milli>;

std::chrono::nanoseconds systemTime() { return round<std::chrono::nanoseconds>(Milliseconds{page::now()}); }
void sleepFor(std::chrono::nanoseconds time) { page::sleep(Milliseconds{time}.count()); }

std::filesystem::path findProgramFolder() { return page::exists() ? "/game" : std::filesystem::current_path(); }

std::filesystem::path makePreferencesFolder(const std::string& organization, const std::string& application) {
    std::filesystem::path folder = std::filesystem::path{"/user"} / organization / application;
    if (page::exists()) create_directories(folder);
    return folder;
}

std::filesystem::path captureFolder() { return page::exists() ? "/downloads" : ""; }

}  // namespace weft::detail
