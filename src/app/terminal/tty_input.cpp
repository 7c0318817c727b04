// POSIX only.
#include "app/terminal/tty_input.h"

#include <poll.h>
#include <unistd.h>

#include <csignal>

#include "app/terminal/key_decoder.h"

namespace weft::detail::terminal {
namespace {

constexpr std::chrono::milliseconds watchPeriod{50};
/// Mouse reports pile up for as long as a game hangs.
constexpr std::size_t mostUnread = 1 << 20;
constexpr std::size_t longestKey = 64;

}  // namespace

TtyInput::TtyInput() : watcher_{[this] { watch(); }} {}

TtyInput::~TtyInput() {
    {
        const std::lock_guard lock{mutex_};
        ending_ = true;
    }
    wake_.notify_one();
    watcher_.join();
}

std::string_view TtyInput::take() {
    const std::lock_guard lock{mutex_};
    fetch();
    taken_.clear();
    taken_.swap(unread_);
    return taken_;
}

void TtyInput::watch() {
    // The handlers give the terminal back, so they must interrupt the thread that draws on it.
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, nullptr);
    std::unique_lock lock{mutex_};
    while (!wake_.wait_for(lock, watchPeriod, [&] { return ending_; })) fetch();
}

void TtyInput::fetch() {
    // While the terminal is given back, a read would wait for a line.
    if (pollfd input{STDIN_FILENO, POLLIN, 0}; ::poll(&input, 1, 0) <= 0) return;
    char buffer[4096];
    const ssize_t count = ::read(STDIN_FILENO, buffer, sizeof buffer);
    if (count <= 0) return;
    const std::string_view bytes{buffer, static_cast<std::size_t>(count)};
    if (unread_.size() < mostUnread) unread_ += bytes;
    for (const char byte : bytes) scan(byte);
}

void TtyInput::scan(char byte) {
    if (byte == '\x1b' || sequence_.size() == longestKey) sequence_.clear();
    sequence_ += byte;
    if (!sequence_.starts_with("\x1b[") || sequence_.size() == 2 || byte < 0x40) return;
    const char32_t key = byte == 'u' ? KeyDecoder::keyWithControl(std::string_view{sequence_}.substr(2)) : 0;
    sequence_.clear();
    if (key == 'c' || key == 'z' || key == '\\') kill(getpid(), key == 'c' ? SIGINT : key == 'z' ? SIGTSTP : SIGQUIT);
}

}  // namespace weft::detail::terminal
