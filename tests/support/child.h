// Other programs, started by a test. POSIX only.
#pragma once

#include <weft/image.h>

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "support/places.h"

namespace weft::test {

struct ChildOptions {
    /// As NAME=VALUE, over the test's own.
    std::vector<std::string> environment{};
    std::filesystem::path folder{};
    /// A terminal device to be its controlling terminal and all three of its streams.
    std::string terminal{};
};

/// It is killed if it is still running when this goes.
class Child {
public:
    explicit Child(const std::vector<std::string>& command, const ChildOptions& options = {});
    ~Child();
    Child(const Child&) = delete;
    Child& operator=(const Child&) = delete;

    void signal(int number) const;
    bool running();
    /// Its exit status; minus the signal that ended it; or 999 if it does not end.
    int wait();
    /// The most memory that it held, once it has ended.
    long peakKilobytes() const { return peakKilobytes_; }
    /// Its standard output and error so far.
    std::string output() const;

private:
    ScratchDir scratch_;
    int id_ = 0;
    long peakKilobytes_ = 0;
    std::optional<int> status_;
};

/// Asks until the answer is yes, or gives up after long enough for the busiest machine.
bool eventually(const std::function<bool()>& condition);

/// An X server of the test's own, with no window manager. It needs Xvfb, xdotool and ImageMagick.
class Desktop {
public:
    static bool available();
    Desktop();

    /// What a child needs to open its windows here.
    std::vector<std::string> environment() const;
    /// Waits for the window whose title matches, and gives it the keyboard. The calls below work on it.
    void attach(const std::string& titlePattern);
    /// Runs xdotool with these words. WINDOW stands for the window.
    std::string xdotool(const std::string& words) const;
    /// The window's pixels as the server shows them; empty if it is changing size.
    Image screenshot() const;

private:
    ScratchDir scratch_;
    Child server_;
    std::string display_, window_;
};

}  // namespace weft::test
