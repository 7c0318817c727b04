#include "support/places.h"

#include <cstdlib>
#include <random>
#include <string>

namespace weft::test {

std::filesystem::path sourceDir() { return WEFT_SOURCE_DIR; }
std::filesystem::path binaryDir() { return WEFT_BINARY_DIR; }
std::filesystem::path corpusDir() { return WEFT_CORPUS; }

bool outsideToolsRequired() { return std::getenv("WEFT_REQUIRE_TOOLS") != nullptr; }

bool onPath(const char* program) {
    const char* path = std::getenv("PATH");
    std::istringstream folders{path != nullptr ? path : ""};
    for (std::string folder; std::getline(folders, folder, ':');) {
        std::error_code unreadable;
        if (std::filesystem::exists(std::filesystem::path{folder} / program, unreadable)) return true;
    }
    return false;
}

ScratchDir::ScratchDir()
    : path_{std::filesystem::temp_directory_path() / ("weft-test-" + std::to_string(std::random_device{}()))} {
    std::filesystem::create_directories(path_);
}

ScratchDir::~ScratchDir() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

}  // namespace weft::test
