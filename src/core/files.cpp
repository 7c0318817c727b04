#include "core/files.h"

#include <weft/error.h>
#include <weft/limits.h>

#include <cerrno>
#include <cstdio>
#include <memory>
#include <random>
#include <utility>

#include "core/text.h"

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace weft::detail {
namespace fs = std::filesystem;
namespace {

#ifdef _WIN32
std::FILE* openFile(const fs::path& path, bool toWrite) { return _wfopen(path.c_str(), toWrite ? L"wb" : L"rb"); }
int syncFile(std::FILE* file) { return _commit(_fileno(file)); }
#else
std::FILE* openFile(const fs::path& path, bool toWrite) { return std::fopen(path.c_str(), toWrite ? "wb" : "rb"); }
int syncFile(std::FILE* file) { return fsync(fileno(file)); }
#endif

std::string lastError() { return std::generic_category().message(errno); }

struct CloseFile {
    void operator()(std::FILE* file) const { std::fclose(file); }
};

}  // namespace

#ifndef _WIN32
std::string pathText(const fs::path& path) {
    const std::u8string utf8 = path.u8string();
    return {utf8.begin(), utf8.end()};
}

fs::path pathFromUtf8(std::string_view utf8) { return std::u8string{utf8.begin(), utf8.end()}; }
#endif

std::vector<std::uint8_t> readFile(const fs::path& path) { return readFileStart(path, UINTMAX_MAX); }

std::vector<std::uint8_t> readFileStart(const fs::path& path, std::uintmax_t count) {
    std::error_code error;
    const std::uintmax_t size = fs::file_size(path, error);
    if (error) fail<FileError>(pathText(path), ": cannot read: ", error.message());
    if (std::cmp_greater(size, limits::fileBytes)) {
        fail<FileError>(pathText(path), ": ", size, " bytes is past the file size limit of ", limits::fileBytes);
    }
    const std::unique_ptr<std::FILE, CloseFile> file{openFile(path, false)};
    if (!file) fail<FileError>(pathText(path), ": cannot read: ", lastError());
    std::vector<std::uint8_t> bytes(std::min(size, count));
    if (!bytes.empty()) bytes.resize(std::fread(bytes.data(), 1, bytes.size(), file.get()));
    if (std::ferror(file.get()) != 0) fail<FileError>(pathText(path), ": cannot read: ", lastError());
    return bytes;
}

ReplacingFile::ReplacingFile(fs::path path) : path_{std::move(path)} {
    std::error_code absent;
    const fs::file_status old = fs::status(path_, absent);
    if (fs::is_regular_file(old) && fs::is_symlink(path_, absent)) path_ = fs::canonical(path_);
    if (!fs::exists(old) || fs::is_regular_file(old)) {
        draft_ = path_;
        draft_ += text('.', std::random_device{}(), ".part");
    }
    file_ = openFile(draft_.empty() ? path_ : draft_, true);
    if (file_ == nullptr) failWithErrno();
    if (fs::is_regular_file(old)) fs::permissions(draft_, old.permissions(), absent);
}

ReplacingFile::~ReplacingFile() {
    if (file_ != nullptr) std::fclose(file_);
    std::error_code ignored;
    if (!draft_.empty()) fs::remove(draft_, ignored);
}

void ReplacingFile::write(std::span<const std::uint8_t> bytes) {
    if (!bytes.empty() && std::fwrite(bytes.data(), 1, bytes.size(), file_) != bytes.size()) failWithErrno();
}

void ReplacingFile::commit() {
    if (std::fflush(file_) != 0 || (!draft_.empty() && syncFile(file_) != 0)) failWithErrno();
    if (std::fclose(std::exchange(file_, nullptr)) != 0) failWithErrno();
    if (draft_.empty()) return;
    std::error_code error;
    fs::rename(draft_, path_, error);
    if (error) fail<FileError>(pathText(path_), ": cannot write: ", error.message());
    draft_.clear();
}

void ReplacingFile::failWithErrno() const {
    const std::string cause = lastError();
    fail<FileError>(pathText(path_), ": cannot write: ", cause);
}

void replaceFile(const fs::path& path, std::span<const std::uint8_t> bytes) {
    ReplacingFile file{path};
    file.write(bytes);
    file.commit();
}

}  // namespace weft::detail
