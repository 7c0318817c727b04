// A tile map's patches as its shaders want them: with the table already looked up, which saves each pixel two loads.
#pragma once

#include <unordered_map>

#include "backends/gpu/texture_store.h"
#include "seam/passes.h"

namespace weft::detail::gpu {

Source sourceOf(const seam::Patch& patch, const TextureStore& textures);
/// A texel of art as shown, as art.hlsli reads it.
Rgba8 colorAt(const Source& source, IntPoint shown, std::span<const std::uint32_t> heap);

class TileSources {
public:
    struct Resolved {
        /// Under the patches' own buffer id. Unless that is one, they last until the next call.
        seam::Retained<Source> sources{};
        bool allIndex8 = true;
    };

    explicit TileSources(const TextureStore& textures) : textures_{textures} {}

    Resolved resolve(const seam::Retained<seam::Patch>& patches);
    void release(seam::BufferId id) { kept_.erase(id); }

private:
    struct Kept {
        std::vector<Source> sources;
        Resolved resolved;
        std::uint64_t patchesVersion = 0, tableVersion = 0;
    };

    const TextureStore& textures_;
    std::unordered_map<seam::BufferId, Kept> kept_;
};

}  // namespace weft::detail::gpu
