// Starts a program as Explorer does, with no console and no streams, and returns its exit code.
#include <windows.h>

#include <initializer_list>

int wmain(int argc, wchar_t** argv) {
    FreeConsole();
    for (const DWORD stream : {STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE}) SetStdHandle(stream, nullptr);
    STARTUPINFOW start{};
    start.cb = sizeof start;
    PROCESS_INFORMATION child{};
    if (argc != 2 ||
        CreateProcessW(argv[1], nullptr, nullptr, nullptr, FALSE, 0, nullptr, nullptr, &start, &child) == 0) {
        return 127;
    }
    DWORD status = 0;
    WaitForSingleObject(child.hProcess, INFINITE);
    GetExitCodeProcess(child.hProcess, &status);
    return static_cast<int>(status);
}
