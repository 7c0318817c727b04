#include <SDL3/SDL_error.h>
#include <SDL3/SDL_filesystem.h>
#include <SDL3/SDL_timer.h>
#include <weft/error.h>

#include "app/system.h"
#include "core/environment.h"
#include "core/files.h"
#include "core/text.h"

namespace weft::detail {

std::chrono::nanoseconds systemTime() { return std::chrono::steady_clock::now().time_since_epoch(); }
void sleepFor(std::chrono::nanoseconds time) { SDL_DelayPrecise(time.count()); }

std::filesystem::path findProgramFolder() {
    // SDL fills its cache with no lock.
    const std::lock_guard lock{processMutex()};
    const char* folder = SDL_GetBasePath();
    if (folder == nullptr) fail<Error>("cannot tell where the program is: ", SDL_GetError());
    return pathFromUtf8(folder).parent_path();
}

std::filesystem::path makePreferencesFolder(const std::string& organization, const std::string& application) {
    const std::unique_ptr<char, void (*)(void*)> folder{SDL_GetPrefPath(organization.c_str(), application.c_str()),
                                                        SDL_free};
    if (!folder) fail<Error>("no folder for preferences: ", SDL_GetError());
    return pathFromUtf8(folder.get());
}

std::filesystem::path captureFolder() { return {}; }

}  // namespace weft::detail
