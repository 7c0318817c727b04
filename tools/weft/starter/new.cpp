// weft new: writes a small game that builds against this copy of Weft.
#include <weft/assets.h>
#include <weft/error.h>
#include <weft/png.h>

#include <algorithm>
#include <cctype>
#include <cstdio>

#include "../command.h"
#include "core/files.h"
#include "core/text.h"

namespace weft::cli {

using namespace detail;

namespace {

namespace fs = std::filesystem;

constexpr std::pair<const char*, std::string_view> starterFiles[] = {
#include "starter.inc"
};

/// Names that CMake keeps for itself, or that the project already has in its build folder.
constexpr std::string_view takenNames[] = {"all",  "assets",  "clean",        "depend",     "edit_cache",
                                           "help", "install", "package",      "preinstall", "rebuild_cache",
                                           "test", "weft",    "weft_shaders", "CMakeFiles", "Makefile"};

void checkName(const std::string& name) {
    const auto isPlain = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_' || c == '-'; };
    if (name.empty() || std::isalnum(static_cast<unsigned char>(name[0])) == 0 || !std::ranges::all_of(name, isPlain)) {
        fail<UsageError>('"', name, "\" cannot name a program; start with a letter or digit, then use those, _ and -");
    }
    if (std::ranges::count(takenNames, name) > 0)
        fail<UsageError>("the build uses the name \"", name, "\"; choose another");
}

std::string replaced(std::string content, std::string_view mark, std::string_view value) {
    for (std::size_t at = 0; (at = content.find(mark, at)) != content.npos; at += value.size()) {
        content.replace(at, mark.size(), value);
    }
    return content;
}

Image heroPicture() {
    constexpr std::string_view rows[] = {"..rrrr..", ".rrrrrrr", ".sskskS.", ".sssssS.",
                                         "..bbbb..", ".sbbbbs.", "..bbbb..", "..k..k.."};
    constexpr std::string_view letters = ".rsSkb";
    constexpr Rgba8 inks[] = {colors::transparent, rgb(0x7c54c0), rgb(0xf0c090),
                              rgb(0xd8a070),       rgb(0x20202c), rgb(0xd8883c)};
    Image hero{{8, 8}};
    for (int y = 0; y < 8; ++y) {
        for (int x = 0; x < 8; ++x) hero.at(x, y) = inks[letters.find(rows[y][x])];
    }
    return hero;
}

/// A Weft that is still in its checkout was built with that checkout's compiler and libraries, so its games must be
/// too.
std::string environmentCommand(const fs::path& home) {
    const fs::path checkout = home.parent_path().parent_path();
    if (!fs::exists(home / "CMakeCache.txt") || !fs::exists(checkout / ".env")) return "";
    return text('\'', replaced(pathText(checkout / "run"), "'", R"('\'')"), "' exec ");
}

void writeProject(const fs::path& folder, const std::string& name) {
    // The prefix, or the build folder: find_package takes either.
    const fs::path home = fs::canonical(programFolder()).parent_path();
    for (const auto& [place, original] : starterFiles) {
        std::string content = replaced(std::string{original}, "%NAME%", name);
        content = replaced(content, "%HOME%", replaced(pathText(home), "\\", "/"));
        content = replaced(content, "%ENVIRONMENT%", environmentCommand(home));
        fs::create_directories((folder / place).parent_path());
        replaceFile(folder / place, {reinterpret_cast<const std::uint8_t*>(content.data()), content.size()});
    }
    fs::permissions(folder / "run", fs::perms::owner_exec | fs::perms::group_exec | fs::perms::others_exec,
                    fs::perm_options::add);
    fs::create_directory(folder / "assets");
    savePng(folder / "assets/hero.png", heroPicture());
}

void makeProject(const fs::path& given) {
    fs::path folder = fs::absolute(given).lexically_normal();
    if (!folder.has_filename()) folder = folder.parent_path();
    const std::string name = pathText(folder.filename());
    checkName(name);
    if (fs::exists(folder)) {
        const auto isGit = [](const fs::path& entry) { return entry.filename() == ".git"; };
        if (!fs::is_directory(folder) || !std::ranges::all_of(fs::directory_iterator{folder}, isGit)) {
            fail<FileError>(pathText(given), ": already exists and is not an empty folder");
        }
    }
    std::error_code problem;
    fs::create_directories(folder, problem);
    if (problem) fail<FileError>(pathText(given), ": ", problem.message());
    writeProject(folder, name);
    std::printf("Made %s. Build and start it with %s\n", name.c_str(), pathText(given / "run").c_str());
}

}  // namespace

Command newCommand() {
    const auto folder = std::make_shared<fs::path>();
    return {.name = "new",
            .summary = "Start a game: a project with a sprite and a shader of its own",
            .options = {{.names = "NAME",
                         .help = "The folder to make; its last part names the program",
                         .take = [folder](const std::string& value) { *folder = parsePath(value); },
                         .required = true}},
            .run = [folder] { makeProject(*folder); }};
}

}  // namespace weft::cli
