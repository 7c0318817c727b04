#pragma once

#include <weft/error.h>
#include <weft/file_source.h>

namespace weft::detail {

/// Reads a page that `owner` names, and sets `path` to where it was last sought. Some tools give its whole path on the
/// artist's machine, so it is sought beside `owner` too.
inline std::vector<std::uint8_t> readPageFile(const std::filesystem::path& owner, std::string_view reference,
                                              const FileSource& files, std::filesystem::path& path) {
    path = files.resolve(owner, reference);
    try {
        return files.read(path);
    } catch (const FileError&) {
        const std::size_t slash = reference.find_last_of("/\\");
        if (slash == std::string_view::npos) throw;
        path = files.resolve(owner, reference.substr(slash + 1));
        return files.read(path);
    }
}

}  // namespace weft::detail
