// Writes four bytes where -Fo says, if its last argument is a file.
#include <filesystem>
#include <fstream>

int wmain(int argc, wchar_t** argv) {
    std::error_code absent;
    if (argc < 4 || std::wstring_view{argv[argc - 3]} != L"-Fo" || !std::filesystem::exists(argv[argc - 1], absent))
        return 1;
    std::ofstream{argv[argc - 2]} << "DXBC";
    return 0;
}
