#include "assets.h"

namespace weft::demo {

FileSource assets() {
    return [](const std::filesystem::path& path) -> std::optional<std::vector<std::uint8_t>> {
        for (const auto& [name, bytes] : embeddedFiles()) {
            if (path == name) return std::vector<std::uint8_t>(bytes.begin(), bytes.end());
        }
        return {};
    };
}

SpriteSheet assetSheet(Renderer& renderer, const char* name) {
    return loadSpriteSheet(renderer, name, {.files = assets()});
}

}  // namespace weft::demo
