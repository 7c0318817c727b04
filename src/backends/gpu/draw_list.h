// A frame's draw calls as plain data. They are listed first and encoded afterwards, because listing them is what queues
// the uploads that must come before them.
#pragma once

#include <variant>

#include "backends/gpu/crowd_blender.h"
#include "backends/gpu/pipelines.h"
#include "backends/gpu/transfers.h"
#include "backends/gpu/uniforms.h"
#include "seam/kept_sprites.h"

namespace weft::detail::gpu {

/// Some rectangles, with all that they read. `bindingsOf(program)` says how much of each array is used.
struct DrawCall {
    Program program = Program::Quads;
    SDL_GPUGraphicsPipeline* pipeline = nullptr;
    IntRect clip{};
    /// If not empty, this much of the target is first copied to the backdrop, which is bound as texture 1.
    IntRect backdrop{};
    std::array<const Buffer*, 5> vertexBuffers{};
    std::array<SDL_GPUTexture*, 4 + ShaderVariants::mostTextures> textures{};
    /// A shader pass binds this many more than its program does.
    std::uint32_t ownTextures = 0;
    std::array<const Buffer*, 4> fragmentBuffers{};
    Placing placing{};
    /// For `Program::KeptSprites`. It must last until the list is encoded.
    const seam::SpriteMoment* moment = nullptr;
    std::variant<Shading, TileShading, PlainTileShading, Presenting> shading{};
};

class DrawList {
public:
    DrawList(SDL_GPUDevice* device, Uploads& uploads);

    void reset() { steps_.clear(); }
    /// Where later calls draw. Null stands for a texture that is not known until `encode`.
    void target(SDL_GPUTexture* texture, PixelSize size, std::optional<Rgba8> clear);
    void add(const DrawCall& call);
    /// Draws a batch of kept sprites with the crowd blender, if that suits it. `buffers` are as in `Crowd`.
    bool addIfCrowd(const seam::QuadBatch& batch, const std::array<const Buffer*, 6>& buffers);

    /// A long list is submitted in parts, and leaves the last in `commands`. Throws only DeviceLost.
    void encode(Device& device, Commands& commands, SDL_GPUTexture* late = nullptr, PixelSize lateSize = {});
    std::uint64_t drawCalls() const { return drawCalls_; }

private:
    struct Target {
        SDL_GPUTexture* texture;
        PixelSize size;
        std::optional<Rgba8> clear;
    };

    void draw(SDL_GPUCommandBuffer* commands, SDL_GPURenderPass* pass, const DrawCall& call, PixelSize target);

    SDL_GPUDevice* device_;
    Buffer indices_;
    /// SDL binds textures with samplers, though the shaders only load.
    Owned<SDL_GPUSampler, SDL_ReleaseGPUSampler> sampler_;
    OwnedTexture backdrop_;
    PixelSize backdropSize_;
    /// For `Program::CutOuts`; at least as large as each target that they are drawn to.
    OwnedTexture depth_;
    PixelSize depthSize_, targetSize_;
    CrowdBlender crowds_{device_};
    std::vector<std::variant<Target, DrawCall, Crowd>> steps_;
    std::uint64_t drawCalls_ = 0;
};

}  // namespace weft::detail::gpu
