#include <weft/assets.h>
#include <weft/error.h>

#include "app/system.h"
#include "core/environment.h"
#include "core/files.h"
#include "core/text.h"

namespace weft {

using namespace detail;

namespace fs = std::filesystem;

fs::path assetPath(const fs::path& name) {
    std::vector<fs::path> folders;
    if (const std::string named = environment("WEFT_ASSETS"); !named.empty()) {
        folders.push_back(fs::absolute(pathFromUtf8(named)));
    }
    try {
        folders.push_back(programFolder() / "assets");
        folders.push_back(programFolder() / "");
    } catch (const Error& cause) {
        warn(cause.what());
    }
    std::string tried;
    for (const fs::path& folder : folders) {
        std::error_code unreadable;
        if (fs::exists(folder / name, unreadable)) return folder / name;
        tried += text(tried.empty() ? " in " : " or ", pathText(folder));
    }
    fail<FileError>(pathText(name), ": not found", name.is_absolute() ? "" : tried);
}

fs::path programFolder() { return findProgramFolder(); }

}  // namespace weft
