// Runs first in a game that has no console, and is compiled in the game's own build.
//
// Started by a double click, a game has no standard error, and the C library cannot everywhere be given one later. So
// the program starts itself again with a file for one, waits, and shows the end of that file if the game has failed.
#include <windows.h>

#include <cstdio>
#include <filesystem>
#include <string>

#ifdef _MSC_VER
#pragma warning(disable : 4073)
#pragma init_seg(lib)
#define WEFT_FIRST
#else
#define WEFT_FIRST [[gnu::init_priority(101)]]
#endif

namespace {

constexpr int mostShownBytes = 1200;
/// Marks the second process, in a field that only a console program uses.
constexpr DWORD secondProcess = 0x57454654;

bool hasStream(DWORD which) { return GetFileType(GetStdHandle(which)) != FILE_TYPE_UNKNOWN; }

/// Started from a prompt, the game writes there.
bool joinConsole() {
    const bool hadOutput = hasStream(STD_OUTPUT_HANDLE);
    if (AttachConsole(ATTACH_PARENT_PROCESS) == 0) return false;
    if (!hadOutput) std::freopen("CONOUT$", "w", stdout);
    std::freopen("CONOUT$", "w", stderr);
    return true;
}

std::filesystem::path programPath() {
    std::wstring path(32768, L'\0');
    path.resize(GetModuleFileNameW(nullptr, path.data(), static_cast<DWORD>(path.size())));
    return path;
}

HANDLE makeLog() {
    wchar_t folder[MAX_PATH + 1];
    wchar_t file[MAX_PATH];
    if (GetTempPathW(MAX_PATH + 1, folder) == 0 || GetTempFileNameW(folder, L"log", 0, file) == 0) {
        return INVALID_HANDLE_VALUE;
    }
    SECURITY_ATTRIBUTES inherited{sizeof inherited, nullptr, TRUE};
    return CreateFileW(file, GENERIC_READ | GENERIC_WRITE, 0, &inherited, CREATE_ALWAYS, FILE_FLAG_DELETE_ON_CLOSE,
                       nullptr);
}

std::string endOf(HANDLE log) {
    const bool cut = GetFileSize(log, nullptr) > mostShownBytes;
    SetFilePointer(log, cut ? -mostShownBytes : 0, nullptr, cut ? FILE_END : FILE_BEGIN);
    std::string text(mostShownBytes, '\0');
    DWORD length = 0;
    ReadFile(log, text.data(), mostShownBytes, &length, nullptr);
    text.resize(length);
    const std::size_t lineEnd = text.find('\n');
    return cut && lineEnd + 1 < text.size() ? text.substr(lineEnd + 1) : text;
}

void show(const std::string& text) {
    if (text.empty()) return;
    wchar_t wide[mostShownBytes + 1]{};
    MultiByteToWideChar(CP_UTF8, 0, text.data(), static_cast<int>(text.size()), wide, mostShownBytes);
    MessageBoxW(nullptr, wide, programPath().stem().c_str(), MB_ICONERROR | MB_SETFOREGROUND);
}

/// Returns only if the game is to run in this process.
void runWithLog() {
    STARTUPINFOW given{};
    GetStartupInfoW(&given);
    if (given.dwFillAttribute == secondProcess || hasStream(STD_ERROR_HANDLE)) return;
    if (IsDebuggerPresent() != 0 || joinConsole()) return;

    STARTUPINFOW start{};
    start.cb = sizeof start;
    start.dwFlags = STARTF_USESTDHANDLES | (given.dwFlags & STARTF_USESHOWWINDOW);
    start.wShowWindow = given.wShowWindow;
    start.dwFillAttribute = secondProcess;
    start.hStdError = makeLog();
    std::wstring line = GetCommandLineW();
    PROCESS_INFORMATION game{};
    if (start.hStdError == INVALID_HANDLE_VALUE || CreateProcessW(programPath().c_str(), line.data(), nullptr, nullptr,
                                                                  TRUE, 0, nullptr, nullptr, &start, &game) == 0) {
        return;
    }
    DWORD status = 0;
    WaitForSingleObject(game.hProcess, INFINITE);
    GetExitCodeProcess(game.hProcess, &status);
    if (status != 0) show(endOf(start.hStdError));
    ExitProcess(status);
}

/// Before the game's own globals, which must be made only once.
struct Entry {
    Entry() { runWithLog(); }
};
WEFT_FIRST const Entry entry;

}  // namespace
