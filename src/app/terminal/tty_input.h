#pragma once

#include <condition_variable>
#include <mutex>
#include <string>
#include <thread>

namespace weft::detail::terminal {

/// Reads standard input, which must be a terminal that does not wait for a line.
///
/// Under the kitty keyboard protocol, Ctrl-C, Ctrl-Z and Ctrl-\ arrive as keys and the system sends no signal. This
/// sends it instead. A game that has hung reads nothing, so a thread looks too, several times a second.
class TtyInput {
public:
    TtyInput();
    ~TtyInput();
    TtyInput(const TtyInput&) = delete;
    TtyInput& operator=(const TtyInput&) = delete;

    /// What has arrived since the last call, without waiting. Valid until the next.
    std::string_view take();

private:
    void watch();
    /// Moves what has arrived to `unread_`. Hold the mutex.
    void fetch();
    void scan(char byte);

    std::mutex mutex_;
    std::condition_variable wake_;
    bool ending_ = false;
    std::string unread_, taken_;
    /// From the last escape on, while that may still be a key.
    std::string sequence_;
    std::thread watcher_;
};

}  // namespace weft::detail::terminal
