#include <weft/error.h>
#include <weft/file_source.h>
#include <weft/limits.h>

#include <algorithm>
#include <utility>

#include "core/files.h"
#include "core/text.h"

namespace weft {

using namespace detail;

namespace fs = std::filesystem;
namespace {

bool sameButForCase(const fs::path& a, const fs::path& b) {
    const auto lower = [](auto c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; };
    return std::ranges::equal(a.native(), b.native(), {}, lower, lower);
}

/// `path` with each part spelled as the disk has it; unchanged if there is no such file.
fs::path spelledAsOnDisk(const fs::path& path) {
    std::error_code error;
    if (fs::exists(path, error)) return path;
    fs::path found;
    for (const fs::path& part : path) {
        fs::path next = found / part;
        if (!fs::exists(next, error)) {
            const auto folder = fs::directory_iterator{found.empty() ? "." : found, error};
            const auto match = std::find_if(begin(folder), end(folder), [&](const fs::directory_entry& entry) {
                return sameButForCase(entry.path().filename(), part);
            });
            if (match == end(folder)) return path;
            next = found / match->path().filename();
        }
        found = std::move(next);
    }
    return found;
}

}  // namespace

std::vector<std::uint8_t> FileSource::read(const fs::path& path) const {
    if (!callback_) return readFile(path);
    std::optional<std::vector<std::uint8_t>> bytes = callback_(path.lexically_normal());
    if (!bytes) fail<FileError>(printable(pathText(path)), ": cannot read: the file callback has no such file");
    if (std::cmp_greater(bytes->size(), limits::fileBytes)) {
        fail<FileError>(printable(pathText(path)), ": larger than the file size limit of ", limits::fileBytes,
                        " bytes");
    }
    return std::move(*bytes);
}

std::vector<fs::path> FileSource::list(const fs::path& folder) const {
    if (lister_) return lister_(folder.lexically_normal());
    const fs::path shown = folder.empty() ? "." : folder;
    const auto refuse = [&](std::string_view cause) {
        fail<FileError>(printable(pathText(shown)), ": cannot list its files: ", cause);
    };
    if (callback_) refuse("the FileSource has a callback, but no lister");
    std::vector<fs::path> names;
    std::error_code error, notAFile;
    for (fs::directory_iterator entry{shown, error}; !error && entry != fs::directory_iterator{};
         entry.increment(error)) {
        if (entry->is_regular_file(notAFile)) names.push_back(entry->path().filename());
    }
    if (error) refuse(error.message());
    return names;
}

fs::path FileSource::resolve(const fs::path& holder, std::string_view reference) const {
    // No system takes a longer path, and a control character in one would reach a terminal in the next message.
    constexpr std::size_t longestPath = 4096;
    if (reference.size() > longestPath || printable(reference) != reference) {
        fail<FileError>(pathText(holder), ": \"", printable(reference.substr(0, 60)), "\" is not a file name");
    }
    std::string slashed{reference};
    std::ranges::replace(slashed, '\\', '/');
    const fs::path joined = holder.parent_path() / pathFromUtf8(slashed);
    // Editors fold `..` away as text, but a folder reached through a link has another parent on the disk.
    std::error_code error;
    fs::path folded = joined.lexically_normal();
    if (callback_ || fs::exists(folded, error)) return folded;
    return fs::exists(joined, error) ? joined : spelledAsOnDisk(folded);
}

}  // namespace weft
