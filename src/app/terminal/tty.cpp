// POSIX only. Signal handlers need process-wide state, and call only async-signal-safe functions.
#include "app/terminal/tty.h"

#include <poll.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>
#include <weft/error.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdlib>

namespace weft::detail::terminal {
namespace {

// The alternate screen, no cursor, no wrapping; mouse and focus reports; the kitty protocol, and whether it took.
constexpr std::string_view enterCodes = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?1003h\x1b[?1006h\x1b[?1004h\x1b[>31u\x1b[?u";
// CAN first abandons a sequence that a signal cut in two.
constexpr std::string_view leaveCodes =
    "\x18\x1b[?2026l\x1b[<u\x1b[?1004l\x1b[?1006l\x1b[?1003l\x1b[0m\x1b[?7h\x1b[?25h\x1b[?1049l";

constexpr int handledSignals[] = {SIGINT, SIGTERM, SIGHUP, SIGTSTP, SIGQUIT, SIGABRT, SIGSEGV, SIGBUS, SIGFPE, SIGILL};

termios original;
struct sigaction previousActions[NSIG];
std::terminate_handler previousTerminate;
std::atomic<bool> taken;
std::atomic<bool> entered;
std::atomic<bool> wasSuspended;
std::atomic<int> endingSignal;

void writeAll(std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t written = ::write(STDOUT_FILENO, bytes.data(), bytes.size());
        if (written >= 0) {
            bytes.remove_prefix(written);
        } else if (errno == EAGAIN) {
            pollfd output{STDOUT_FILENO, POLLOUT, 0};
            ::poll(&output, 1, -1);
        } else if (errno != EINTR) {
            return;  // The terminal has gone, and SIGHUP is on its way.
        }
    }
}

void enter() {
    termios raw = original;
    raw.c_iflag &= ~(ICRNL | INLCR | IXON | ISTRIP);
    raw.c_lflag &= ~(ICANON | ECHO | IEXTEN);
    raw.c_cc[VMIN] = 0;
    raw.c_cc[VTIME] = 0;
    entered = true;
    tcsetattr(STDIN_FILENO, TCSANOW, &raw);
    writeAll(enterCodes);
}

void leave() {
    if (!entered.exchange(false)) return;
    writeAll(leaveCodes);
    // Unread keys and mouse reports must not reach the shell.
    tcflush(STDIN_FILENO, TCIFLUSH);
    tcsetattr(STDIN_FILENO, TCSANOW, &original);
}

void onSignal(int signal) {
    const int savedErrno = errno;
    if (signal == SIGTSTP) {
        leave();
        raise(SIGSTOP);
        enter();
        wasSuspended = true;
    } else {
        const bool polite = signal == SIGINT || signal == SIGTERM || signal == SIGHUP;
        // A closing terminal may hang up twice.
        if (!polite || (endingSignal.exchange(signal) != 0 && signal != SIGHUP)) {
            leave();
            sigaction(signal, &previousActions[signal], nullptr);
            raise(signal);
        }
    }
    errno = savedErrno;
}

/// Leaves first, so that the message about an uncaught exception stays on screen.
void onTerminate() {
    leave();
    previousTerminate();
}

}  // namespace

Tty::Tty() {
    if (taken.exchange(true)) throw Error{"the terminal is in use by another engine"};
    if (isatty(STDOUT_FILENO) == 0 || tcgetattr(STDIN_FILENO, &original) != 0) {
        taken = false;
        throw Error{"the terminal display needs standard input and output to be a terminal"};
    }
    endingSignal = 0;
    struct sigaction action{};
    action.sa_handler = onSignal;
    action.sa_flags = SA_RESTART;
    for (const int signal : handledSignals) sigaction(signal, &action, &previousActions[signal]);
    previousTerminate = std::set_terminate(onTerminate);
    [[maybe_unused]] static const int once = std::atexit(leave);

    holdWarnings(isatty(STDERR_FILENO) != 0);
    enter();
}

Tty::~Tty() {
    leave();
    for (const int signal : handledSignals) sigaction(signal, &previousActions[signal], nullptr);
    std::set_terminate(previousTerminate);
    releaseWarnings();
    taken = false;
}

PixelSize Tty::size() const {
    winsize size{};
    ioctl(STDOUT_FILENO, TIOCGWINSZ, &size);
    return usableSize({size.ws_col, size.ws_row});
}

void Tty::write(std::string_view bytes) { writeAll(bytes); }
bool Tty::resumed() { return wasSuspended.exchange(false); }

std::optional<int> Tty::exitRequest() const {
    const int signal = endingSignal;
    return signal != 0 ? std::optional{128 + signal} : std::nullopt;
}

}  // namespace weft::detail::terminal
