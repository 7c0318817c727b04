// A frame's draw calls as plain data. They are listed first and encoded afterwards, because listing them is what queues
// the uploads that must come before them.
#pragma once

#include <variant>

#include "backends/gpu/pipelines.h"
#include "backends/gpu/transfers.h"

namespace weft::detail::gpu {

/// The vertex shaders' uniforms; see place.hlsli. The list fills in those about the target and the instances.
struct Placing {
    std::array<std::int32_t, 4> clipEdges{};
    Vec2 pixelToClip{};
    /// In elements of the shader's buffer.
    std::uint32_t firstItem = 0;
    std::uint32_t itemCount = 0;
    std::uint32_t itemsInInstance = 0;
    std::int32_t scale = 1;
    std::int32_t block = 1;
    std::uint32_t firstWarpWord = 0;
    /// Draws quads in reverse order.
    std::uint32_t lastFirst = 0;
    std::array<std::uint32_t, 3> padding{};
};

/// The fragment shaders' uniforms; see shade.hlsli and present.frag.hlsl.
struct Shading {
    float inverseScale = 1;
    float gain = 1.0F / 255;
    std::uint32_t straightAlpha = 0;
    std::uint32_t backdropMode = 0;
};

struct TileShading {
    Shading shading{};
    IntPoint scroll{}, wrap{};
    IntPoint mapPixels{}, mapShifts{};
    IntPoint tileSize{}, tileShifts{};
    std::int32_t scale = 1, scaleShift = 0, columns = 0;
    Rgba8 tint{};
    std::uint32_t firstCell = 0, firstSource = 0;
    std::int32_t firstRowScroll = -1, firstColumnScroll = -1;
    Vec4 rowU{}, rowV{}, rowW{};
    Vec2 footprint{};
    std::uint32_t stretch = 0, padding = 0;
};

struct PlainTileShading {
    Vec2 offset{};
    float inverseScale = 1, gain = 0;
    IntPoint tileShifts{}, tileMasks{};
    std::uint32_t columns = 0, lastCell = 0, firstSource = 0;
    Rgba8 tint{};
    std::uint32_t allIndex8 = 0;
    std::uint32_t sheetRowShift = 0, sheetColumnMask = 0, padding = 0;
};

struct Presenting {
    IntRect area{};
    PixelSize size{};
    Vec2 sharpness{};
};

/// Some rectangles, with all that they read. `bindingsOf(program)` says how much of each array is used.
struct DrawCall {
    Program program = Program::Quads;
    SDL_GPUGraphicsPipeline* pipeline = nullptr;
    IntRect clip{};
    /// If not empty, this much of the target is first copied to the backdrop, which is bound as texture 1.
    IntRect backdrop{};
    std::array<const Buffer*, 3> vertexBuffers{};
    std::array<SDL_GPUTexture*, 4> textures{};
    std::array<const Buffer*, 4> fragmentBuffers{};
    Placing placing{};
    std::variant<Shading, TileShading, PlainTileShading, Presenting> shading{};
};

class DrawList {
public:
    DrawList(SDL_GPUDevice* device, Uploads& uploads);

    void reset() { steps_.clear(); }
    /// Where later calls draw. Null stands for a texture that is not known until `encode`.
    void target(SDL_GPUTexture* texture, PixelSize size, std::optional<Rgba8> clear);
    void add(const DrawCall& call);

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
    std::vector<std::variant<Target, DrawCall>> steps_;
    std::uint64_t drawCalls_ = 0;
};

}  // namespace weft::detail::gpu
