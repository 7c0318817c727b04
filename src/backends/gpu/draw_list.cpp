#include "backends/gpu/draw_list.h"

#include <algorithm>
#include <cstddef>
#include <cstring>

#include "backends/gpu/texture_store.h"

namespace weft::detail::gpu {
namespace {

/// An instance of a single rectangle leaves most of a GPU's vertex lanes idle, so each holds up to this many.
constexpr std::uint32_t rectsInInstance = 1024;
constexpr std::array<std::uint16_t, 6> rectCorners{0, 1, 2, 2, 1, 3};
/// On Direct3D 12, SDL has 2,048 sampler slots for a command buffer, and writes past them. A draw takes up to four.
constexpr int drawsInCommandBuffer = 500;

// Vulkan, Metal and Direct3D agree with C++ on where a uniform is as long as it is aligned to its size, up to 16 bytes.
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and names.
#pragma push_macro("WEFT_RECORD")
#pragma push_macro("WEFT_FIELD")
#pragma push_macro("WEFT_PRESET_FIELD")
#undef WEFT_RECORD
#undef WEFT_FIELD
#undef WEFT_PRESET_FIELD
// clang-format off
#define WEFT_RECORD(name) struct Check##name { using Record = name;
// clang-format on
#define WEFT_FIELD(type, name) static_assert(offsetof(Record, name) % (sizeof(type) > 8 ? 16 : sizeof(type)) == 0);
#define WEFT_PRESET_FIELD(type, name, value) WEFT_FIELD(type, name)
#include "backends/gpu/shaders/uniforms.inc"
#pragma pop_macro("WEFT_RECORD")
#pragma pop_macro("WEFT_FIELD")
#pragma pop_macro("WEFT_PRESET_FIELD")
// NOLINTEND(bugprone-macro-parentheses)

struct SpritePlacing {
    Placing placing;
    seam::SpriteMoment moment;
};
static_assert(sizeof(Placing) % 16 == 0);

/// A shader's uniforms take a whole number of 16-byte registers.
void push(const auto& toStage, SDL_GPUCommandBuffer* commands, const auto& uniforms) {
    std::array<std::byte, (sizeof uniforms + 15) / 16 * 16> padded{};
    std::memcpy(padded.data(), &uniforms, sizeof uniforms);
    toStage(commands, 0, padded.data(), sizeof padded);
}

/// The open render pass, if there is one. It begins as late as it can, so passes with one target run together.
class RenderPass {
public:
    explicit RenderPass(SDL_GPUCommandBuffer* commands) : commands_{commands} {}
    ~RenderPass() { end(); }
    RenderPass(const RenderPass&) = delete;
    RenderPass& operator=(const RenderPass&) = delete;

    void retarget(SDL_GPUTexture* texture, std::optional<Rgba8> clear) {
        if (texture == target_.texture && !clear) return;
        end();
        target_.texture = texture;
        if (!clear) return;
        target_.load_op = SDL_GPU_LOADOP_CLEAR;
        target_.clear_color = {clear->r / 255.0F, clear->g / 255.0F, clear->b / 255.0F, clear->a / 255.0F};
    }

    /// With `depth`, a pass of its own, in which that starts cleared.
    SDL_GPURenderPass* open(SDL_GPUTexture* depth = nullptr) {
        if (pass_ != nullptr && (depth != nullptr || hasDepth_)) end();
        if (pass_ != nullptr) return pass_;
        SDL_GPUDepthStencilTargetInfo depthTarget{};
        depthTarget.texture = depth;
        depthTarget.clear_depth = 1;
        depthTarget.load_op = SDL_GPU_LOADOP_CLEAR;
        depthTarget.stencil_load_op = SDL_GPU_LOADOP_DONT_CARE;
        depthTarget.store_op = depthTarget.stencil_store_op = SDL_GPU_STOREOP_DONT_CARE;
        hasDepth_ = depth != nullptr;
        pass_ = SDL_BeginGPURenderPass(commands_, &target_, 1, hasDepth_ ? &depthTarget : nullptr);
        target_.load_op = SDL_GPU_LOADOP_LOAD;
        return pass_;
    }

    void copyTarget(IntRect area, SDL_GPUTexture* copy) {
        end();
        const SDL_GPUTextureLocation from{target_.texture, 0, 0, Uint32(area.x), Uint32(area.y), 0};
        const SDL_GPUTextureLocation to{copy, 0, 0, from.x, from.y, 0};
        SDL_GPUCopyPass* pass = SDL_BeginGPUCopyPass(commands_);
        SDL_CopyGPUTextureToTexture(pass, &from, &to, area.width, area.height, 1, false);
        SDL_EndGPUCopyPass(pass);
    }

    /// Ends the pass, and gives its target over to other work.
    SDL_GPUTexture* leave() {
        end();
        return target_.texture;
    }

    /// Submits what `commands` holds, and goes on in a new command buffer.
    void moveOn(Device& device, Commands& commands) {
        end();
        device.submit(std::move(commands));
        commands = device.begin();
        commands_ = commands.get();
    }

private:
    void end() {
        if (target_.load_op == SDL_GPU_LOADOP_CLEAR) open();
        if (pass_ != nullptr) SDL_EndGPURenderPass(pass_);
        pass_ = nullptr;
    }

    SDL_GPUCommandBuffer* commands_;
    SDL_GPUColorTargetInfo target_{};
    SDL_GPURenderPass* pass_ = nullptr;
    bool hasDepth_ = false;
};

OwnedTexture makeDepthTexture(SDL_GPUDevice* device, PixelSize size) {
    SDL_GPUTextureCreateInfo info{};
    info.format = depthFormat;
    info.usage = SDL_GPU_TEXTUREUSAGE_DEPTH_STENCIL_TARGET;
    info.width = size.width;
    info.height = size.height;
    info.layer_count_or_depth = info.num_levels = 1;
    return {device, SDL_CreateGPUTexture(device, &info), "make a depth buffer"};
}

template <std::size_t Count>
std::array<SDL_GPUBuffer*, Count> handlesOf(const std::array<const Buffer*, Count>& buffers) {
    std::array<SDL_GPUBuffer*, Count> handles{};
    std::ranges::transform(buffers, handles.begin(), [](const Buffer* one) { return one ? one->get() : nullptr; });
    return handles;
}

}  // namespace

DrawList::DrawList(SDL_GPUDevice* device, Uploads& uploads)
    : device_{device}, indices_{device, SDL_GPU_BUFFERUSAGE_INDEX} {
    std::vector<std::uint16_t> indices;
    for (std::uint32_t rect = 0; rect < rectsInInstance; ++rect) {
        for (const std::uint16_t corner : rectCorners) indices.push_back(static_cast<std::uint16_t>(rect * 4 + corner));
    }
    indices_.reserve(std::span{indices}.size_bytes());
    uploads.write(indices_, 0, std::as_bytes(std::span{indices}));
    const SDL_GPUSamplerCreateInfo nearest{};
    sampler_ = {device, SDL_CreateGPUSampler(device, &nearest), "make a sampler"};
}

void DrawList::target(SDL_GPUTexture* texture, PixelSize size, std::optional<Rgba8> clear) {
    targetSize_ = size;
    steps_.emplace_back(Target{texture, size, clear});
}

void DrawList::add(const DrawCall& call) {
    if (!IntRect::of(backdropSize_).contains(call.backdrop)) {
        const auto roundedUp = [](int side) { return (side + 255) / 256 * 256; };
        const PixelSize size{std::max(backdropSize_.width, roundedUp(call.clip.right())),
                             std::max(backdropSize_.height, roundedUp(call.clip.bottom()))};
        backdrop_ = makeTexture(device_, size);
        backdropSize_ = size;
    }
    if (call.program == Program::CutOuts && !IntRect::of(depthSize_).contains(IntRect::of(targetSize_))) {
        const PixelSize size = IntRect::of(depthSize_).united(IntRect::of(targetSize_)).size();
        depth_ = makeDepthTexture(device_, size);
        depthSize_ = size;
    }
    steps_.emplace_back(call);
}

bool DrawList::addIfCrowd(const seam::QuadBatch& batch, const std::array<const Buffer*, 6>& buffers) {
    const std::optional<Crowding> crowding = crowds_.prepare(batch);
    if (crowding) steps_.emplace_back(Crowd{*crowding, &batch.sprites->moment, buffers});
    return crowding.has_value();
}

void DrawList::encode(Device& device, Commands& commands, SDL_GPUTexture* late, PixelSize lateSize) {
    RenderPass pass{commands.get()};
    PixelSize size;
    int draws = 0;
    for (const auto& step : steps_) {
        if (const auto* target = std::get_if<Target>(&step)) {
            pass.retarget(target->texture != nullptr ? target->texture : late, target->clear);
            size = target->texture != nullptr ? target->size : lateSize;
            continue;
        }
        if (const auto* crowd = std::get_if<Crowd>(&step)) {
            crowds_.encode(commands.get(), pass.leave(), *crowd);
            drawCalls_ += CrowdBlender::dispatches;
            continue;
        }
        const auto& call = std::get<DrawCall>(step);
        if (draws > 0 && draws % drawsInCommandBuffer == 0) pass.moveOn(device, commands);
        ++draws;
        if (!call.backdrop.empty()) pass.copyTarget(call.backdrop, backdrop_.get());
        draw(commands.get(), pass.open(call.program == Program::CutOuts ? depth_.get() : nullptr), call, size);
    }
}

void DrawList::draw(SDL_GPUCommandBuffer* commands, SDL_GPURenderPass* pass, const DrawCall& call, PixelSize target) {
    const Bindings bindings = bindingsOf(call.program);
    std::array<SDL_GPUTextureSamplerBinding, std::tuple_size_v<decltype(call.textures)>> textures{};
    const std::uint32_t textureCount = bindings.textures + call.ownTextures;
    for (std::size_t i = 0; i < textureCount; ++i) textures[i] = {call.textures[i], sampler_.get()};
    if (!call.backdrop.empty()) textures[1].texture = backdrop_.get();
    const SDL_GPUBufferBinding indices{indices_.get(), 0};
    SDL_BindGPUGraphicsPipeline(pass, call.pipeline);
    SDL_BindGPUIndexBuffer(pass, &indices, SDL_GPU_INDEXELEMENTSIZE_16BIT);
    SDL_BindGPUVertexStorageBuffers(pass, 0, handlesOf(call.vertexBuffers).data(), bindings.vertexBuffers);
    SDL_BindGPUFragmentSamplers(pass, 0, textures.data(), textureCount);
    SDL_BindGPUFragmentStorageBuffers(pass, 0, handlesOf(call.fragmentBuffers).data(), bindings.fragmentBuffers);

    Placing placing = call.placing;
    const std::uint32_t instances = (placing.itemCount + rectsInInstance - 1) / rectsInInstance;
    placing.itemsInInstance = (placing.itemCount + instances - 1) / instances;
    placing.clipLow = call.clip.position();
    placing.clipHigh = {call.clip.right(), call.clip.bottom()};
    placing.pixelToClip = {2.0 / target.width, -2.0 / target.height};
    if (call.moment != nullptr) {
        push(SDL_PushGPUVertexUniformData, commands, SpritePlacing{placing, *call.moment});
    } else {
        push(SDL_PushGPUVertexUniformData, commands, placing);
    }
    if (bindings.fragmentUniforms) {
        std::visit([&](const auto& values) { push(SDL_PushGPUFragmentUniformData, commands, values); }, call.shading);
    }
    SDL_DrawGPUIndexedPrimitives(pass, placing.itemsInInstance * rectCorners.size(), instances, 0, 0, 0);
    ++drawCalls_;
}

}  // namespace weft::detail::gpu
