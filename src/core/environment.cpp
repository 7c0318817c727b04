#include "core/environment.h"

#include <cstdlib>

#include "core/files.h"

namespace weft::detail {

std::recursive_mutex& processMutex() {
    // Never destroyed, since a device may be a global.
    static auto& mutex = *new std::recursive_mutex;
    return mutex;
}

std::string environment(const char* name) {
    const std::lock_guard lock{processMutex()};
#ifdef _WIN32
    // The narrow form is in the system's code page.
    const wchar_t* value = _wgetenv(pathFromUtf8(name).c_str());
#else
    const char* value = std::getenv(name);
#endif
    return value != nullptr ? pathText(value) : "";
}

}  // namespace weft::detail
