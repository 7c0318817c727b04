// Compiled shaders. The build makes these from HLSL; a game normally never names them.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <utility>

namespace weft {

/// One shader in one driver's format. Empty if it was not built on this platform.
struct ShaderBytecode {
    std::span<const std::uint8_t> code{};
    const char* entryPoint = "main";
};

struct CpuShaderJob;
/// A shader as native code. It shades one rectangle.
using CpuShader = void (*)(const CpuShaderJob& job);

/// One fragment shader in every form that was built. What it points to must outlive the device.
struct ShaderVariants {
    /// For messages.
    const char* name = "";
    ShaderBytecode spirv{};
    ShaderBytecode dxil{};
    ShaderBytecode msl{};
    CpuShader cpu = nullptr;
};

/// SDL_GPUShaderFormat, without SDL's header.
using ShaderFormats = std::uint32_t;

/// The variant that a device taking `supported` can run, and its format.
std::optional<std::pair<ShaderBytecode, ShaderFormats>> selectShader(ShaderFormats supported,
                                                                     const ShaderVariants& variants) noexcept;

}  // namespace weft
