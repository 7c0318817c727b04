#include "backends/gpu/crowd_blender.h"

#include <weft/shader.h>

namespace weft::detail::shaders {
extern const ShaderVariants markCrowd, blendCrowd;
}

namespace weft::detail::gpu {
namespace {

using namespace seam;

/// As in shaders/crowd.hlsli.
constexpr std::uint32_t crowdLanes = 256;
constexpr int cellSide = 32, mostStrips = 256;

constexpr std::size_t leastInCrowd = 1 << 15, mostMaskBytes = std::size_t{96} << 20;
constexpr int leastCrowdOverdraw = 4, largestMeanArea = 256;

struct CrowdUniforms {
    Crowding crowding;
    SpriteMoment moment;
};
static_assert(sizeof(Crowding) % 16 == 0);

/// For `Crowding::hiding`; nothing for a blend that is not of that form.
std::optional<IntPoint> hidingOf(BlendMode mode) {
    switch (mode) {
    case BlendMode::Normal: return IntPoint{1, 0};
    case BlendMode::Add: return IntPoint{0, 0};
    case BlendMode::Screen: return IntPoint{0, 1};
    default: return std::nullopt;
    }
}

/// Judges by a few samples whether most of the sprites are in view, are small, overlap, and are spread over the cells.
/// Every cell reads a bit for each sprite, seen or not, and a cell that has most of them would hold up the rest.
bool isDenseCrowd(const QuadBatch& batch) {
    constexpr std::size_t samples = 64;
    std::array<int, samples> cells{};
    std::size_t seen = 0;
    std::int64_t pixels = 0;
    for (std::size_t i = 0; i < samples; ++i) {
        const Quad quad = quadOf(*batch.sprites, batch.first + i * batch.count / samples);
        const PixelSize size = quad.patch.size();
        const IntRect area =
            IntRect{quad.x, quad.y, size.width * batch.scale, size.height * batch.scale}.intersected(batch.clip);
        if (area.empty() || quad.tint.a == 0) continue;
        pixels += area.size().area();
        cells[seen++] = area.y / cellSide * mostStrips + area.x / cellSide;
    }
    const std::span found = std::span{cells}.first(seen);
    std::ranges::sort(found);
    const std::size_t apart = seen - std::ranges::unique(found).size();
    return 2 * apart >= samples && pixels <= largestMeanArea * std::ssize(found) &&
           pixels * static_cast<std::int64_t>(batch.count / samples) >= leastCrowdOverdraw * batch.clip.size().area();
}

SDL_GPUComputePipeline* makeComputePipeline(SDL_GPUDevice* device, const ShaderVariants& variants,
                                            std::uint32_t buffersRead, bool writesPicture) {
    SDL_GPUComputePipelineCreateInfo info{};
    info.code_size = variants.spirv.code.size();
    info.code = variants.spirv.code.data();
    info.entrypoint = variants.spirv.entryPoint;
    info.format = SDL_GPU_SHADERFORMAT_SPIRV;
    info.num_readonly_storage_buffers = buffersRead;
    (writesPicture ? info.num_readwrite_storage_textures : info.num_readwrite_storage_buffers) = 1;
    info.num_uniform_buffers = 1;
    info.threadcount_x = crowdLanes;
    info.threadcount_y = info.threadcount_z = 1;
    return SDL_CreateGPUComputePipeline(device, &info);
}

OwnedTexture makeCrowdPicture(SDL_GPUDevice* device, PixelSize size) {
    SDL_GPUTextureCreateInfo info{};
    info.format = SDL_GPU_TEXTUREFORMAT_R8G8B8A8_UNORM;
    info.usage = SDL_GPU_TEXTUREUSAGE_COMPUTE_STORAGE_SIMULTANEOUS_READ_WRITE;
    info.width = size.width;
    info.height = size.height;
    info.layer_count_or_depth = info.num_levels = 1;
    return {device, SDL_CreateGPUTexture(device, &info), "make a texture"};
}

}  // namespace

CrowdBlender::CrowdBlender(SDL_GPUDevice* device)
    : device_{device},
      masks_{device, SDL_GPU_BUFFERUSAGE_COMPUTE_STORAGE_READ | SDL_GPU_BUFFERUSAGE_COMPUTE_STORAGE_WRITE} {}

std::optional<Crowding> CrowdBlender::prepare(const QuadBatch& batch) {
    const IntRect clip = batch.clip;
    const IntPoint cells{(clip.width + cellSide - 1) / cellSide, (clip.height + cellSide - 1) / cellSide};
    const std::size_t words = (batch.count + crowdLanes - 1) / crowdLanes * (crowdLanes / 32);
    const std::size_t maskBytes = words * sizeof(std::uint32_t) * (cells.x + cells.y);
    const std::optional<IntPoint> hiding = hidingOf(batch.blending.mode);
    if (batch.count < leastInCrowd || !hiding || cells.x + cells.y > mostStrips || maskBytes > mostMaskBytes ||
        (SDL_GetGPUShaderFormats(device_) & SDL_GPU_SHADERFORMAT_SPIRV) == 0 || !isDenseCrowd(batch)) {
        return std::nullopt;
    }

    if (blend_.get() == nullptr) {
        mark_ = {device_, makeComputePipeline(device_, shaders::markCrowd, 5, false), "make a pipeline"};
        blend_ = {device_, makeComputePipeline(device_, shaders::blendCrowd, 7, true), "make a pipeline"};
    }
    masks_.reserve(maskBytes);
    if (!IntRect::of(pictureSize_).contains(clip)) {
        const PixelSize size{std::max(pictureSize_.width, clip.right()), std::max(pictureSize_.height, clip.bottom())};
        picture_ = makeCrowdPicture(device_, size);
        pictureSize_ = size;
    }
    return Crowding{.clipLow = clip.position(),
                    .clipHigh = {clip.right(), clip.bottom()},
                    .cells = cells,
                    .hiding = *hiding,
                    .firstItem = static_cast<std::uint32_t>(batch.first),
                    .itemCount = static_cast<std::uint32_t>(batch.count),
                    .wordsInMask = static_cast<std::uint32_t>(words),
                    .scale = batch.scale};
}

void CrowdBlender::encode(SDL_GPUCommandBuffer* commands, SDL_GPUTexture* target, const Crowd& crowd) const {
    const Crowding& crowding = crowd.crowding;
    const CrowdUniforms uniforms{crowding, *crowd.moment};
    std::array<SDL_GPUBuffer*, 7> buffers{};
    *std::ranges::transform(crowd.buffers, buffers.begin(), &Buffer::get).out = masks_.get();
    const auto dispatch = [&](SDL_GPUComputePass* pass, const Pipeline& pipeline, Uint32 buffersRead, IntPoint groups) {
        SDL_BindGPUComputePipeline(pass, pipeline.get());
        SDL_BindGPUComputeStorageBuffers(pass, 0, buffers.data(), buffersRead);
        SDL_PushGPUComputeUniformData(commands, 0, &uniforms, sizeof uniforms);
        SDL_DispatchGPUCompute(pass, groups.x, groups.y, 1);
        SDL_EndGPUComputePass(pass);
    };
    const auto copyClip = [&](SDL_GPUTexture* from, SDL_GPUTexture* to) {
        const SDL_GPUTextureLocation source{from, 0, 0, Uint32(crowding.clipLow.x), Uint32(crowding.clipLow.y), 0};
        const SDL_GPUTextureLocation destination{to, 0, 0, source.x, source.y, 0};
        const IntPoint size = crowding.clipHigh - crowding.clipLow;
        SDL_GPUCopyPass* pass = SDL_BeginGPUCopyPass(commands);
        SDL_CopyGPUTextureToTexture(pass, &source, &destination, size.x, size.y, 1, false);
        SDL_EndGPUCopyPass(pass);
    };

    SDL_GPUStorageBufferReadWriteBinding masks{};
    masks.buffer = masks_.get();
    SDL_GPUStorageTextureReadWriteBinding picture{};
    picture.texture = picture_.get();
    copyClip(target, picture_.get());
    dispatch(SDL_BeginGPUComputePass(commands, nullptr, 0, &masks, 1), mark_, 5,
             {crowding.wordsInMask / (crowdLanes / 32), 1});
    dispatch(SDL_BeginGPUComputePass(commands, &picture, 1, nullptr, 0), blend_, 7, crowding.cells);
    copyClip(picture_.get(), target);
}

}  // namespace weft::detail::gpu
