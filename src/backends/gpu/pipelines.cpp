#include "backends/gpu/pipelines.h"

namespace weft::detail::shaders {
extern const ShaderVariants placeQuads, placeWarps, placeRects, shadeQuads, shadeCutOuts, shadeWarps, shadeTiles,
    shadePlainTiles, shadeSheetTiles, present, placeSprites, placeTriangles, shadeTriangles;
}

namespace weft::detail::gpu {
namespace {

struct ProgramDesc {
    const ShaderVariants* vertex;
    const ShaderVariants* fragment;
    Bindings bindings;
};

/// In the order of Program.
constexpr ProgramDesc programs[] = {
    {&shaders::placeQuads, &shaders::shadeQuads, {2, 2, 1, true}},
    {&shaders::placeQuads, &shaders::shadeCutOuts, {2, 2, 1, true}},
    {&shaders::placeWarps, &shaders::shadeWarps, {3, 2, 1, true}},
    {&shaders::placeSprites, &shaders::shadeQuads, {5, 2, 1, true}},
    {&shaders::placeTriangles, &shaders::shadeTriangles, {2, 2, 1, true}},
    {&shaders::placeRects, &shaders::shadeTiles, {1, 2, 4, true}},
    {&shaders::placeRects, &shaders::shadePlainTiles, {1, 0, 3, true}},
    {&shaders::placeRects, &shaders::shadeSheetTiles, {1, 1, 1, true}},
    {&shaders::placeRects, &shaders::present, {1, 1, 0, true}},
    {&shaders::placeRects, nullptr, {1, 4, 1, false}},
};

/// In the order of Blend.
constexpr SDL_GPUBlendFactor factors[] = {
    SDL_GPU_BLENDFACTOR_ONE,
    SDL_GPU_BLENDFACTOR_ZERO,
    SDL_GPU_BLENDFACTOR_SRC_COLOR,
    SDL_GPU_BLENDFACTOR_ONE_MINUS_SRC_COLOR,
    SDL_GPU_BLENDFACTOR_SRC_ALPHA,
    SDL_GPU_BLENDFACTOR_ONE_MINUS_SRC_ALPHA,
    SDL_GPU_BLENDFACTOR_DST_COLOR,
    SDL_GPU_BLENDFACTOR_ONE_MINUS_DST_COLOR,
    SDL_GPU_BLENDFACTOR_DST_ALPHA,
    SDL_GPU_BLENDFACTOR_ONE_MINUS_DST_ALPHA,
    SDL_GPU_BLENDFACTOR_SRC_ALPHA_SATURATE,
};

/// In the order of BlendFunction.
constexpr SDL_GPUBlendOp operations[] = {SDL_GPU_BLENDOP_ADD, SDL_GPU_BLENDOP_SUBTRACT,
                                         SDL_GPU_BLENDOP_REVERSE_SUBTRACT, SDL_GPU_BLENDOP_MIN, SDL_GPU_BLENDOP_MAX};

constexpr std::size_t indexOf(auto value) { return static_cast<std::size_t>(value); }

std::uint64_t packed(BlendEquation e) {
    return indexOf(e.source) << 8 | indexOf(e.destination) << 4 | indexOf(e.function);
}

std::uint64_t packed(const PipelineKey& key) {
    const std::uint64_t shaders = indexOf(key.shader) << 16 | indexOf(key.program) << 8 | indexOf(key.format);
    return shaders << 32 | packed(key.color) << 16 | packed(key.alpha);
}

SDL_GPUColorTargetBlendState blendState(const PipelineKey& key) {
    SDL_GPUColorTargetBlendState state{};
    state.src_color_blendfactor = factors[indexOf(key.color.source)];
    state.dst_color_blendfactor = factors[indexOf(key.color.destination)];
    state.color_blend_op = operations[indexOf(key.color.function)];
    state.src_alpha_blendfactor = factors[indexOf(key.alpha.source)];
    state.dst_alpha_blendfactor = factors[indexOf(key.alpha.destination)];
    state.alpha_blend_op = operations[indexOf(key.alpha.function)];
    state.enable_blend = seam::Blending{.color = key.color, .alpha = key.alpha} != seam::Blending::copy();
    return state;
}

}  // namespace

Bindings bindingsOf(Program program) { return programs[indexOf(program)].bindings; }

SDL_GPUShaderFormat builtShaderFormats() {
    SDL_GPUShaderFormat formats = 0;
    for (const SDL_GPUShaderFormat one :
         {SDL_GPU_SHADERFORMAT_SPIRV, SDL_GPU_SHADERFORMAT_DXIL, SDL_GPU_SHADERFORMAT_MSL}) {
        if (selectShader(one, shaders::placeRects)) formats |= one;
    }
    return formats;
}

Pipelines::Shader Pipelines::makeShader(const ShaderVariants& variants, SDL_GPUShaderStage stage,
                                        Program program) const {
    const auto chosen = selectShader(SDL_GetGPUShaderFormats(device_), variants);
    if (!chosen) {
        fail<NotSupported>("the shader ", variants.name, " was not built for ", SDL_GetGPUDeviceDriver(device_));
    }
    const Bindings bindings = bindingsOf(program);
    const bool vertex = stage == SDL_GPU_SHADERSTAGE_VERTEX;
    SDL_GPUShaderCreateInfo info{};
    info.code_size = chosen->first.code.size();
    info.code = chosen->first.code.data();
    info.entrypoint = chosen->first.entryPoint;
    info.format = chosen->second;
    info.stage = stage;
    info.num_samplers = vertex ? 0 : bindings.textures + variants.textures;
    info.num_storage_buffers = vertex ? bindings.vertexBuffers : bindings.fragmentBuffers;
    info.num_uniform_buffers = vertex || bindings.fragmentUniforms ? 1 : 0;
    return {device_, SDL_CreateGPUShader(device_, &info), text("load the shader ", variants.name).c_str()};
}

void Pipelines::addShader(seam::ShaderId id, const ShaderVariants& variants) {
    passShaders_[id] = makeShader(variants, SDL_GPU_SHADERSTAGE_FRAGMENT, Program::ShaderPass);
}

SDL_GPUShader* Pipelines::ownShader(SDL_GPUShaderStage stage, Program program) {
    const ProgramDesc& desc = programs[indexOf(program)];
    const ShaderVariants* variants = stage == SDL_GPU_SHADERSTAGE_VERTEX ? desc.vertex : desc.fragment;
    Shader& shader = ownShaders_[variants];
    if (shader.get() == nullptr) shader = makeShader(*variants, stage, program);
    return shader.get();
}

Pipelines::Pipeline Pipelines::makePipeline(const PipelineKey& key) {
    const SDL_GPUColorTargetDescription target{key.format, blendState(key)};
    SDL_GPUGraphicsPipelineCreateInfo info{};
    info.vertex_shader = ownShader(SDL_GPU_SHADERSTAGE_VERTEX, key.program);
    info.fragment_shader = key.program == Program::ShaderPass ? passShaders_.at(key.shader).get()
                                                              : ownShader(SDL_GPU_SHADERSTAGE_FRAGMENT, key.program);
    info.rasterizer_state.enable_depth_clip = true;
    info.target_info.color_target_descriptions = &target;
    info.target_info.num_color_targets = 1;
    if (key.program == Program::CutOuts) {
        // No quad is nearer than the one before, so the first to reach a pixel keeps it.
        info.depth_stencil_state.enable_depth_test = info.depth_stencil_state.enable_depth_write = true;
        info.depth_stencil_state.compare_op = SDL_GPU_COMPAREOP_LESS;
        info.target_info.has_depth_stencil_target = true;
        info.target_info.depth_stencil_format = depthFormat;
    }
    return {device_, SDL_CreateGPUGraphicsPipeline(device_, &info), "make a pipeline"};
}

SDL_GPUGraphicsPipeline* Pipelines::get(const PipelineKey& key) {
    Pipeline& pipeline = pipelines_[packed(key)];
    if (pipeline.get() == nullptr) pipeline = makePipeline(key);
    return pipeline.get();
}

}  // namespace weft::detail::gpu
