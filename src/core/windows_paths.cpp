// The standard conversions throw on Windows for a name that is not valid Unicode. These put U+FFFD in its place, so
// that such a name is a file that cannot be found, as it is elsewhere.
#include <windows.h>

#include "core/files.h"

namespace weft::detail {

std::string pathText(const std::filesystem::path& path) {
    const std::wstring& wide = path.native();
    std::string utf8(wide.size() * 3, '\0');
    utf8.resize(WideCharToMultiByte(CP_UTF8, 0, wide.data(), static_cast<int>(wide.size()), utf8.data(),
                                    static_cast<int>(utf8.size()), nullptr, nullptr));
    return utf8;
}

std::filesystem::path pathFromUtf8(std::string_view utf8) {
    std::wstring wide(utf8.size(), L'\0');
    wide.resize(MultiByteToWideChar(CP_UTF8, 0, utf8.data(), static_cast<int>(utf8.size()), wide.data(),
                                    static_cast<int>(wide.size())));
    return wide;
}

}  // namespace weft::detail
