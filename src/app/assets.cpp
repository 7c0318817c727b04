#include <SDL3/SDL_filesystem.h>
#include <weft/assets.h>
#include <weft/error.h>

#include "core/environment.h"
#include "core/files.h"
#include "core/text.h"

namespace weft {

using namespace detail;

namespace fs = std::filesystem;
namespace {

/// Null if the system cannot tell.
const char* basePath() {
    // SDL fills its cache with no lock.
    const std::lock_guard lock{processMutex()};
    return SDL_GetBasePath();
}

}  // namespace

fs::path assetPath(const fs::path& name) {
    std::vector<fs::path> folders;
    if (const std::string named = environment("WEFT_ASSETS"); !named.empty()) {
        folders.push_back(fs::absolute(pathFromUtf8(named)));
    }
    if (const char* program = basePath()) {
        folders.push_back(pathFromUtf8(program) / "assets");
        folders.push_back(pathFromUtf8(program));
    }
    std::string tried;
    for (const fs::path& folder : folders) {
        std::error_code unreadable;
        if (fs::exists(folder / name, unreadable)) return folder / name;
        tried += text(tried.empty() ? " in " : " or ", pathText(folder));
    }
    fail<FileError>(pathText(name), ": not found", name.is_absolute() ? "" : tried);
}

fs::path programFolder() {
    const char* folder = basePath();
    if (folder == nullptr) fail<Error>("cannot tell where the program is: ", SDL_GetError());
    return pathFromUtf8(folder).parent_path();
}

}  // namespace weft
