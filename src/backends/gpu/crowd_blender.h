// Draws a dense crowd of small kept sprites with compute shaders. A rasteriser spends most of such a frame on setting
// up triangles, on pixels just outside them, and on reading and writing the target once for each blend. Here a pixel is
// read once, blended with just the sprites that cover it, and written once.
//
// Nothing is sorted, and no list has a length to guess. The clip is cut into cells, and each column and each row of
// them gets a mask with one bit for each sprite. A cell's sprites are the bits that its two masks share, in order.
#pragma once

#include <optional>

#include "backends/gpu/transfers.h"
#include "backends/gpu/uniforms.h"
#include "seam/kept_sprites.h"

namespace weft::detail::gpu {

struct Crowd {
    Crowding crowding{};
    /// It must last until the crowd is encoded.
    const seam::SpriteMoment* moment = nullptr;
    /// The looks, the table, the pixels, the motions, the order and the heap.
    std::array<const Buffer*, 6> buffers{};
};

class CrowdBlender {
public:
    static constexpr int dispatches = 2;

    explicit CrowdBlender(SDL_GPUDevice* device);

    /// Makes all that `encode` will need for a batch of kept sprites. Nothing if a rasteriser would draw it better.
    std::optional<Crowding> prepare(const seam::QuadBatch& batch);
    /// No pass may be open.
    void encode(SDL_GPUCommandBuffer* commands, SDL_GPUTexture* target, const Crowd& crowd) const;

private:
    using Pipeline = Owned<SDL_GPUComputePipeline, SDL_ReleaseGPUComputePipeline>;

    SDL_GPUDevice* device_;
    Pipeline mark_, blend_;
    Buffer masks_;
    /// A copy of the target is blended into, since letting a shader write to targets can slow all drawing to them.
    OwnedTexture picture_;
    PixelSize pictureSize_;
};

}  // namespace weft::detail::gpu
