#pragma once

#include <cstdint>

namespace weft::cli {

/// A long job that writes a file. It shows how far it is on standard error, if that is a terminal. While one lives, a
/// request to stop the process unwinds the job first, so that no half-written file is left.
class Progress {
public:
    explicit Progress(std::int64_t steps);
    /// Clears its line, then obeys any request to stop.
    ~Progress();
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;

    /// One more step is done. Throws if the process was asked to stop.
    void step();

private:
    std::int64_t steps_;
    std::int64_t done_ = 0;
    bool onTerminal_;
    int percentShown_ = -1;
};

}  // namespace weft::cli
