// Runs before the `main` of a game that has no console. When nobody could read its standard error, that is kept, and
// its end is shown in a message box if the game fails. It is compiled in the game's own build.
#include <io.h>
#include <windows.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <filesystem>
#include <string>

namespace {

constexpr long mostShownBytes = 1200;

bool hasStream(DWORD which) { return GetFileType(GetStdHandle(which)) != FILE_TYPE_UNKNOWN; }

/// Started from a prompt, the game writes there.
bool joinConsole() {
    const bool hadOutput = hasStream(STD_OUTPUT_HANDLE);
    if (AttachConsole(ATTACH_PARENT_PROCESS) == 0) return false;
    if (!hadOutput) std::freopen("CONOUT$", "w", stdout);
    return std::freopen("CONOUT$", "w", stderr) != nullptr;
}

bool keepErrors() {
    wchar_t folder[MAX_PATH + 1];
    wchar_t file[MAX_PATH];
    // D deletes the file when it closes.
    return GetTempPathW(MAX_PATH + 1, folder) != 0 && GetTempFileNameW(folder, L"log", 0, file) != 0 &&
           _wfreopen(file, L"w+bTD", stderr) != nullptr;
}

std::string lastErrors() {
    const long length = std::ftell(stderr);
    const bool cut = length > mostShownBytes;
    std::string text(mostShownBytes, '\0');
    std::fseek(stderr, cut ? length - mostShownBytes : 0, SEEK_SET);
    text.resize(std::fread(text.data(), 1, text.size(), stderr));
    const std::size_t lineEnd = text.find('\n');
    return cut && lineEnd + 1 < text.size() ? text.substr(lineEnd + 1) : text;
}

void showErrors() {
    const std::string text = lastErrors();
    if (text.empty()) return;
    wchar_t wide[mostShownBytes + 1]{};
    MultiByteToWideChar(CP_UTF8, 0, text.data(), static_cast<int>(text.size()), wide, mostShownBytes);
    wchar_t program[4096]{};
    GetModuleFileNameW(nullptr, program, static_cast<DWORD>(std::size(program)));
    MessageBoxW(nullptr, wide, std::filesystem::path{program}.stem().c_str(), MB_ICONERROR | MB_SETFOREGROUND);
}

int runGame(int (*game)(int, char**), int argc, char** argv) {
    if (hasStream(STD_ERROR_HANDLE) || joinConsole() || !keepErrors()) return game(argc, argv);
    std::signal(SIGABRT, [](int) { showErrors(); });
    int status = EXIT_FAILURE;
    try {
        status = game(argc, argv);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
    }
    if (status != 0) showErrors();
    return status;
}

}  // namespace

#ifdef __MINGW32__
extern "C" int __real_main(int argc, char** argv);
extern "C" int __wrap_main(int argc, char** argv) { return runGame(__real_main, argc, argv); }
#else
extern "C" int main(int argc, char** argv);
int WINAPI WinMain(HINSTANCE, HINSTANCE, LPSTR, int) { return runGame(main, __argc, __argv); }
#endif
