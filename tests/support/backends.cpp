#include "support/backends.h"

#include <cstdlib>
#include <filesystem>

namespace weft {

void PrintTo(BackendKind kind, std::ostream* out) { *out << backendName(kind); }

}  // namespace weft

namespace weft::test {
namespace {

void setUnlessSet(const char* name, const std::string& value) {
    if (std::getenv(name) != nullptr) return;
#ifdef _WIN32
    _putenv_s(name, value.c_str());
#else
    setenv(name, value.c_str(), 1);
#endif
}

}  // namespace

std::vector<BackendKind> builtBackends() {
    std::vector<BackendKind> kinds;
    if (WEFT_TEST_CPU) kinds.push_back(BackendKind::Cpu);
    if (WEFT_TEST_GPU) kinds.push_back(BackendKind::Gpu);
    return kinds;
}

std::vector<BackendKind> batchBackends() {
    std::vector<BackendKind> kinds = builtBackends();
    if (WEFT_TEST_DIRECT2D) kinds.push_back(BackendKind::Direct2D);
    return kinds;
}

void useTestDrivers() {
    setUnlessSet("SDL_ASSERT", "abort");
    setUnlessSet("VK_LAYER_REPORT_FLAGS", "error,warn");
    setUnlessSet("VK_LAYER_DEBUG_ACTION", "VK_DBG_LAYER_ACTION_LOG_MSG,VK_DBG_LAYER_ACTION_BREAK");
    const char* folder = std::getenv("WEFT_VULKAN_DIR");
    if (folder == nullptr) return;
    const std::filesystem::path vulkan{folder};
    setUnlessSet("VK_LAYER_PATH", (vulkan / "explicit_layer.d").string());
    for (const auto& driver : std::filesystem::directory_iterator{vulkan / "icd.d"}) {
        setUnlessSet("VK_DRIVER_FILES", driver.path().string());
    }
}

BackendOptions backendOptions(PixelScreen screen) {
    useTestDrivers();
    return {.screen = std::move(screen), .debug = true};
}

}  // namespace weft::test
