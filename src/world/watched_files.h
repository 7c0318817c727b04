// Files are polled, which is the same on every system and survives editors that save by renaming.
#pragma once

#include <filesystem>
#include <vector>

namespace weft::detail {

class WatchedFiles {
public:
    using Files = std::vector<std::filesystem::path>;

    const Files& files() const { return files_; }
    /// Watches these from now on. A file keeps the version from before it was read, so that a write during the reading
    /// is seen next time.
    void follow(Files files);
    /// Whether any has changed since the last call.
    bool changed();

private:
    /// What tells one save of a file from the next. A missing file has a version too.
    struct Version {
        std::filesystem::file_time_type time;
        std::uintmax_t size;

        static Version of(const std::filesystem::path& path);
        friend bool operator==(const Version&, const Version&) = default;
    };

    Files files_;
    std::vector<Version> versions_;
};

/// Logs the exception that is being handled, as the cause of keeping what was loaded before.
void warnOfFailedReload();

}  // namespace weft::detail
