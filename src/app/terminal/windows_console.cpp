// Tty and TtyInput on the Windows console, which speaks a terminal's escape codes once it is asked to.

#define WIN32_LEAN_AND_MEAN
#include <weft/error.h>
#include <windows.h>

#include <atomic>
#include <csignal>
#include <cstdlib>

#include "app/terminal/tty.h"
#include "app/terminal/tty_input.h"

namespace weft::detail::terminal {
namespace {

// As on other terminals, but without the kitty protocol, under which Ctrl-C could not end a game that has hung.
constexpr std::string_view enterCodes = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?1003h\x1b[?1006h\x1b[?1004h";
constexpr std::string_view leaveCodes =
    "\x1b[?2026l\x1b[?1004l\x1b[?1006l\x1b[?1003l\x1b[0m\x1b[?7h\x1b[?25h\x1b[?1049l";

DWORD originalInputMode, originalOutputMode;
UINT originalCodePage;
LPTOP_LEVEL_EXCEPTION_FILTER previousFilter;
std::terminate_handler previousTerminate;
std::atomic<bool> taken, entered, interrupted;

HANDLE input() { return GetStdHandle(STD_INPUT_HANDLE); }
HANDLE output() { return GetStdHandle(STD_OUTPUT_HANDLE); }

void writeAll(std::string_view bytes) {
    for (DWORD written = 0; !bytes.empty(); bytes.remove_prefix(written)) {
        if (WriteFile(output(), bytes.data(), static_cast<DWORD>(bytes.size()), &written, nullptr) == 0) return;
    }
}

void leave() {
    if (!entered.exchange(false)) return;
    writeAll(leaveCodes);
    // Unread keys and mouse reports must not reach the shell.
    FlushConsoleInputBuffer(input());
    SetConsoleMode(input(), originalInputMode);
    SetConsoleMode(output(), originalOutputMode);
    SetConsoleOutputCP(originalCodePage);
}

/// Runs on a thread of its own. Returning false ends the process.
BOOL WINAPI onControl(DWORD event) {
    if (event == CTRL_C_EVENT && !interrupted.exchange(true)) return TRUE;
    leave();
    return FALSE;
}

LONG WINAPI onCrash(EXCEPTION_POINTERS* crash) {
    leave();
    return previousFilter != nullptr ? previousFilter(crash) : EXCEPTION_CONTINUE_SEARCH;
}

/// Leaves first, so that the message about an uncaught exception stays on screen.
void onTerminate() {
    leave();
    previousTerminate();
}

}  // namespace

Tty::Tty() {
    if (taken.exchange(true)) throw Error{"the terminal is in use by another engine"};
    constexpr DWORD escapeCodes = ENABLE_PROCESSED_OUTPUT | ENABLE_VIRTUAL_TERMINAL_PROCESSING;
    if (GetConsoleMode(input(), &originalInputMode) == 0 || GetConsoleMode(output(), &originalOutputMode) == 0 ||
        SetConsoleMode(output(), escapeCodes | DISABLE_NEWLINE_AUTO_RETURN) == 0) {
        taken = false;
        throw Error{"the terminal display needs standard input and output to be a terminal"};
    }
    // The extended flags turn quick edit off, which would keep the mouse for selecting text.
    SetConsoleMode(input(), ENABLE_PROCESSED_INPUT | ENABLE_VIRTUAL_TERMINAL_INPUT | ENABLE_EXTENDED_FLAGS);
    originalCodePage = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    interrupted = false;
    SetConsoleCtrlHandler(onControl, TRUE);
    previousFilter = SetUnhandledExceptionFilter(onCrash);
    previousTerminate = std::set_terminate(onTerminate);
    [[maybe_unused]] static const int once = std::atexit(leave);

    DWORD errorMode = 0;
    holdWarnings(GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &errorMode) != 0);
    entered = true;
    writeAll(enterCodes);
}

Tty::~Tty() {
    leave();
    SetConsoleCtrlHandler(onControl, FALSE);
    SetUnhandledExceptionFilter(previousFilter);
    std::set_terminate(previousTerminate);
    releaseWarnings();
    taken = false;
}

PixelSize Tty::size() const {
    CONSOLE_SCREEN_BUFFER_INFO info{};
    GetConsoleScreenBufferInfo(output(), &info);
    return usableSize({info.srWindow.Right - info.srWindow.Left + 1, info.srWindow.Bottom - info.srWindow.Top + 1});
}

void Tty::write(std::string_view bytes) { writeAll(bytes); }
bool Tty::resumed() { return false; }
std::optional<int> Tty::exitRequest() const { return interrupted ? std::optional{128 + SIGINT} : std::nullopt; }

TtyInput::TtyInput() = default;
TtyInput::~TtyInput() = default;

std::string_view TtyInput::take() {
    std::wstring typed;
    DWORD count = 0;
    while (GetNumberOfConsoleInputEvents(input(), &count) != 0 && count > 0) {
        INPUT_RECORD record{};
        if (ReadConsoleInputW(input(), &record, 1, &count) == 0) break;
        const KEY_EVENT_RECORD& key = record.Event.KeyEvent;
        if (record.EventType == KEY_EVENT && key.bKeyDown != 0 && key.uChar.UnicodeChar != 0) {
            typed.append(key.wRepeatCount, key.uChar.UnicodeChar);
        }
    }
    taken_.resize(typed.size() * 3);
    taken_.resize(WideCharToMultiByte(CP_UTF8, 0, typed.data(), static_cast<int>(typed.size()), taken_.data(),
                                      static_cast<int>(taken_.size()), nullptr, nullptr));
    return taken_;
}

}  // namespace weft::detail::terminal
