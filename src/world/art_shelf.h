// Images that the levels of a world have in common, so that each is decoded and uploaded once. The shelf owns nothing:
// what is on it goes with its last user.
#pragma once

#include <weft/map_data.h>
#include <weft/renderer.h>

#include <map>

namespace weft::detail {

class ArtShelf {
public:
    struct Atlas {
        AtlasManifest manifest;
        std::weak_ptr<const void> owner;
    };
    /// What has been made of one image file.
    struct Item {
        std::weak_ptr<const LoadedImage> decoded;
        std::vector<Atlas> atlases;
    };

    /// Null for an image that is not a file of its own.
    Item* itemOf(const MapImage& image) {
        if (!image.embedded.empty() || !image.pixels.size().empty()) return nullptr;
        const std::optional<Rgba8> key = image.colorKey;
        return &items_[{image.path, key ? key->r << 16 | key->g << 8 | key->b : -1}];
    }

    /// Forgets what has gone, and returns the pixels in the atlases that are left.
    std::int64_t tidy() {
        std::int64_t pixels = 0;
        for (auto& [key, item] : items_) {
            std::erase_if(item.atlases, [](const Atlas& atlas) { return atlas.owner.expired(); });
            for (const Atlas& atlas : item.atlases) pixels += atlas.manifest.size.area();
        }
        std::erase_if(items_, [](const auto& entry) { return entry.second.atlases.empty(); });
        return pixels;
    }

    std::vector<std::filesystem::path> files() const {
        std::vector<std::filesystem::path> all;
        all.reserve(items_.size());
        for (const auto& [key, item] : items_) all.push_back(key.first);
        return all;
    }

private:
    /// By file and colour key.
    std::map<std::pair<std::filesystem::path, int>, Item> items_;
};

}  // namespace weft::detail
