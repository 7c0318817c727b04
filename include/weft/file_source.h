// Library: weft::formats
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <vector>

namespace weft {

/// Where a loader gets its files: the disk, or a game's callback for an archive or data built into the program.
class FileSource {
public:
    /// Returns the whole file, or nothing if there is none. Paths have no `.` parts, and `..` only at the front.
    using Callback = std::function<std::optional<std::vector<std::uint8_t>>(const std::filesystem::path&)>;
    /// Returns the names of the files in a folder. The path of the topmost folder is empty.
    using Lister = std::function<std::vector<std::filesystem::path>(const std::filesystem::path&)>;

    /// The disk.
    FileSource() = default;
    /// Only a Tiled world's patterns need `lister`.
    FileSource(Callback callback, Lister lister) : callback_{std::move(callback)}, lister_{std::move(lister)} {}
    template <std::convertible_to<Callback> Function>
    FileSource(Function callback) : callback_{std::move(callback)} {}

    /// Throws FileError if the file is missing, unreadable or past `limits::fileBytes`.
    std::vector<std::uint8_t> read(const std::filesystem::path& path) const;
    /// The names of the files in a folder, in any order. Throws FileError, also for a callback that has no lister.
    std::vector<std::filesystem::path> list(const std::filesystem::path& folder) const;
    /// The file that `holder` means by the UTF-8 text `reference`. It is relative to `holder`'s folder and may use
    /// either slash. On the disk, a name that exists only in another letter case is found, as it was on Windows.
    std::filesystem::path resolve(const std::filesystem::path& holder, std::string_view reference) const;

private:
    Callback callback_;
    Lister lister_;
};

}  // namespace weft
