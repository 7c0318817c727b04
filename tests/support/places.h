#pragma once

#include <gtest/gtest.h>

#include <filesystem>

namespace weft::test {

std::filesystem::path sourceDir();
std::filesystem::path binaryDir();
std::filesystem::path corpusDir();
/// A small input for a reported fault. Their folder is beside the corpus.
inline std::filesystem::path reportPath(const std::filesystem::path& name) {
    return corpusDir().parent_path() / "reports" / name;
}

/// True under CI, where a missing tool or corpus fails and does not skip.
bool outsideToolsRequired();
bool onPath(const char* program);

/// An empty folder that is removed with this object.
class ScratchDir {
public:
    ScratchDir();
    ~ScratchDir();
    ScratchDir(const ScratchDir&) = delete;
    ScratchDir& operator=(const ScratchDir&) = delete;

    const std::filesystem::path& path() const { return path_; }
    std::filesystem::path operator/(const std::filesystem::path& name) const { return path_ / name; }

private:
    std::filesystem::path path_;
};

}  // namespace weft::test

/// Leaves the test when something outside the project is missing: skipped on a desk, failed in CI.
#define WEFT_NEEDS(present, what)                                                        \
    do {                                                                                 \
        if (present) break;                                                              \
        if (weft::test::outsideToolsRequired()) GTEST_FAIL() << (what) << " is missing"; \
        GTEST_SKIP() << (what) << " is missing";                                         \
    } while (false)
