#include "core/environment.h"

#include <cstdlib>

#include "core/files.h"

namespace weft::detail {

std::string environment(const char* name) {
#ifdef _WIN32
    // The narrow form is in the system's code page.
    const wchar_t* value = _wgetenv(pathFromUtf8(name).c_str());
#else
    const char* value = std::getenv(name);
#endif
    return value != nullptr ? pathText(value) : "";
}

}  // namespace weft::detail
