// A map's tiles, coloured, tinted and turned once into a texture, where a cell's number is its slot. Each pixel of the
// map then costs two loads, and not five.
#pragma once

#include "backends/gpu/tile_sources.h"

namespace weft::detail::gpu {

class TileSheets {
public:
    struct Sheet {
        /// Null if the map is to be drawn from its art.
        SDL_GPUTexture* image = nullptr;
        PixelSize size{};
        /// The logarithm of the number of tiles in a row.
        int rowShift = 0;
        /// The caller must draw the tiles into it first, and call `forgetContents` if it then cannot.
        bool blank = false;
    };

    TileSheets(SDL_GPUDevice* device, const TextureStore& textures) : device_{device}, textures_{textures} {}

    /// A map gets a sheet once its tiles have stayed the same from one draw to the next, if it is smaller than the
    /// clip.
    Sheet sheetFor(const seam::TileMap& map);
    void forgetContents();
    void release(seam::BufferId id) { kept_.erase(id); }

private:
    struct Contents {
        std::uint64_t patchesVersion = 0, artVersion = 0;
        PixelSize size{};
        Rgba8 tint{};
        friend bool operator==(const Contents&, const Contents&) = default;
    };
    struct Kept {
        OwnedTexture image;
        PixelSize size;
        Contents contents;
        bool drawn = false;
    };

    SDL_GPUDevice* device_;
    const TextureStore& textures_;
    std::unordered_map<seam::BufferId, Kept> kept_;
};

}  // namespace weft::detail::gpu
