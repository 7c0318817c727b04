#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace weft::detail {

/// A path as UTF-8, for messages.
std::string pathText(const std::filesystem::path& path);
std::filesystem::path pathFromUtf8(std::string_view utf8);

/// The whole file. Throws FileError, also for one past `limits::fileBytes`.
std::vector<std::uint8_t> readFile(const std::filesystem::path& path);
/// The same, but only its first `count` bytes.
std::vector<std::uint8_t> readFileStart(const std::filesystem::path& path, std::uintmax_t count);

/// A file that takes the place of `path` only once it is whole. Without `commit`, the old file stays and nothing is
/// left behind. A device or a pipe is written directly. Every call throws FileError.
class ReplacingFile {
public:
    explicit ReplacingFile(std::filesystem::path path);
    ~ReplacingFile();
    ReplacingFile(const ReplacingFile&) = delete;
    ReplacingFile& operator=(const ReplacingFile&) = delete;

    void write(std::span<const std::uint8_t> bytes);
    /// Flushes to the disk, then renames.
    void commit();

private:
    [[noreturn]] void failWithErrno() const;

    std::filesystem::path path_;
    std::filesystem::path draft_;
    std::FILE* file_ = nullptr;
};

/// Writes a whole file through ReplacingFile.
void replaceFile(const std::filesystem::path& path, std::span<const std::uint8_t> bytes);

}  // namespace weft::detail
