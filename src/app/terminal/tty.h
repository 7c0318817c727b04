#pragma once

#include <weft/geometry.h>
#include <weft/log.h>

#include <optional>
#include <string>
#include <vector>

namespace weft::detail::terminal {

/// Takes over the process's terminal, and gives it back as it was however the process ends or is suspended, short of
/// SIGKILL. Warnings are held until then. There is one at a time.
class Tty {
public:
    /// Throws Error unless standard input and output are a terminal that no other Tty has.
    Tty();
    ~Tty();
    Tty(const Tty&) = delete;
    Tty& operator=(const Tty&) = delete;

    /// Columns and rows.
    PixelSize size() const;
    void write(std::string_view bytes);

    /// The exit code for the signal that asked the process to end, if one has. A second such signal ends it at once.
    std::optional<int> exitRequest() const;
    /// True once after the process has been suspended, which loses the picture.
    bool resumed();

private:
    /// `wouldShow` says that standard error is this terminal.
    void holdWarnings(bool wouldShow);
    void releaseWarnings();
    static PixelSize usableSize(PixelSize reported);

    LogHandler previousLog_;
    std::vector<std::string> heldWarnings_;
};

}  // namespace weft::detail::terminal
